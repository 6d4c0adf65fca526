"""Finds the words of a raw text that the model lacks."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from segmenter.analysis.repeats import GAP, Repeats, find_repeats
from segmenter.analysis.texts import Texts, each_text
from segmenter.counting.arrays import Reals, code_points
from segmenter.errors import InputError
from segmenter.han import HAN
from segmenter.segmenting import Segmenter, or_default

MOST_CHARACTERS = 15_000_000
LONGEST_WORD = 8
LEAST_POSTERIOR = 0.01
# A string whose ends are cuts less often than this is a fragment of something else.
LEAST_ALIGNMENT = 0.2
# Added to the posterior, so that a word that is always cut apart, as 区块/链, can still rank.
BENEFIT_OF_DOUBT = 0.05
# Whole lines, as many as are decoded at once.
BLOCK = regex.compile(r"(?s).{1,20000}[^\n]{0,20000}")


class NewWord(NamedTuple):
    """A word as the text first spells it, how often it stands there, and why it ranks."""

    word: str
    occurrences: int
    score: float
    posterior: float  # The mean probability that the decoder gives it as one word.
    cohesion: float  # The pointwise mutual information of its two loosest halves, in nats.
    entropy: float  # Of its neighbours on the side where they vary less, in nats.


class Beliefs(NamedTuple):
    """What the decoder thinks of a text, by character offset."""

    cuts: NDArray[np.float32]
    # The candidate words of several characters, and their probabilities.
    starts: NDArray[np.int32]
    lengths: NDArray[np.int32]
    chances: NDArray[np.float32]

    def in_words_of(self, length: int) -> NDArray[np.float32]:
        """The probability that a word of this length starts at each offset."""
        chances = np.zeros_like(self.cuts)
        chances[self.starts[self.lengths == length]] = self.chances[self.lengths == length]
        return chances


def discover(
    texts: Texts, top: int | None = 100, *, min_count: int = 3, segmenter: Segmenter | None = None
) -> list[NewWord]:
    """The likeliest words of Han characters that neither the model nor the user lists, best first.

    `texts` are strings, and `Path`s of files or folders. A word must stand `min_count` times.
    """
    if min_count < 2 or (top is not None and top < 0):
        raise ValueError("min_count must be at least 2, and top must not be negative")
    segmenter = or_default(segmenter)
    text = "\n".join(["", *_within_limit(each_text(texts)), ""])
    symbols, beliefs = _symbols(segmenter, text), _beliefs(segmenter, text)
    levels: list[Repeats] = []
    tables = []
    for repeats in find_repeats(symbols, LONGEST_WORD, min_count):
        levels.append(repeats)
        if repeats.length > 1:
            tables.append(_measure(levels, symbols, beliefs))
    table = np.concatenate(tables)
    ranked = (row.tolist() for row in table[np.argsort(-table[:, 3], kind="stable")])
    found = (
        NewWord(text[int(start) : int(end)], int(count), *measures)
        for start, end, count, *measures in ranked
    )
    return list(islice((new for new in found if not _is_known(segmenter, new.word)), top))


def _within_limit(texts: Iterable[str]) -> Iterator[str]:
    size = 0
    for text in texts:
        if (size := size + len(text)) > MOST_CHARACTERS:
            raise InputError(
                f"The text is over the limit of {MOST_CHARACTERS:,} characters for finding new "
                "words. Give it a part at a time."
            )
        yield text


def _symbols(segmenter: Segmenter, text: str) -> NDArray[np.int32]:
    """Each Han character's folded code point, and GAP for any other."""
    table = np.full(0x110000, GAP, np.int32)
    for character in filter(HAN.match, set(text)):
        table[ord(character)] = ord(segmenter.model.fold(character))
    return table[code_points(text)]


def _beliefs(segmenter: Segmenter, text: str) -> Beliefs:
    cuts = np.zeros(len(text) + 1, np.float32)
    words = []
    for block in BLOCK.finditer(text):
        spans = segmenter.candidates(block[0], LEAST_POSTERIOR)
        starts, ends, chances = np.fromiter(chain.from_iterable(spans), float).reshape(-1, 3).T
        cuts[block.start() : block.end()] = np.bincount(starts.astype(int), chances, len(block[0]))
        long = ends - starts > 1
        words.append(
            (
                (starts[long] + block.start()).astype(np.int32),
                (ends - starts)[long].astype(np.int32),
                chances[long].astype(np.float32),
            )
        )
    return Beliefs(cuts, *map(np.concatenate, zip(*words, strict=True)))


def _measure(levels: list[Repeats], symbols: NDArray[np.int32], beliefs: Beliefs) -> Reals:
    """For the longest strings so far, rows of start, end, and `NewWord`'s numbers."""
    repeats = levels[-1]
    starts, firsts, counts, length = repeats.starts, repeats.firsts, repeats.counts, repeats.length
    alignment = repeats.mean(beliefs.cuts[starts] * beliefs.cuts[starts + length])
    posterior = repeats.mean(beliefs.in_words_of(length)[starts])
    entropy = np.minimum(*(repeats.entropy(symbols[starts + side]) for side in (-1, length)))
    by_chance = [
        left.counts_at(firsts) * right.counts_at(firsts + left.length)
        for left, right in zip(levels[:-1], levels[-2::-1], strict=True)
    ]
    # Smoothed, so that a text that holds little but one word does not make it look like chance.
    size = len(levels[0].starts) + LONGEST_WORD * counts
    cohesion = np.log(counts * size / np.max(by_chance, axis=0))
    score = alignment * (posterior + BENEFIT_OF_DOUBT) * cohesion * entropy
    table = np.column_stack([firsts, firsts + length, counts, score, posterior, cohesion, entropy])
    return np.asarray(table[(alignment >= LEAST_ALIGNMENT) & (score > 1e-9)], np.float64)


def _is_known(segmenter: Segmenter, word: str) -> bool:
    return word in segmenter.model or segmenter.is_listed(word)
