"""Counts for each group of texts: of words, of a dictionary's categories, and of names."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count, repeat
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from segmenter.counting.arrays import Integers
from segmenter.files.text import split_lines
from segmenter.parallel.frequencies import ThreadCounters
from segmenter.rules.stop_words import NO_WORDS, stop_table
from segmenter.rules.user_words import Words
from segmenter.segmenting import Segmenter, knowing, outputs_of

Group = tuple[str, ...]
Counted = tuple[Integers, Integers]
# Where each group starts, and its words' numbers and counts.
ThreadPart = tuple[list[int], NDArray[np.int32], Integers]
Grouped = Iterable[tuple[Group, str]]

# A group and a word are one number, with this many bits for the word.
WORD_BITS = 32
WORD_MASK = (1 << WORD_BITS) - 1
# Counted words wait until there are this many, and twice as many as there are pairs so far.
FEWEST_WAITING = 1 << 23


class PairCounts:
    """Sorted, distinct pairs with their counts, in memory that grows only with those."""

    def __init__(self) -> None:
        self._pairs = self._counts = np.zeros(0, np.int64)
        self._waiting = bytearray()

    def add(self, pairs: bytes) -> None:
        self._waiting += pairs
        if len(self._waiting) // 8 > max(FEWEST_WAITING, 2 * len(self._pairs)):
            self.totals()

    def totals(self) -> Counted:
        (waiting := np.frombuffer(self._waiting, np.int64)).sort()
        firsts = _firsts(waiting)
        new = waiting[firsts], np.diff(firsts, append=len(waiting))
        old, self._waiting = (self._pairs, self._counts), bytearray()
        self._pairs, self._counts = _summed([old, new], "stable") if len(self._pairs) else new
        return self._pairs, self._counts


def _firsts(keys: NDArray[Any]) -> Integers:
    """Where each run of equal keys starts."""
    is_first = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=is_first[1:])
    return np.flatnonzero(is_first)


def _summed(parts: list[tuple[Any, Integers]], sort: Literal["stable", "quicksort"]) -> Counted:
    """A stable sort is the quicker one for parts that are already in order."""
    keys, counts = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(keys, kind=sort)
    firsts = _firsts(keys := keys[order])
    return keys[firsts], np.add.reduceat(counts[order], firsts)


@dataclass(frozen=True)
class GroupCounts:
    """The groups are in the order in which they came, and the words in order of total count."""

    groups: list[Group]
    words: list[str]
    parts: list[ThreadPart]

    def __iter__(self) -> Iterator[tuple[Group, Integers, Integers]]:
        """Each group, with its words' numbers and their counts, the commonest first."""
        for place, group in enumerate(self.groups):
            own = [
                (words[at[place] : at[place + 1]], counts[at[place] : at[place + 1]])
                for at, words, counts in self.parts
            ]
            words, counts = _summed(own, "quicksort")
            ranked = np.sort((words - (counts << WORD_BITS))[words >= 0])
            yield group, ranked & WORD_MASK, -(ranked >> WORD_BITS)


def count_groups(
    texts: Grouped,
    segmenter: Segmenter,
    tags: Collection[str] | None = None,
    stop_words: Words = NO_WORDS,
    keep_punctuation: bool = False,
    min_length: int = 1,
) -> GroupCounts:
    counters = ThreadCounters(outputs_of(segmenter), tags, None)
    tallies = [PairCounts() for _ in counters.counters]
    group_numbers: defaultdict[Group, int] = defaultdict(count().__next__)
    numbered = ((group_numbers[group], text) for group, text in texts)
    counters.count(numbered, lambda place, pairs: tallies[place].add(pairs))
    # NumPy sorts without the GIL, while this thread works on the words.
    with ThreadPoolExecutor(len(tallies)) as threads:
        summed = threads.map(PairCounts.totals, tallies)
        stopped = stop_table(segmenter.model, stop_words)
        spellings, totals = counters.spellings(stopped, keep_punctuation)
        # Copies, so that the commonest lie together in memory when millions of rows are written.
        words = [f"{word} "[:-1] for word in totals if len(word) >= min_length]
        number_of = {word: number for number, word in enumerate(words)}
        renumberings = [
            {own: number_of.get(spellings.get(word, ""), -1) for word, (_, own) in found.items()}
            for found in (counter.counts() for counter in counters.counters)
        ]
        parts = threads.map(_by_group, summed, renumberings, repeat(len(group_numbers)))
        return GroupCounts(list(group_numbers), words, list(parts))


def _by_group(counted: Counted, renumbering: dict[int, int], groups: int) -> ThreadPart:
    """From one counter's numbers to the common ones. A word that is dropped has -1."""
    common = np.full(max(renumbering, default=0) + 1, -1, np.int32)
    common[list(renumbering)] = list(renumbering.values())
    pairs, counts = counted
    starts = np.searchsorted(pairs, np.arange(groups + 1) << WORD_BITS)
    return starts.tolist(), common[pairs & WORD_MASK], counts


def count_categories(
    texts: Grouped,
    segmenter: Segmenter,
    dictionary: list[tuple[str, str]],
    tags: Collection[str] | None,
) -> tuple[list[str], list[tuple[str | int, ...]]]:
    """The categories; and for each group its values, each category's count, and the total."""
    segmenter = knowing(segmenter, dict.fromkeys(word for word, _ in dictionary))
    counted, fold = count_groups(texts, segmenter, tags), segmenter.model.fold
    number_of = {fold(word): number for number, word in enumerate(counted.words)}
    column_of = {name: place for place, name in enumerate(dict.fromkeys(c for _, c in dictionary))}
    belongs = np.zeros((len(counted.words), len(column_of) + 1), bool)
    belongs[:, -1] = True
    for word, category in dictionary:
        if fold(word) in number_of:
            belongs[number_of[fold(word)], column_of[category]] = True
    rows = [(*group, *(counts @ belongs[words]).tolist()) for group, words, counts in counted]
    return list(column_of), rows


def count_names(texts: Grouped, segmenter: Segmenter) -> Iterator[tuple[str | int, ...]]:
    """A group's values, a name in its commonest spelling, its label and its count."""
    found: defaultdict[Group, Counter[tuple[str, str]]] = defaultdict(Counter)
    written: Counter[str] = Counter()
    fold = segmenter.model.fold
    for group, text in texts:
        names = [
            name for line in split_lines(text) for name in segmenter.entities(line.rstrip("\r\n"))
        ]
        found[group].update((fold(name.text), name.label) for name in names)
        written.update(name.text for name in names)
    usual = {fold(name): name for name, _ in reversed(written.most_common())}
    for group, counts in found.items():
        for (name, label), times in counts.most_common():
            yield *group, usual[name], label, times
