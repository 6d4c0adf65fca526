"""Tokens with the options of `tokenize`."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from segmenter.decoding.decoder import Decoder
from segmenter.decoding.tokens import list_tokens
from segmenter.model import Model
from segmenter.search import PartFinder
from segmenter.tokens import Token
from segmenter.user_words import Words, collect_words

CACHED_LISTS = 8


class Tokenizer:
    def __init__(self, model: Model, decoder: Decoder) -> None:
        self._model = model
        self._decoder = decoder
        self._find_parts = PartFinder(model, decoder).parts
        self._stop_test = lru_cache(CACHED_LISTS)(self._make_stop_test)

    def __call__(
        self, text: str, mode: str, keep_whitespace: bool, keep_punctuation: bool, stop_words: Words
    ) -> list[Token]:
        if mode not in ("default", "search"):
            raise ValueError(f"mode must be 'default' or 'search', not {mode!r}")
        find_parts = self._find_parts if mode == "search" else None
        tokens = list_tokens(self._decoder, text, keep_whitespace, keep_punctuation, find_parts)
        if isinstance(stop_words, tuple) and not stop_words:
            return tokens
        if isinstance(stop_words, os.PathLike):
            # A file is read again only when it has changed.
            is_stop = self._stop_test(Path(stop_words), _version(stop_words))
        else:
            is_stop = self._stop_test(
                stop_words if isinstance(stop_words, str) else frozenset(stop_words), None
            )
        return [token for token in tokens if not is_stop(token.word)]

    def _make_stop_test(self, words: Words, version: object) -> Callable[[str], bool]:
        fold = self._model.fold
        folded = frozenset(map(fold, collect_words(words, "stop_words")))
        return lru_cache(1 << 16)(lambda word: fold(word) in folded)


def _version(path: os.PathLike[str]) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None  # Reading it will say what is wrong.
    return status.st_ino, status.st_size, status.st_mtime_ns
