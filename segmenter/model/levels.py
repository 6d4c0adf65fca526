"""A model's n-grams read back out of its hash tables, whose keys are exact."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmenter.model.hashing import EMPTY
from segmenter.model.layout import COST_BITS, COST_SCALE, WORD_BITS
from segmenter.model.sections import MODEL_FILE


class Level(NamedTuple):
    """The n-grams of one length, a row each. Unigrams are in order of word id."""

    words: NDArray[np.int64]
    histories: NDArray[np.int64]  # rows of the level below
    probabilities: NDArray[np.float64]
    backoffs: NDArray[np.float64]


def from_costs(costs: memoryview | NDArray[np.integer]) -> NDArray[np.float64]:
    return np.exp(np.asarray(costs, np.float64) / -COST_SCALE)


def read_levels(arrays: Mapping[str, memoryview], source: str) -> list[Level]:
    probabilities, backoffs = from_costs(arrays["unigrams"]).reshape(-1, 2).T
    ids = np.arange(len(probabilities))
    levels = [Level(ids[:, None], np.zeros_like(ids), probabilities, backoffs)]
    # A bigram's context is a word id, and a trigram's is the slot of a bigram.
    contexts = ids
    for name in ("bigram", "trigram")[: 1 + ("trigrams" in arrays)]:
        table = np.asarray(arrays[f"{name}s"])
        slots = np.flatnonzero(table != EMPTY)
        context, word = np.divmod((table[slots] >> COST_BITS).astype(np.int64), 1 << WORD_BITS)
        if not (np.isin(context, contexts).all() and (word < len(ids)).all()):
            raise MODEL_FILE.corrupt(source, f"a {name} names a word that is not there")
        histories = np.asarray(np.searchsorted(contexts, context), np.int64)
        stored = arrays.get(f"{name}_backoffs")
        levels.append(
            Level(
                np.column_stack([levels[-1].words[histories], word]),
                histories,
                from_costs(table[slots].astype(np.uint16)),
                from_costs(stored)[slots] if stored else np.ones(len(slots)),
            )
        )
        contexts = slots
    return levels
