"""Naive Bayes, with Laplace smoothing: given the class, no word depends on another."""

import numpy as np
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from segmenter.classify.likelihood import Likelihood
from segmenter.classify.streams import Documents
from segmenter.counting.arrays import Integers, Reals
from segmenter.model.layout import BOUNDARY_WORD, FIRST_WORD


def multinomial(documents: Documents, labels: Integers) -> Likelihood:
    learned = MultinomialNB().fit(documents.counts()[:, FIRST_WORD:], labels)
    return Likelihood.of_words(_by_id(learned.feature_log_prob_), by_presence=False)


def bernoulli(documents: Documents, labels: Integers) -> Likelihood:
    present = BernoulliNB().fit(documents.counts()[:, FIRST_WORD:], labels).feature_log_prob_
    absent = np.log1p(-np.exp(present))
    words = _by_id(present - absent)
    words[BOUNDARY_WORD] = absent.sum(axis=1)
    return Likelihood.of_words(words, by_presence=True)


def _by_id(by_class: Reals) -> Reals:
    """A word that training never saw weighs nothing."""
    return np.ascontiguousarray(np.pad(by_class.T, [(FIRST_WORD, 0), (0, 0)]))
