"""Chinese word segmentation.

>>> segment("南京市长江大桥")
['南京市', '长江大桥']
"""

import os
from _thread import RLock
from contextlib import nullcontext
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from typing import TYPE_CHECKING, Any

# The inner loops are written for Cython, and do not run as plain Python.
if not any(os.path.exists(f"{__path__[0]}/shortcut{suffix}") for suffix in EXTENSION_SUFFIXES):
    raise ImportError(
        f"The copy of segmenter in {__path__[0]} is not compiled for this Python. "
        f"Run `pip install -e .` in {os.path.dirname(__path__[0])}, "
        "or start Python in another folder to use an installed copy."
    )

from segmenter.errors import InputError, ModelError, SegmenterError
from segmenter.model import Model
from segmenter.shortcut import segment

if TYPE_CHECKING:
    from segmenter.analysis.discovery import discover
    from segmenter.analysis.frequency import count_words
    from segmenter.analysis.function_words import STOP_WORDS
    from segmenter.analysis.keywords import keywords
    from segmenter.batch.cutting import cut_files
    from segmenter.files.word_lists import read_words
    from segmenter.segmenting import Segmenter, entities, segment_column, tag, terms, tokenize
    from segmenter.tokens import Entity, Kind, Token
    from segmenter.training import train
    from segmenter.training.evaluation import evaluate

__all__ = [
    "STOP_WORDS",
    "Entity",
    "InputError",
    "Kind",
    "Model",
    "ModelError",
    "Segmenter",
    "SegmenterError",
    "Token",
    "count_words",
    "cut_files",
    "discover",
    "entities",
    "evaluate",
    "keywords",
    "read_words",
    "segment",
    "segment_column",
    "tag",
    "terms",
    "tokenize",
    "train",
]

# Imported on first use, so that `segment` starts quickly.
_LAZY = {
    "Segmenter": "segmenter.segmenting",
    "segment_column": "segmenter.segmenting",
    "tokenize": "segmenter.segmenting",
    "entities": "segmenter.segmenting",
    "tag": "segmenter.segmenting",
    "Entity": "segmenter.tokens",
    "terms": "segmenter.segmenting",
    "count_words": "segmenter.analysis.frequency",
    "STOP_WORDS": "segmenter.analysis.function_words",
    "Kind": "segmenter.tokens",
    "Token": "segmenter.tokens",
    "read_words": "segmenter.files.word_lists",
    "cut_files": "segmenter.batch.cutting",
    "discover": "segmenter.analysis.discovery",
    "keywords": "segmenter.analysis.keywords",
    "evaluate": "segmenter.training.evaluation",
    "train": "segmenter.training",
}


# A child that is forked in the middle of an import would wait for ever for it to end.
_FORK_WAITS = RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_FORK_WAITS.acquire,
        after_in_parent=_FORK_WAITS.release,
        after_in_child=_FORK_WAITS.release,
    )


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module 'segmenter' has no attribute {name!r}")
        with _FORK_WAITS if _LAZY[name] == "segmenter.segmenting" else nullcontext():
            value = globals()[name] = getattr(import_module(_LAZY[name]), name)
        return value
