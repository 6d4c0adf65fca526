"""A document's numbers, such as its length or its hour: a Gaussian for each in each class."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.naive_bayes import GaussianNB

from segmenter.counting.arrays import Integers, Reals
from segmenter.errors import InputError

# Of a number's variance over all the classes.
LEAST_VARIANCE = 0.01
# Squares of larger numbers would overflow.
LARGEST = 1e50


def split_rows(documents: Any, columns: Sequence[str] = ()) -> tuple[list[str], Reals]:
    """The texts and the numbers of some documents, each a string or a row that starts with one.

    Of a DataFrame, `columns` chooses some by name.
    """
    if columns and hasattr(documents, "columns"):
        present = {str(name): name for name in documents.columns}
        if not present.keys() >= set(columns):
            raise InputError(f"The classifier needs the columns {columns}, not {list(present)}.")
        documents = documents[[present[name] for name in columns]]
    if isinstance(documents, str | bytes):
        raise TypeError("expected a list of documents; put a single one in a list")
    rows: Iterable[Any] = documents.to_numpy() if hasattr(documents, "columns") else documents
    texts, numbers = [], []
    for place, row in enumerate(rows):
        is_row = isinstance(row, Iterable) and not isinstance(row, str | bytes)
        text, *rest = row if is_row else [row]
        if not isinstance(text, str):
            raise TypeError(f"document {place} has {text!r:.30} where its text should be")
        texts.append(text)
        numbers.append(rest)
    try:
        table = np.asarray_chkfinite(numbers, np.float64).reshape(len(texts), -1 if texts else 0)
    except (ValueError, TypeError):
        raise InputError(
            "A document is its uncut text, or a row of that and the same attributes as every other "
            "document, each a finite number."
        ) from None
    return texts, table.clip(-LARGEST, LARGEST)


@dataclass(frozen=True)
class Gaussians:
    """By class and attribute."""

    means: Reals
    variances: Reals

    @classmethod
    def of(cls, numbers: Reals, labels: Integers) -> "Gaussians":
        if not numbers.size:
            return cls(*np.zeros((2, labels.max() + 1, 0)))
        learned = GaussianNB(var_smoothing=0).fit(numbers, labels)
        least = list(map(_least_variance, numbers.T))
        return cls(learned.theta_, np.maximum(learned.var_, least))

    def __call__(self, numbers: Reals) -> Reals:
        """log P(numbers | class), a row for each document."""
        if len(numbers) and numbers.shape[1] != self.means.shape[1]:
            raise InputError(
                f"The classifier takes {self.means.shape[1]} attributes after each text, "
                f"not {numbers.shape[1]}."
            )
        total = np.zeros((len(numbers), len(self.means)))
        for values, means, variances in zip(
            numbers.T, self.means.T, self.variances.T, strict=False
        ):
            if np.isfinite(variances).all():
                squares = (values[:, None] - means) ** 2 / variances
                total -= (squares + np.log(2 * np.pi * variances)) / 2
        return total


def _least_variance(values: Reals) -> float:
    """A floor, or a number that never varied in a class would rule that class out.

    A number is known only to its step, such as 1 for a flag, and rounding has a variance of a
    twelfth of the step's square. One on which all the documents agree tells nothing.
    """
    step = np.diff(np.unique(values)).min(initial=np.inf)
    return float(max(step**2 / 12, LEAST_VARIANCE * values.var()))
