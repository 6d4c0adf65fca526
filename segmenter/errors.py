"""The errors that bad files and bad input raise."""

from collections.abc import Iterator
from contextlib import contextmanager


class SegmenterError(ValueError):
    """A fault in what the user supplied. The message gives the place, the fault and the remedy."""


class ModelError(SegmenterError):
    """A model file is missing, damaged, foreign or too new."""


class InputError(SegmenterError):
    """A text, corpus or word list cannot be read, or is past a limit."""


@contextmanager
def missing_extra(subject: str, extra: str) -> Iterator[None]:
    """Around the import of an optional library."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ImportError(
            f'{subject} needs {error.name}. In a clone, run `pip install ".[{extra}]"`.',
            name=error.name,
        ) from error
