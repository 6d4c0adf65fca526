"""jieba's keyword extractors. They follow the words added to the default tokenizer."""

import os
from collections.abc import Callable, Collection
from copy import copy
from statistics import median_high
from typing import Any

from segmenter.analysis.function_words import ENGLISH
from segmenter.analysis.keywords import WINDOW, rank_words
from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.files.text import TextFile
from segmenter.files.word_lists import read_stop_words
from segmenter.jieba import posseg
from segmenter.jieba.pairs import pair
from segmenter.jieba.reading import Text, read_idf, to_text
from segmenter.jieba.tokenizer import dt

CONTENT_FLAGS = ("ns", "n", "vn", "v")
# For an index, which should find nearly every word.
STOP_WORDS = frozenset([*"的了和", *ENGLISH.split(), "a"])


class KeywordExtractor:
    STOP_WORDS: frozenset[str] = frozenset()

    def __init__(self) -> None:
        self.tokenizer, self.postokenizer = dt, posseg.dt
        self.stop_words = set(self.STOP_WORDS)

    def set_stop_words(self, stop_words_path: StrPath) -> None:
        """Add a file's lines to the words that are never keywords."""
        self.stop_words.update(read_stop_words(TextFile(stop_words_path)))

    def _rank(
        self,
        sentence: Text,
        is_wanted: Callable[[pair], bool] | None,
        top: int | None,
        with_weight: bool,
        with_flag: bool,
        **method: Any,
    ) -> list[Any]:
        text = to_text(sentence)
        pairs = self.postokenizer.lcut(text) if is_wanted else []
        words = (
            [p.word * bool(is_wanted(p)) for p in pairs] if is_wanted else self.tokenizer.lcut(text)
        )
        segmenter = self.tokenizer.segmenter_for(text)
        ranked: list[Any] = rank_words(words, self.stop_words, segmenter, **method)[: top or None]
        if is_wanted and with_flag:
            first = {pair.word: pair for pair in filter(is_wanted, reversed(pairs))}
            ranked = [(first[word], weight) for word, weight in ranked]
        return ranked if with_weight else [word for word, _ in ranked]


class TFIDF(KeywordExtractor):
    """A word that `idf_freq` lacks has `median_idf`, or while that is 0, the model's own value."""

    def __init__(self, idf_path: StrPath | None = None) -> None:
        super().__init__()
        self.idf_freq: dict[str, float] = {}
        self.median_idf = 0.0
        if idf_path:
            self.set_idf_path(idf_path)

    def set_idf_path(self, idf_path: StrPath) -> None:
        """Each line has a word and its inverse document frequency."""
        os.stat(idf_path)  # Programs catch FileNotFoundError.
        table = dict(read_idf(idf_path))
        if not table:
            raise InputError(f"{idf_path} has no words.")
        self.idf_freq, self.median_idf = table, median_high(table.values())

    def extract_tags(
        self,
        sentence: Text,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Collection[str] | None = (),
        withFlag: bool = False,
    ) -> list[Any]:
        """Words or, with `allowPOS` and `withFlag`, pairs. `withWeight` gives (either, weight)."""
        flags = frozenset(allowPOS or ())
        is_wanted = (lambda pair: pair.flag in flags) if flags else None
        idf = self._idf if self.idf_freq or self.median_idf else None
        return self._rank(sentence, is_wanted, topK, withWeight, withFlag, idf=idf)

    def _idf(self, word: str, own: float) -> float:
        return self.idf_freq.get(word, self.median_idf or own)


class TextRank(KeywordExtractor):
    span = WINDOW
    pos_filt = frozenset(CONTENT_FLAGS)

    def pairfilter(self, wp: pair) -> bool:
        return not self.pos_filt or wp.flag in self.pos_filt

    def textrank(
        self,
        sentence: Text,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Collection[str] | None = CONTENT_FLAGS,
        withFlag: bool = False,
    ) -> list[Any]:
        """Like `TFIDF.extract_tags`."""
        ranker = copy(self)  # So that threads can share this one.
        ranker.pos_filt = frozenset(allowPOS or ())
        method = {"method": "textrank", "window": self.span}
        return self._rank(
            sentence, ranker.pairfilter, topK, withWeight, withFlag and bool(allowPOS), **method
        )

    extract_tags = textrank


default_tfidf, default_textrank = TFIDF(), TextRank()
extract_tags = tfidf = default_tfidf.extract_tags
set_idf_path = default_tfidf.set_idf_path
textrank = default_textrank.textrank


def set_stop_words(stop_words_path: StrPath) -> None:
    default_tfidf.set_stop_words(stop_words_path)
    default_textrank.set_stop_words(stop_words_path)


def ChineseAnalyzer(
    stoplist: Collection[str] | None = STOP_WORDS,
    minsize: int = 1,
    stemfn: Any = None,
    cachesize: int = 50000,
) -> Any:
    """An analyzer for Whoosh: search mode's words in small letters, with English ones stemmed."""
    from segmenter.jieba.whoosh_analysis import make_analyzer

    return make_analyzer(stoplist, minsize, stemfn, cachesize)
