"""Every string of Han characters that a text repeats, with the statistics that mark a word."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from segmenter.counting.arrays import Integers, Reals, totals

# The symbol of all that is not Han. The text starts and ends with one.
GAP = 0
SYMBOL_BITS = 21

Places = NDArray[np.int32]


@dataclass(frozen=True)
class Repeats:
    """The repeated strings of one length, and the places where they stand."""

    length: int
    # By place, in order: where it starts, and which string stands there.
    starts: Places
    strings: Places
    # By string: its first start, and its number of places.
    firsts: Places
    counts: Integers

    def share(self, values: NDArray[np.bool_]) -> Reals:
        """For each string, the share of its places at which something holds."""
        return np.bincount(self.strings[values], minlength=len(self.counts)) / self.counts

    def counts_at(self, starts: Places) -> Integers:
        """The counts of the strings that start at some of the places."""
        return self.counts[self.strings[np.searchsorted(self.starts, starts)]]

    def entropy(self, neighbours: Places) -> Reals:
        """How varied each string's neighbours are, in nats.

        A gap may hide any neighbour or none, so gaps count as half alike.
        """
        distinct, times = np.unique(_keys(self.strings, neighbours), return_counts=True)
        sameness = totals(distinct >> SYMBOL_BITS, times * np.log(times), len(self.counts))
        gaps = np.bincount(self.strings[neighbours == GAP], minlength=len(self.counts))
        sameness += gaps * np.log(np.maximum(gaps, 1)) / 2
        return np.maximum(np.log(self.counts) - sameness / self.counts, 0)


def find_repeats(symbols: Places, longest: int, least: int) -> Iterator[Repeats]:
    """For each length from one, the strings seen at least `least` times.

    Such a string extends one that is a character shorter, so each length has fewer places to sort.
    """
    starts = np.flatnonzero(symbols != GAP).astype(np.int32)
    strings = np.zeros(len(starts), np.int32)
    for length in range(1, longest + 1):
        last = symbols[starts + length - 1]
        starts = starts[last != GAP]
        _, groups, counts = np.unique(_keys(strings, last), return_inverse=True, return_counts=True)
        repeated = counts >= least
        stays = repeated[groups]
        starts, strings = starts[stays], (np.cumsum(repeated, dtype=np.int32) - 1)[groups[stays]]
        firsts = np.full(np.count_nonzero(repeated), len(symbols), np.int32)
        np.minimum.at(firsts, strings, starts)
        yield Repeats(length, starts, strings, firsts, counts[repeated])


def _keys(strings: Places, symbols: Places) -> Integers:
    """Each string with a symbol, as one number. Those with a gap are left out."""
    return np.asarray((strings.astype(np.int64) << SYMBOL_BITS | symbols)[symbols != GAP], np.int64)
