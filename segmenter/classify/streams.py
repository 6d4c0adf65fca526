"""Texts as streams of word ids, and the matrices that the methods read from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from segmenter.counting.arrays import Flags, Integers, look_up
from segmenter.counting.counts import Ngrams
from segmenter.counting.stream import WordStream
from segmenter.first_use import cached_property
from segmenter.model.layout import BOUNDARY_WORD, FIRST_WORD, UNKNOWN_WORD
from segmenter.segmenting import Segmenter

NO_WORD = -1


def word_key(segmenter: Segmenter, word: str) -> str:
    """What a word has in common with itself in another script, width or letter case."""
    return segmenter.model.fold(normalize("NFC", word)).upper()


def both_present(presence: csr_array, parents: Integers, children: Integers) -> csr_array:
    """A column for each pair. Parents are looked up, not copied: one may have many children."""
    found = presence[:, children]
    if found.nnz:
        rows = np.repeat(np.arange(found.shape[0]), np.diff(found.indptr))
        found.data *= presence[rows, parents[found.indices]]
    return found


@dataclass(frozen=True)
class Documents:
    # A boundary, then each document's word ids and another boundary.
    stream: NDArray[np.int32]
    # The number of ids, with those of the boundary and the unknown word.
    width: int

    @classmethod
    def of(
        cls, texts: Iterable[str], segmenter: Segmenter, ids: dict[str, int], *, learn: bool = False
    ) -> "Documents":
        """`ids` numbers the words' keys. With `learn`, it gains those that it lacks."""
        text = WordStream.of(map(segmenter.segment, texts))

        def id_of(word: str) -> int:
            if word.isspace():
                return NO_WORD
            if learn:
                return ids.setdefault(word_key(segmenter, word), FIRST_WORD + len(ids))
            return ids.get(word_key(segmenter, word), UNKNOWN_WORD)

        stream = np.array([BOUNDARY_WORD, *map(id_of, text.words)], np.int32)[text.numbers]
        return cls(stream[stream != NO_WORD], FIRST_WORD + len(ids))

    @cached_property
    def _ends(self) -> Integers:
        return np.flatnonzero(self.stream == BOUNDARY_WORD)

    def where(self, chosen: Flags) -> "Documents":
        stays = np.append(True, np.repeat(chosen, np.diff(self._ends)))
        return Documents(self.stream[stays], self.width)

    def counts(self) -> csr_array:
        """A row for each document and a column for each id. The boundary counts once."""
        return self._matrix(self.stream[1:], np.ones(len(self.stream) - 1), self.width)

    def presence(self) -> csr_array:
        return self.counts().sign()

    def neighbours(self, pairs: Integers) -> csr_array:
        """How often each pair's words stand side by side. The pairs are in order."""
        keys = Ngrams.keys_of(np.column_stack([self.stream[:-1], self.stream[1:]]))
        places, found = look_up(pairs, keys)
        return self._matrix(places, found.astype(float), len(pairs))

    def _matrix(
        self, columns: NDArray[np.integer], values: NDArray[np.float64], width: int
    ) -> csr_array:
        shape = (len(self._ends) - 1, width)
        matrix = csr_array((values, columns, self._ends), shape, copy=True)
        matrix.sum_duplicates()
        return matrix
