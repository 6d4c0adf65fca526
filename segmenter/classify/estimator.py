"""`TextClassifier`: the class h with the largest P(h)·P(D|h)."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d

from segmenter.classify import saving
from segmenter.classify.attributes import Gaussians, split_rows
from segmenter.classify.bigrams import chain
from segmenter.classify.likelihood import Likelihood
from segmenter.classify.naive import bernoulli, multinomial
from segmenter.classify.streams import Documents, word_key
from segmenter.classify.trees import spode, tan
from segmenter.counting.arrays import Integers, Reals
from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.saved import self_contained
from segmenter.segmenting import Segmenter, or_default

MOST_CLASSES = 1000
MOST_TREE_WORDS = 5000
# So that odds of exactly the threshold win, however they round.
ROUNDING = 1e-9


class Reason(NamedTuple):
    """The weight is in nats, for the answer and against the best other class."""

    word: str
    weight: float


class TextClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A scikit-learn classifier of documents: strings, or rows of a string and some numbers.

    `method` is "chain", "multinomial", "bernoulli", "spode" or "tan"; the last two look at the
    `max_words` most informative words. A class wins only where it is `threshold` times as likely
    as the next, and otherwise the answer is `default`.
    """

    def __init__(
        self,
        method: str = "chain",
        segmenter: Segmenter | None = None,
        threshold: float = 1.0,
        *,
        default: Any = None,
        max_words: int = 2000,
    ) -> None:
        self.method = method
        self.segmenter = segmenter
        self.threshold = threshold
        self.default = default
        self.max_words = max_words

    def fit(self, X: Any, y: Any) -> Self:
        learn = self._learner()
        self._check_threshold()
        texts, numbers = split_rows(X)
        classes, labels = _number_labels(y, len(texts))
        segmenter, ids = or_default(self.segmenter), dict[str, int]()
        documents = Documents.of(texts, segmenter, ids, learn=True)
        if not ids:
            raise InputError("The documents have no words.")
        self.likelihood_ = learn(documents, labels)
        self.gaussians_ = Gaussians.of(numbers, labels)
        self.class_log_prior_ = np.log(np.bincount(labels) / len(labels))
        self.classes_, self.segmenter_, self.word_ids_ = classes, segmenter, ids
        self.columns_ = list(map(str, getattr(X, "columns", [])))
        return self

    def predict_log_proba(self, X: Any) -> Reals:
        check_is_fitted(self)
        texts, numbers = split_rows(X, self.columns_)
        documents = Documents.of(texts, self.segmenter_, self.word_ids_)
        joint = self.class_log_prior_ + self.likelihood_(documents) + self.gaussians_(numbers)
        return np.asarray(log_softmax(joint, axis=1), np.float64)

    def predict_proba(self, X: Any) -> Reals:
        """P(class | document), in the order of `classes_`."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: Any) -> NDArray[Any]:
        return self.decide(self.predict_proba(X))

    def decide(self, chances: Reals) -> NDArray[Any]:
        """The answers for a result of `predict_proba`."""
        self._check_threshold()
        choices = chances.argmax(axis=1)
        if self.threshold == 1:
            return np.asarray(self.classes_[choices])
        second, best = np.sort(chances, axis=1)[:, -2:].T
        answers = [*self.classes_.tolist(), self.default]
        # NumPy would turn numbers into strings to match a string beside them.
        is_mixed = isinstance(answers[0], str) != isinstance(self.default, str)
        choices[best < second * self.threshold * (1 - ROUNDING)] = -1
        return np.asarray(np.array(answers, object if is_mixed else None)[choices])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of right answers. scikit-learn's own refuses a default of another type."""
        right = [a == b for a, b in zip(self.predict(X).tolist(), _as_labels(y), strict=True)]
        return float(np.average(right, weights=sample_weight))

    def reasons(self, document: Any, top: int | None = 5) -> list[Reason]:
        """The words that weighed most, for or against, in the answer for one document."""
        log_proba = self.predict_log_proba([document])
        (answer,) = self.decide(np.exp(log_proba)).tolist()
        ranked = np.argsort(-log_proba[0], kind="stable").tolist()
        winner, rival, *_ = sorted(ranked, key=lambda label: self.classes_[label] != answer)
        contrast = np.zeros(len(ranked))
        contrast[[winner, rival]] = 1, -1
        texts, _ = split_rows([document])
        segmenter, ids = self.segmenter_, self.word_ids_
        weights = self.likelihood_.by_word(Documents.of(texts, segmenter, ids), contrast)
        found = [
            Reason(word, weight)
            for word in segmenter(texts[0])
            if (weight := weights.pop(ids.get(word_key(segmenter, word), -1), 0))
        ]
        return sorted(found, key=lambda reason: -abs(reason.weight))[:top]

    def save(self, path: StrPath) -> None:
        """Write a versioned file that holds no pickle, and has the segmenter in it."""
        check_is_fitted(self)
        self._check_threshold()
        saving.save(self, path)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """A bad file raises `ModelError`."""
        classifier = cls()
        saving.load_into(classifier, path)
        return classifier

    def _learner(self) -> Callable[[Documents, Integers], Likelihood]:
        if not 1 <= self.max_words <= MOST_TREE_WORDS:
            raise ValueError(f"max_words must be from 1 to {MOST_TREE_WORDS}, not {self.max_words}")
        learners: dict[str, Callable[[Documents, Integers], Likelihood]] = {
            "chain": chain,
            "multinomial": multinomial,
            "bernoulli": bernoulli,
            "spode": partial(spode, max_words=self.max_words),
            "tan": partial(tan, max_words=self.max_words),
        }
        if self.method not in learners:
            raise ValueError(f"method must be one of {', '.join(learners)}, not {self.method!r}")
        return learners[self.method]

    def _check_threshold(self) -> None:
        if not 1 <= self.threshold < np.inf:
            raise InputError(f"The threshold is a ratio of 1 or more, not {self.threshold}.")
        if self.threshold > 1 and self.default is None:
            raise InputError("A threshold needs a default: the answer to give on a close call.")

    def __getstate__(self) -> dict[str, Any]:
        """Its words are those of its model, so a pickle holds even the bundled one."""
        state: dict[str, Any] = dict(super().__getstate__())
        if segmenter := state.get("segmenter_"):
            state["segmenter_"] = self_contained(segmenter)
        return state

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _as_labels(y: Any) -> list[Any]:
    """They may be a table's one column."""
    is_table = len(getattr(y, "shape", ())) == 2
    return list(column_or_1d(np.asarray(y)) if is_table else y)


def _number_labels(y: Any, documents: int) -> tuple[NDArray[Any], Integers]:
    """The classes in order, and each document's place among them."""
    given = _as_labels(y)
    if not documents or len(given) != documents:
        raise InputError(
            f"There are {documents} documents and {len(given)} labels. Give some of each, in pairs."
        )
    for place, label in enumerate(given):
        missing = [""] if isinstance(label, str) else ["None", "nan", "<NA>"]
        if str(label).strip() in missing:
            raise InputError(f"Document {place} has no label. Label it or leave it out.")
    check_classification_targets(given := column_or_1d(given))
    classes, labels = np.unique(given, return_inverse=True)
    if len(classes) == 1:
        raise InputError(
            f"Every document has the label {str(classes[0])!r}. Give two classes or more."
        )
    if len(classes) > MOST_CLASSES:
        raise InputError(
            f"There are {len(classes):,} different labels; the limit is {MOST_CLASSES:,}. "
            "Check that they are classes, not texts or ids."
        )
    return classes, labels
