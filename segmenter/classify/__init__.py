"""Bayes text classification on segmented words. It needs the `classify` extra."""

from importlib.util import find_spec

if not find_spec("sklearn"):
    raise ImportError(
        'Classification needs scikit-learn. In a clone, run `pip install ".[classify]"`.',
        name="sklearn",
    )

from segmenter.classify.estimator import Reason, TextClassifier

__all__ = ["Reason", "TextClassifier"]
