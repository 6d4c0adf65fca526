"""Lists of stop words as tables, which match in any script, width or letter case."""

import os
from functools import lru_cache

from segmenter.decoding.matching import BLOCKED, UserWords
from segmenter.model import Model
from segmenter.rules.user_words import Words, collect_words, word_table

NO_WORDS: Words = ()
CACHED_LISTS = 8


def stop_table(model: Model, words: Words) -> UserWords | None:
    """None stands for no words."""
    if isinstance(words, os.PathLike):
        # A file is read again only when it has changed.
        return _read_table(model, os.fspath(words), _version(words))
    return _make_table(model, words if isinstance(words, str) else frozenset(words))


@lru_cache(CACHED_LISTS)
def _make_table(model: Model, words: Words) -> UserWords | None:
    notes = dict.fromkeys(collect_words(words, "stop_words"), (BLOCKED, 0, 0))
    return word_table(model, notes) if notes else None


@lru_cache(CACHED_LISTS)
def _read_table(model: Model, path: str, version: object) -> UserWords | None:
    from segmenter.files.text import TextFile
    from segmenter.files.word_lists import read_stop_words

    return _make_table(model, frozenset(read_stop_words(TextFile(path))))


def _version(path: os.PathLike[str]) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None  # Reading it will say what is wrong.
    return status.st_ino, status.st_size, status.st_mtime_ns
