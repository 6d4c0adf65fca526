"""A chain in the making: its lexicon, its groups of labels, and its weights."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmenter.counting.arrays import Integers
from segmenter.model.chains import MOST_LABELS, Chain
from segmenter.model.keyed import GROUP_BITS
from segmenter.passes.labelling import ITEM_FEATURES
from segmenter.training.perceptron import Perceptron

ITEM = np.dtype(
    [
        ("features", "<u4", ITEM_FEATURES),
        ("choices", "<u4"),
        ("start", "<i4"),
        ("end", "<i4"),
        ("feature_count", "u1"),
        ("label", "u1"),
        ("wanted", "u1"),
    ],
    align=True,
)
MOST_GROUPS = 1 << GROUP_BITS
# One update moves a weight by this much. Stored weights are on the same scale, so that a saved
# chain can learn on, and their means keep a fraction of a step.
STEP = 2
MARGIN = 40 * STEP
DROPOUT = 0.15

Items = NDArray[np.void]
Arrays = Mapping[str, Any]


def pack_choices(labels: int, groups: Iterable[Iterable[int]]) -> dict[str, NDArray[Any]]:
    choices = [number for label in range(labels) for number in (0, label)]
    starts = []
    for group in map(sorted, groups):
        starts.append(len(choices))
        choices += [len(group) - 1, *group]
    return {"choices": np.array(choices, np.uint8), "group_choices": np.array(starts, np.uint32)}


def unpack_groups(arrays: Arrays) -> list[frozenset[int]]:
    choices = arrays["choices"]
    return [frozenset(choices[at + 1 : at + 2 + choices[at]]) for at in arrays["group_choices"]]


def table_bits(items: int) -> int:
    """Enough weights that few features overlap."""
    return min(max((16 * items).bit_length(), 12), 24)


class ChainTrainer:
    """`lexicon` is the table of each word's group. It may start from a `base` chain's weights."""

    def __init__(
        self,
        labels: int,
        groups: Iterable[Iterable[int]],
        lexicon: Arrays,
        bits: int,
        base: Arrays | None = None,
    ) -> None:
        self._weights = np.zeros((1 << bits) + MOST_LABELS, np.int8)
        self._transitions = np.zeros((labels, labels), np.int16)
        if base:
            self._weights = np.frombuffer(base["weights"], np.int8).copy()
            old = np.frombuffer(base["transitions"], np.int16)
            size = round(len(old) ** 0.5)
            self._transitions[:size, :size] = old.reshape(size, size)
        self._arrays: dict[str, Any] = {
            **pack_choices(labels, groups),
            **lexicon,
            "weights": self._weights,
            "transitions": self._transitions.ravel(),
        }
        self.chain = Chain({name: memoryview(a) for name, a in self._arrays.items()}, labels)

    def fit(self, items: Items, starts: Integers, ends: Integers, epochs: int) -> Arrays:
        """The section's arrays, after learning the `wanted` labels of some sequences of items."""
        if not len(items):
            return self._arrays
        perceptron = Perceptron(
            self.chain, self._weights, self._transitions.ravel(), STEP, MARGIN, DROPOUT
        )
        for epoch in range(epochs):
            # RandomState's sequence is frozen, unlike that of NumPy's newer generators.
            order = np.random.RandomState(epoch).permutation(len(starts))
            perceptron.run(items.view(np.uint8), starts[order], ends[order])
        weights, transitions = perceptron.means()
        return self._arrays | {
            "weights": np.rint(weights).astype(np.int8),
            "transitions": np.rint(transitions).astype(np.int16),
        }
