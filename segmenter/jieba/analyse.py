"""jieba's keyword functions. They follow the words added to the default tokenizer."""

from collections.abc import Collection
from typing import Any, NoReturn

from segmenter.analysis.keywords import rank_words
from segmenter.files import StrPath
from segmenter.files.word_lists import read_words
from segmenter.jieba import posseg
from segmenter.jieba.reading import Text, to_text
from segmenter.jieba.tokenizer import dt

CONTENT_TAGS = ("ns", "n", "vn", "v")

_stop_words: frozenset[str] = frozenset()


def extract_tags(
    sentence: Text,
    topK: int | None = 20,
    withWeight: bool = False,
    allowPOS: Collection[str] = (),
    withFlag: bool = False,
) -> list[Any]:
    """Keywords by TF-IDF: words, or (word, weight)."""
    if allowPOS:
        posseg.refuse()
    return _rank(sentence, "tfidf", topK, withWeight)


def textrank(
    sentence: Text,
    topK: int | None = 20,
    withWeight: bool = False,
    allowPOS: Collection[str] = CONTENT_TAGS,
    withFlag: bool = False,
) -> list[Any]:
    """Keywords by TextRank. A preference for rare words stands in for the default `allowPOS`."""
    if allowPOS and (withFlag or set(allowPOS) != set(CONTENT_TAGS)):
        posseg.refuse()
    return _rank(sentence, "textrank", topK, withWeight)


tfidf = extract_tags


def set_stop_words(stop_words_path: StrPath) -> None:
    """Add a file's lines to the words that are never keywords."""
    global _stop_words
    _stop_words = _stop_words.union(read_words(stop_words_path, format="plain"))


def set_idf_path(idf_path: StrPath) -> NoReturn:
    raise NotImplementedError(
        "segmenter reads no IDF file: its weights come from its model. "
        "Train one on your own text, and give it to set_dictionary."
    )


def _rank(sentence: Text, method: str, top: int | None, with_weight: bool) -> list[Any]:
    text = to_text(sentence)
    ranked = rank_words(text, top or None, method, _stop_words, dt.segmenter_for(text))
    return ranked if with_weight else [word for word, _ in ranked]
