"""Counts for each group of texts: of words, of a dictionary's categories, and of names."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np

from segmenter.counting.arrays import Integers
from segmenter.files.text import split_lines
from segmenter.parallel.frequencies import ThreadCounters
from segmenter.rules.stop_words import NO_WORDS, stop_table
from segmenter.rules.user_words import Words
from segmenter.segmenting import Segmenter, knowing, outputs_of

Group = tuple[str, ...]
Grouped = Iterable[tuple[Group, str]]

# A group and a word are one number, with this many bits for the word.
WORD_BITS = 32
WORD_MASK = (1 << WORD_BITS) - 1
# Counted words wait until there are this many, and twice as many as there are pairs so far.
FEWEST_WAITING = 1 << 22


class PairCounts:
    """Sorted, distinct pairs with their counts, in memory that grows only with those."""

    def __init__(self) -> None:
        self._pairs = self._counts = np.zeros(0, np.int64)
        self._waiting = bytearray()

    def add(self, pairs: bytes) -> None:
        self._waiting += pairs
        if len(self._waiting) // 8 > max(FEWEST_WAITING, 2 * len(self._pairs)):
            self.totals()

    def totals(self) -> tuple[Integers, Integers]:
        new = np.unique(np.frombuffer(self._waiting, np.int64), return_counts=True)
        self._pairs, self._counts = _summed([(self._pairs, self._counts), new])
        self._waiting = bytearray()
        return self._pairs, self._counts


def _summed(parts: list[tuple[Integers, Integers]]) -> tuple[Integers, Integers]:
    pairs, counts = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(pairs)
    pairs = pairs[order]
    firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
    return pairs[firsts], np.add.reduceat(counts[order], firsts)


@dataclass(frozen=True)
class GroupCounts:
    """The groups are in the order in which they came, and the words in order of total count."""

    groups: list[Group]
    words: list[str]
    pairs: Integers
    counts: Integers

    def __iter__(self) -> Iterator[tuple[Group, Integers, Integers]]:
        """Each group, with its words' numbers and their counts, the commonest first."""
        starts = np.searchsorted(self.pairs, np.arange(len(self.groups) + 1) << WORD_BITS).tolist()
        for group, (start, end) in zip(self.groups, pairwise(starts), strict=True):
            order = start + np.argsort(-self.counts[start:end], kind="stable")
            yield group, self.pairs[order] & WORD_MASK, self.counts[order]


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
    spellings, totals = counters.spellings(
        stop_table(segmenter.model, stop_words), keep_punctuation
    )
    words = [word for word in totals if len(word) >= min_length]
    number_of = {word: number for number, word in enumerate(words)}
    parts = []
    for counter, tally in zip(counters.counters, tallies, strict=True):
        # From this counter's numbers to the common ones. A word that is dropped has -1.
        own = {n: number_of.get(spellings.get(w, ""), -1) for w, (_, n) in counter.counts().items()}
        common = np.full(max(own, default=0) + 1, -1, np.int32)
        common[list(own)] = list(own.values())
        pairs, counts = tally.totals()
        numbers = common[pairs & WORD_MASK]
        parts.append(((pairs & ~WORD_MASK | numbers)[numbers >= 0], counts[numbers >= 0]))
    return GroupCounts(list(group_numbers), words, *_summed(parts))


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
