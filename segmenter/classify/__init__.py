"""Bayes text classification on segmented words. It needs the `classify` extra."""

from segmenter.errors import missing_extra

with missing_extra("Classification", "classify"):
    import sklearn  # noqa: F401

from segmenter.classify.estimator import Reason, TextClassifier

__all__ = ["Reason", "TextClassifier"]
