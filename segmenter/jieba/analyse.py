"""jieba's keyword extractors. They follow the words added to the default tokenizer."""

import os
from collections.abc import Collection, Mapping
from statistics import median_high
from typing import Any

from segmenter.analysis.function_words import ENGLISH
from segmenter.analysis.keywords import rank_words
from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.files.text import TextFile
from segmenter.files.word_lists import read_stop_words
from segmenter.jieba import posseg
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
        method: str,
        top: int | None,
        flags: Collection[str],
        with_weight: bool,
        with_flag: bool,
        rarities: Mapping[str, float] | None = None,
    ) -> list[Any]:
        text = to_text(sentence)
        pairs = self.postokenizer.lcut(text) if flags else []
        allowed = frozenset(flags)
        words = (
            [p.word * (p.flag in allowed) for p in pairs] if flags else self.tokenizer.lcut(text)
        )
        segmenter = dt.segmenter_for(text)
        ranked: list[Any] = rank_words(
            words, top or None, method, self.stop_words, segmenter, rarities
        )
        if flags and with_flag:
            first = {pair.word: pair for pair in reversed(pairs) if pair.flag in allowed}
            ranked = [(first[word], weight) for word, weight in ranked]
        return ranked if with_weight else [word for word, _ in ranked]


class IdfTable(dict[str, float]):
    """A word that the file lacks has the median."""

    median = 0.0

    def __missing__(self, word: str) -> float:
        return self.median


class TFIDF(KeywordExtractor):
    """With no file of inverse document frequencies, they come from the model."""

    def __init__(self, idf_path: StrPath | None = None) -> None:
        super().__init__()
        self.idf_freq, self.median_idf = IdfTable(), 0.0
        if idf_path:
            self.set_idf_path(idf_path)

    def set_idf_path(self, idf_path: StrPath) -> None:
        """Each line has a word and its inverse document frequency."""
        os.stat(idf_path)  # Programs catch FileNotFoundError.
        table = IdfTable(read_idf(idf_path))
        if not table:
            raise InputError(f"{idf_path} has no words.")
        table.median = median_high(table.values())
        self.idf_freq, self.median_idf = table, table.median

    def extract_tags(
        self,
        sentence: Text,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Collection[str] = (),
        withFlag: bool = False,
    ) -> list[Any]:
        """Words or, with `allowPOS` and `withFlag`, pairs. `withWeight` gives (either, weight)."""
        return self._rank(
            sentence, "tfidf", topK, allowPOS, withWeight, withFlag, self.idf_freq or None
        )


class TextRank(KeywordExtractor):
    def textrank(
        self,
        sentence: Text,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Collection[str] = CONTENT_FLAGS,
        withFlag: bool = False,
    ) -> list[Any]:
        """Like `TFIDF.extract_tags`."""
        return self._rank(sentence, "textrank", topK, allowPOS, withWeight, withFlag)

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
