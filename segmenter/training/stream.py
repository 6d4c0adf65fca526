"""A corpus held as word numbers, four bytes a word, and the lexicons beside it."""

import math
import os
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

from segmenter.errors import InputError
from segmenter.files.corpus import LONGEST_WORD
from segmenter.files.word_lists import read_entries
from segmenter.model import StrPath
from segmenter.model.layout import BOUNDARY_WORD
from segmenter.training.words import MOST_WORDS, too_many_words

Lexicon = StrPath | Mapping[str, float] | Iterable[StrPath]


@dataclass(frozen=True)
class WordStream:
    words: list[str]
    # `words[i]` is i + 1. Zero is the boundary around every sentence.
    numbers: NDArray[np.int32]

    @classmethod
    def of(cls, sentences: Iterable[list[str]]) -> "WordStream":
        number_of: defaultdict[str, int] = defaultdict(count(1).__next__)
        numbers = array("i", [BOUNDARY_WORD])
        for words in sentences:
            numbers.extend(map(number_of.__getitem__, words))
            numbers.append(BOUNDARY_WORD)
            if len(number_of) > MOST_WORDS:
                raise too_many_words()
        return cls(list(number_of), np.frombuffer(numbers, np.int32))

    def __iter__(self) -> Iterator[list[str]]:
        """The sentences."""
        for start, end in pairwise(np.flatnonzero(self.numbers == BOUNDARY_WORD).tolist()):
            yield [self.words[number - 1] for number in self.numbers[start + 1 : end].tolist()]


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
