"""The errors that bad files and bad input raise."""


class SegmenterError(ValueError):
    """A fault in what the user supplied. The message gives the place, the fault and the remedy."""


class ModelError(SegmenterError):
    """A model file is missing, damaged, foreign or too new."""


class InputError(SegmenterError):
    """A text, corpus or word list cannot be read, or is past a limit."""
