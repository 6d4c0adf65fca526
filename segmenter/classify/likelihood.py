"""The form that every method's log P(words | class) takes: a sum of weights.

So the methods differ only in how they learn. They predict, give reasons and are saved alike.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from segmenter.classify.streams import Documents, both_present
from segmenter.counting.arrays import Integers, Reals, totals
from segmenter.counting.counts import ID_BITS, ID_MASK


@dataclass(frozen=True)
class Likelihood:
    """Each table has a column for each class."""

    # If so, a word counts once and a pair where both its words are present. If not, each occurrence
    # counts, and a pair's words must be neighbours.
    by_presence: bool
    # By word id. Every document has the boundary once, so its row is the constant term.
    words: Reals
    pair_keys: Integers
    pairs: csr_array

    @classmethod
    def of_words(cls, words: Reals, *, by_presence: bool) -> "Likelihood":
        return cls(by_presence, words, np.zeros(0, np.int64), csr_array((0, words.shape[1])))

    def __call__(self, documents: Documents) -> Reals:
        """A row for each document."""
        words, pairs = self._features(documents)
        return np.asarray(words @ self.words + (pairs @ self.pairs).toarray(), np.float64)

    def by_word(self, document: Documents, contrast: Reals) -> dict[int, float]:
        """What each word of one document adds to a weighted sum of the classes' likelihoods.

        The words of a pair share its weight.
        """
        words, pairs = self._features(document)
        halves = pairs.data * (self.pairs[pairs.indices] @ contrast) / 2
        weights = words.data * (self.words[words.indices] @ contrast)
        keys = self.pair_keys[pairs.indices][pairs.data != 0]
        for side in (keys >> ID_BITS, keys & ID_MASK):
            places = np.searchsorted(words.indices, side)
            weights += totals(places, halves[pairs.data != 0], len(weights))
        return dict(zip(words.indices.tolist(), weights.tolist(), strict=True))

    def _features(self, documents: Documents) -> tuple[csr_array, csr_array]:
        words = documents.presence() if self.by_presence else documents.counts()
        if not len(self.pair_keys):
            return words, csr_array((words.shape[0], 0))
        if not self.by_presence:
            return words, documents.neighbours(self.pair_keys)
        first, second = self.pair_keys >> ID_BITS, self.pair_keys & ID_MASK
        return words, both_present(words, first, second)
