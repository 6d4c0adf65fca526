"""Lets Python read the constants that layout.pxd defines for the compiled modules."""

import cython

assert cython.compiled
