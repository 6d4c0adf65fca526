"""Array types and conversions that the training stages share."""

import numpy as np
from numpy.typing import NDArray

from segmenter.model.layout import COST_SCALE

Integers = NDArray[np.int64]
Reals = NDArray[np.float64]
Flags = NDArray[np.bool_]

LARGEST_COST = 0xFFFF


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def to_costs(probabilities: Reals) -> NDArray[np.uint16]:
    costs = -COST_SCALE * np.log(np.maximum(probabilities, 1e-300))
    return np.asarray(np.rint(costs).clip(0, LARGEST_COST), np.uint16)


def totals(groups: NDArray[np.integer], values: NDArray[np.number], size: int = 0) -> Reals:
    """The sum of the values in each group."""
    return np.bincount(groups, values.astype(np.float64, copy=False), size).astype(np.float64)


def look_up(keys: Integers, wanted: Integers) -> tuple[Integers, Flags]:
    """Where each wanted key is among some sorted keys, and whether it is there at all."""
    if not len(keys):
        return np.zeros(len(wanted), np.int64), np.zeros(len(wanted), bool)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return places, keys[places] == wanted
