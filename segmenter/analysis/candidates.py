"""The strings that a text repeats as it would a word, and how the model reads them."""

from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmenter.analysis.repeats import GAP, Repeats, find_repeats
from segmenter.counting.arrays import Integers, code_points
from segmenter.han import HAN
from segmenter.segmenting import Segmenter

LONGEST_WORD = 7
# A string whose ends are cuts less often than this is a fragment of something else.
LEAST_ALIGNMENT = 0.5
# So is one whose neighbours on either side vary less than this, in nats.
LEAST_ENTROPY = 0.7


class Piece(NamedTuple):
    word: str  # Folded.
    tag: str
    share: float  # Of its uses as a word, those inside the candidate.


class Candidate(NamedTuple):
    word: str
    occurrences: int
    whole: float  # The share of them that the model gives as one word.
    cohesion: float
    entropy: float
    pieces: list[Piece]  # Its commonest reading.


class CutText:
    """A text as a segmenter cuts and tags it."""

    def __init__(self, segmenter: Segmenter, sentences: list[str]) -> None:
        self.text = "\n".join(["", *sentences, ""])
        self._symbols = _symbols(segmenter, self.text)
        has_tags = "tags" in segmenter.model.sections
        tagged = segmenter.tag if has_tags else lambda text: [(w, "") for w in segmenter(text)]
        self._fold = segmenter.model.fold
        pairs: Counter[tuple[str, str]] = Counter()
        lengths = array("i", [1])
        for sentence in sentences:
            pairs.update(own := tagged(sentence))
            lengths.extend([*(len(word) for word, _ in own), 1])
        # By each word's folded form: its uses, and its commonest tag.
        self._uses: Counter[str] = Counter()
        self._tags: dict[str, str] = {}
        for (word, tag), times in pairs.most_common():
            self._uses[folded := self._fold(word)] += times
            self._tags.setdefault(folded, tag)
        self.size = len(lengths)  # In words.
        self._is_cut = np.zeros(len(self.text) + 1, bool)
        self._is_cut[np.cumsum(lengths)] = True
        self._word_at = np.cumsum(self._is_cut, dtype=np.int32)

    def candidates(self, least: int) -> Iterator[Candidate]:
        """The shortest first. Each stands at least `least` times."""
        levels: list[Repeats] = []
        for repeats in find_repeats(self._symbols, LONGEST_WORD, least):
            levels.append(repeats)
            if repeats.length > 1:
                yield from self._longest(levels)

    def _longest(self, levels: list[Repeats]) -> Iterator[Candidate]:
        repeats = levels[-1]
        starts, counts, length = repeats.starts, repeats.counts, repeats.length
        is_aligned = self._is_cut[starts] & self._is_cut[starts + length]
        is_whole = is_aligned & (self._word_at[starts + length] == self._word_at[starts] + 1)
        alignment, whole = repeats.share(is_aligned), repeats.share(is_whole)
        entropy = np.minimum(*(repeats.entropy(self._symbols[starts + s]) for s in (-1, length)))
        cohesion = _cohesion(levels)
        is_likely = (alignment >= LEAST_ALIGNMENT) & (entropy >= LEAST_ENTROPY)
        for string, start in self._usual_places(repeats, is_aligned & is_likely[repeats.strings]):
            aligned = alignment[string] * counts[string]
            cuts = start + np.flatnonzero(self._is_cut[start : start + length + 1])
            words = (self._fold(self.text[left:right]) for left, right in pairwise(cuts))
            yield Candidate(
                self.text[start : start + length],
                int(counts[string]),
                float(whole[string]),
                float(cohesion[string]),
                float(entropy[string]),
                [Piece(word, self._tags[word], aligned / self._uses[word]) for word in words],
            )

    def _usual_places(self, repeats: Repeats, kept: NDArray[np.bool_]) -> Iterator[tuple[int, int]]:
        """For each string with a place that is kept, the first that has its commonest cuts."""
        starts, readings = repeats.starts[kept], repeats.strings[kept].astype(np.int64)
        for offset in range(1, repeats.length):
            readings = readings << 1 | self._is_cut[starts + offset]
        readings, firsts, times = np.unique(readings, return_index=True, return_counts=True)
        order = np.argsort(times, kind="stable")
        strings: Integers = readings[order] >> repeats.length - 1
        yield from dict(zip(strings.tolist(), starts[firsts[order]].tolist(), strict=True)).items()


def _symbols(segmenter: Segmenter, text: str) -> NDArray[np.int32]:
    """Each Han character's folded code point, and GAP for any other."""
    table = np.full(0x110000, GAP, np.int32)
    for character in filter(HAN.match, set(text)):
        table[ord(character)] = ord(segmenter.model.fold(character))
    return table[code_points(text)]


def _cohesion(levels: list[Repeats]) -> NDArray[np.float64]:
    """For each of the longest strings, the pointwise mutual information of its loosest halves."""
    firsts, counts = levels[-1].firsts, levels[-1].counts
    by_chance = [
        left.counts_at(firsts) * right.counts_at(firsts + left.length)
        for left, right in zip(levels[:-1], levels[-2::-1], strict=True)
    ]
    # Smoothed, so that a text that holds little but one word does not make it look like chance.
    size = len(levels[0].starts) + LONGEST_WORD * counts
    return np.asarray(np.log(counts * size / np.max(by_chance, axis=0)), np.float64)
