"""N-gram counts, by sorting. An n-gram is one integer, with its word ids side by side."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from segmenter.counting.arrays import Integers, Reals, totals
from segmenter.model.layout import BOUNDARY_WORD

ID_BITS = 21
ID_MASK = (1 << ID_BITS) - 1


@dataclass(frozen=True)
class Ngrams:
    """A number for each of some n-grams of one length. The keys are sorted and distinct."""

    length: int
    keys: Integers
    values: Reals

    @classmethod
    def summed(cls, length: int, keys: Integers, values: Reals) -> "Ngrams":
        """From keys in any order, adding up the values of those that repeat."""
        distinct, groups = np.unique(keys, return_inverse=True)
        return cls(length, distinct, totals(groups, values, len(distinct)))

    @classmethod
    def of(cls, words: Integers, values: Reals) -> "Ngrams":
        """From a row of word ids for each n-gram."""
        return cls.summed(words.shape[1], cls.keys_of(words), values)

    @staticmethod
    def keys_of(words: Integers) -> Integers:
        keys = np.zeros(len(words), np.int64)
        for column in words.T:
            keys = keys << ID_BITS | column
        return keys

    def __add__(self, other: "Ngrams") -> "Ngrams":
        keys = np.concatenate([self.keys, other.keys])
        return Ngrams.summed(self.length, keys, np.concatenate([self.values, other.values]))

    def __len__(self) -> int:
        return len(self.keys)

    def word(self, place: int) -> Integers:
        return self.keys >> ID_BITS * (self.length - 1 - place) & ID_MASK

    @property
    def words(self) -> Integers:
        return np.column_stack([self.word(place) for place in range(self.length)])

    @property
    def histories(self) -> Integers:
        """The keys without their last word."""
        return self.keys >> ID_BITS

    @property
    def suffixes(self) -> Integers:
        """The keys without their first word."""
        return self.keys & ((1 << ID_BITS * (self.length - 1)) - 1)

    def by_history(self, values: Reals) -> Reals:
        """For each n-gram, the sum of `values` over all that share its history."""
        groups = np.cumsum(np.diff(self.histories, prepend=self.histories[:1]) != 0)
        return np.take(totals(groups, values), groups)

    def having(self, values: Reals) -> "Ngrams":
        return Ngrams(self.length, self.keys, values)

    def where(self, chosen: NDArray[np.bool_]) -> "Ngrams":
        return Ngrams(self.length, self.keys[chosen], self.values[chosen])

    def renumbered(self, ids: Integers) -> "Ngrams":
        """The same n-grams under new word ids, merged where words now coincide."""
        return Ngrams.of(ids[self.words], self.values)


def count_ngrams(stream: NDArray[np.int32], order: int) -> list[Ngrams]:
    """Counts of each length up to `order`. The stream has a boundary around every sentence."""
    levels = []
    for length in range(1, order + 1):
        size = max(len(stream) - length + 1, 0)
        keys = np.zeros(size, np.int64)
        for place in range(length):
            keys <<= ID_BITS
            keys |= stream[place : place + size]
        if length == 1:
            keys = keys[1:]  # The first boundary ends no sentence.
        elif length == 3:
            keys = keys[stream[1:-1] != BOUNDARY_WORD]
        distinct, counts = np.unique(keys, return_counts=True)
        levels.append(Ngrams(length, distinct, counts.astype(np.float64)))
    return levels
