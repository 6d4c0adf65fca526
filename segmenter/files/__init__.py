"""Reads and writes users' files. It knows no model."""

import os

StrPath = str | os.PathLike[str]
