"""Chinese word segmentation.

>>> segment("南京市长江大桥")
['南京市', '长江大桥']
"""

import os
import sys
from _thread import RLock
from contextlib import nullcontext
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from typing import TYPE_CHECKING, Any

# The inner loops are written for Cython, and do not run as plain Python.
if not any(
    os.path.exists(f"{__path__[0]}/bundled_segment{suffix}") for suffix in EXTENSION_SUFFIXES
):
    raise ImportError(
        f"The copy of segmenter in {__path__[0]} is not compiled for this Python. "
        f"Run `pip install -e .` in {os.path.dirname(__path__[0])}, "
        "or start Python in another folder to use an installed copy."
    )

from segmenter.bundled_segment import segment
from segmenter.errors import InputError, ModelError, SegmenterError
from segmenter.model import Model

if TYPE_CHECKING:
    from segmenter.analysis.discovery import discover, learn
    from segmenter.analysis.frequency import count_words
    from segmenter.analysis.function_words import STOP_WORDS
    from segmenter.analysis.keywords import keywords
    from segmenter.batch.cutting import cut_files
    from segmenter.files.word_lists import read_words
    from segmenter.prose.sentence_ends import sentences
    from segmenter.prose.unwrapping import unwrap
    from segmenter.segmenting import Segmenter, entities, segment_column, tag, terms, tokenize
    from segmenter.tokens import Entity, Kind, Token
    from segmenter.training import train
    from segmenter.training.evaluation import evaluate
    from segmenter.training.name_scores import evaluate_names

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
    "evaluate_names",
    "keywords",
    "learn",
    "read_words",
    "segment",
    "segment_column",
    "sentences",
    "tag",
    "terms",
    "tokenize",
    "train",
    "unwrap",
]

# By module, the names that are imported on first use, so that `segment` starts quickly.
_LAZY = {
    "segmenting": ["Segmenter", "entities", "segment_column", "tag", "terms", "tokenize"],
    "tokens": ["Entity", "Kind", "Token"],
    "analysis.discovery": ["discover", "learn"],
    "analysis.frequency": ["count_words"],
    "analysis.function_words": ["STOP_WORDS"],
    "analysis.keywords": ["keywords"],
    "batch.cutting": ["cut_files"],
    "explaining": ["Explanation"],
    "explaining.scoring": ["Reading", "WordScore"],
    "files.word_lists": ["read_words"],
    "prose.sentence_ends": ["sentences"],
    "prose.unwrapping": ["unwrap"],
    "training": ["train"],
    "training.evaluation": ["evaluate"],
    "training.name_scores": ["evaluate_names"],
}
# Pickles from 0.2.0 name these modules, for `segment`, readings and explanations.
for _old in ("shortcut", "helpers.scoring", "helpers.explaining"):
    sys.modules[f"{__name__}.{_old}"] = sys.modules[__name__]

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
        module = next((module for module, names in _LAZY.items() if name in names), None)
        if module is None:
            raise AttributeError(f"module 'segmenter' has no attribute {name!r}")
        with _FORK_WAITS if module == "segmenting" else nullcontext():
            value = globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
        return value
