"""A corpus held as word numbers, four bytes a word."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

from segmenter.errors import InputError
from segmenter.model.layout import BOUNDARY_WORD

MOST_WORDS = 2_000_000


def too_many_words() -> InputError:
    return InputError(
        f"The vocabulary is over the limit of {MOST_WORDS:,} distinct words. "
        "Check that the corpus is segmented, or train on a sample of it."
    )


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
