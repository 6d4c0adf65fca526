"""A corpus held as word numbers, four bytes a word, and the lexicons beside it."""

import math
import os
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

from segmenter.errors import InputError
from segmenter.files.corpus import HAN, LONGEST_WORD
from segmenter.files.word_lists import read_entries
from segmenter.model import StrPath
from segmenter.model.layout import BOUNDARY_WORD
from segmenter.training.arrays import Integers, Reals
from segmenter.training.words import MOST_WORDS, too_many_words

Lexicon = StrPath | Mapping[str, float] | Iterable[StrPath]

# A stretch that no convention takes for one word: a long one, or one that holds a clause's end.
UNSEGMENTED = re.compile("[\u3400-\u9fff]{8}|[\u3400-\u9fff][，。！？；,]")


@dataclass(frozen=True)
class WordStream:
    words: list[str]
    # `words[i]` is i + 1. Zero is the boundary around every sentence.
    numbers: NDArray[np.int32]
    sentences: int

    @classmethod
    def of(cls, sentences: Iterable[list[str]]) -> "WordStream":
        number_of: defaultdict[str, int] = defaultdict(count(1).__next__)
        numbers = array("i", [BOUNDARY_WORD])
        total = 0
        for words in sentences:
            numbers.extend(map(number_of.__getitem__, words))
            numbers.append(BOUNDARY_WORD)
            total += 1
            if len(number_of) > MOST_WORDS:
                raise too_many_words()
        return cls(list(number_of), np.frombuffer(numbers, np.int32), total)

    @property
    def length(self) -> int:
        return len(self.numbers) - self.sentences - 1

    def __iter__(self) -> Iterator[list[str]]:
        """The sentences."""
        for start, end in pairwise(np.flatnonzero(self.numbers == BOUNDARY_WORD).tolist()):
            yield [self.words[number - 1] for number in self.numbers[start + 1 : end].tolist()]

    def counts(self) -> Reals:
        return np.bincount(self.numbers)[1:].astype(np.float64)

    def renumbered(self, ids: Integers) -> NDArray[np.int32]:
        """The stream with `ids[i]` for `words[i]`."""
        return np.concatenate([[BOUNDARY_WORD], ids]).astype(np.int32)[self.numbers]

    def require_segmented(self) -> None:
        if not self.sentences:
            raise InputError("The corpus is empty. It needs sentences with spaces between words.")
        sizes = self.counts() * [len(word) * bool(HAN.search(word)) for word in self.words]
        unsegmented = sizes[[bool(UNSEGMENTED.search(word)) for word in self.words]]
        if self.length == self.sentences or 2 * unsegmented.sum() > sizes.sum():
            raise InputError(
                f"The corpus is not segmented: it has {max(self.words, key=len)[:30]!r} as one "
                "word. Put a space between words, as in 南京市 长江大桥."
            )


def read_lexicon(lexicon: Lexicon, encoding: str | None) -> dict[str, float]:
    """Each word's count, which is one where none is given. A lone string is a path."""
    entries: list[tuple[str, float]] = []
    if isinstance(lexicon, Mapping):
        entries += lexicon.items()
    elif isinstance(lexicon, str | os.PathLike):
        entries += read_entries(lexicon, encoding=encoding)
    else:
        for item in lexicon:
            entries += (
                [(item, 1)] if isinstance(item, str) else read_entries(item, encoding=encoding)
            )
    counts: defaultdict[str, float] = defaultdict(float)
    for entry, times in entries:
        if not (0 <= times < math.inf and len(entry) <= LONGEST_WORD):
            raise InputError(
                f"The lexicon has {entry[:30]!r} with the count {times}. A count must be zero or "
                f"more, and a word at most {LONGEST_WORD:,} characters long."
            )
        # No word of a model holds whitespace.
        for word in entry.split() if times else ():
            counts[word] += times
    return counts
