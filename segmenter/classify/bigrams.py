"""Each word depends on the word before it: a Kneser-Ney bigram model for each class."""

import numpy as np
from scipy.sparse import csr_array

from segmenter.classify.likelihood import Likelihood
from segmenter.classify.streams import Documents
from segmenter.counting.arrays import Integers, Reals, totals
from segmenter.counting.counts import Ngrams, count_ngrams
from segmenter.counting.smoothing import kneser_ney
from segmenter.model.layout import UNKNOWN_WORD

NO_LEXICON = Ngrams(1, np.zeros(0, np.int64), np.zeros(0))


def chain(documents: Documents, labels: Integers) -> Likelihood:
    models = [_bigram_model(documents.where(labels == label)) for label in np.unique(labels)]
    words, pairs = zip(*models, strict=True)
    keys, rows = np.unique(np.concatenate([seen.keys for seen in pairs]), return_inverse=True)
    columns = np.repeat(np.arange(len(pairs)), list(map(len, pairs)))
    weights = np.concatenate([seen.values for seen in pairs])
    return Likelihood(False, np.column_stack(words), keys, csr_array((weights, (rows, columns))))


def _bigram_model(documents: Documents) -> tuple[Reals, Ngrams]:
    """P(w | v) = leftover(v) · P(w) · gain(v, w), where only a pair that was seen has a gain.

    So a word weighs log P(w) + log leftover(w), and a pair log gain(v, w).
    """
    width = documents.width
    unigrams, bigrams = kneser_ney(count_ngrams(documents.stream, 2), NO_LEXICON)
    # What the class's own words leave is shared by the words of all the classes.
    alone = totals(unigrams.keys, unigrams.values, width) + (1 - unigrams.values.sum()) / width
    leftover = 1 - totals(bigrams.histories, bigrams.values, width)
    words = np.log(alone * leftover)
    words[UNKNOWN_WORD] = 0
    backed_off = leftover[bigrams.histories] * alone[bigrams.suffixes]
    return words, bigrams.having(np.log1p(bigrams.values / backed_off))
