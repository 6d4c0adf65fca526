"""Keywords by TF-IDF or TextRank. How rare a word is comes from the segmenter's own model."""

import math
from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import repeat
from operator import itemgetter
from typing import Literal, NamedTuple

from segmenter.analysis.function_words import is_function_word
from segmenter.analysis.term_counting import count_terms, tfidf
from segmenter.han import HAN
from segmenter.model import Model
from segmenter.model.layout import EMAIL, URL
from segmenter.model.words import commonness, encode
from segmenter.rules.stop_words import stop_table
from segmenter.rules.user_words import Words
from segmenter.segmenting import Segmenter, or_default, outputs_of

METHODS = ("tfidf", "textrank")
# A model holds no documents, so it imagines them: this many words, drawn independently.
DOCUMENT_WORDS = 100
# Below this, rarer is no more telling, and is more often a miscut.
LEAST_COMMONNESS = 1e-5
ADDRESSES = (chr(URL), chr(EMAIL))
WINDOW = 5  # of TextRank, in tokens
WEIGHT = itemgetter(1)
CACHED_MODELS = 4
CACHED_WORDS = 1 << 17

# A word's folded form, its inverse document frequency, and whether it is a function word.
Term = tuple[str, float, bool]


class Keyword(NamedTuple):
    """A word as the text first spells it."""

    word: str
    weight: float


def keywords(
    text: str,
    top: int | None = 20,
    method: Literal["tfidf", "textrank"] = "tfidf",
    *,
    tags: Collection[str] | None = None,
    stop_words: Words = (),
    segmenter: Segmenter | None = None,
) -> list[Keyword]:
    """The `top` words that best tell what a text is about, best first. None is all of them.

    `tags` keeps to some parts of speech, where `n` takes in `nr`, `ns` and so on. A name is one
    word, unless the segmenter's `whole_names` is false or its granularity is fine.
    """
    if top is not None and top < 0:
        raise ValueError(f"top must not be negative, but is {top}")
    segmenter = or_default(segmenter)
    words = outputs_of(segmenter).words_having(text, tags, "whole names")
    ranked = rank_words(words, stop_words, segmenter, method)[:top]
    return list(map(tuple.__new__, repeat(Keyword), ranked))  # `_make` with no Python frame.


def rank_words(
    words: list[str],
    stop_words: Words,
    segmenter: Segmenter,
    method: str = "tfidf",
    idf: Callable[[str, float], float] | None = None,
    window: int = WINDOW,
) -> list[tuple[str, float]]:
    """`idf` is from a word and the model's inverse document frequency, to the one to use."""
    if method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
    stopped = stop_table(segmenter.model, stop_words)
    numbers, spellings, rarities, counts = count_terms(
        words,
        _terms(segmenter.model),
        stopped.rule if stopped else None,
        segmenter.is_listed,
    )
    if idf is not None:
        rarities = list(map(idf, spellings, rarities))
    if method == "textrank":
        from segmenter.analysis.textrank import textrank

        weights = textrank(numbers, rarities, window)
    else:
        weights = tfidf(counts, rarities)
    return sorted(zip(spellings, weights, strict=True), key=WEIGHT, reverse=True)


class Terms(dict[str, Term | None]):
    """Each word's term, worked out when first asked for. None for what is never a keyword."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._unseen = min(max(0.5 / max(model.words, 1), LEAST_COMMONNESS), 1 / DOCUMENT_WORDS)

    def __missing__(self, word: str) -> Term | None:
        if len(self) >= CACHED_WORDS:
            self.clear()
        term = self[word] = self._term(word)
        return term

    def _term(self, word: str) -> Term | None:
        if len(word) < 2 or not any(map(str.isalpha, word)):
            return None
        tables = self._model.tables
        if encode(tables, word).startswith(ADDRESSES):
            return None
        folded = self._model.fold(word)
        # To a model, all Latin words are one common word.
        share = max(commonness(tables, word) if HAN.search(word) else 0, self._unseen)
        # Minus the log of the share of documents that hold the word.
        return folded, -math.log1p(-math.exp(-DOCUMENT_WORDS * share)), is_function_word(folded)


_terms = lru_cache(CACHED_MODELS)(Terms)
