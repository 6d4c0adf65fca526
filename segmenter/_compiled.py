"""The inner loops are written for Cython, and do not run as plain Python."""

import os
from importlib.machinery import EXTENSION_SUFFIXES


def require() -> None:
    package = os.path.dirname(__file__)
    decoder = os.path.join(package, "decoding", "decoder")
    if not any(os.path.exists(decoder + suffix) for suffix in EXTENSION_SUFFIXES):
        raise ImportError(
            f"The copy of segmenter in {package} is not compiled for this Python. "
            f"Run `pip install -e .` in {os.path.dirname(package)}, "
            "or start Python in another folder to use an installed copy."
        )
