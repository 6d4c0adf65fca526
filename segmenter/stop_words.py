"""Tests for stop words, in any script, width or letter case."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from segmenter.model import Model
from segmenter.user_words import Words, collect_words

CACHED_LISTS = 8
CACHED_WORDS = 1 << 16


def stop_test(model: Model, words: Words) -> Callable[[str], bool] | None:
    """Tells whether a word is one of `words`. None may stand for no words."""
    if isinstance(words, (tuple, frozenset)) and not words:
        return None  # The default, which should cost nothing.
    if isinstance(words, os.PathLike):
        # A file is read again only when it has changed.
        return _make_test(model, Path(words), _version(words))
    return _make_test(model, words if isinstance(words, str) else frozenset(words), None)


@lru_cache(CACHED_LISTS)
def _make_test(model: Model, words: Words, version: object) -> Callable[[str], bool]:
    folded = frozenset(map(model.fold, collect_words(words, "stop_words")))
    return lru_cache(CACHED_WORDS)(lambda word: model.fold(word) in folded)


def _version(path: os.PathLike[str]) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None  # Reading it will say what is wrong.
    return status.st_ino, status.st_size, status.st_mtime_ns
