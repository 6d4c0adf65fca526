"""Viterbi for a chain: the labels with the highest sum of feature and transition weights."""

import cython
from cython.cimports.libc.stdint import INT32_MIN, int8_t, int16_t, int32_t, uint8_t
from cython.cimports.segmenter.model.chains import MOST_LABELS, Chain
from cython.cimports.segmenter.passes.labelling import (
    ITEM_FEATURES,
    MOST_ITEMS,
    Item,
    Ranks,
    Totals,
    has_choice,
)


def choose_labels(
    chain: Chain, items: cython.pointer[Item], count: int32_t, before: int32_t, margin: int32_t
) -> cython.void:
    """Label up to MOST_ITEMS items, after the label `before`.

    Training takes a `margin` from the score of each wanted label, so that it must win clearly.
    """
    first: int32_t = 0
    while first < count:
        # Every path goes through an item that has no choice, so a search can end there.
        end = first
        while end < count and has_choice(chain, items + end):
            end += 1
        if end > first:
            _search(chain, items + first, min(end + 1, count) - first, before, margin)
        if end < count:
            before = items[end].label = chain.choices[items[end].choices + 1]
        first = end + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _search(
    chain: Chain, items: cython.pointer[Item], count: int32_t, before: int32_t, margin: int32_t
) -> cython.void:
    scores = cython.declare(int16_t[MOST_LABELS])
    # By the rank of an item's label among its choices: the best total, and the rank before it.
    totals = cython.declare(Totals[2])
    came_from = cython.declare(Ranks[MOST_ITEMS])
    earlier: cython.pointer[cython.const[uint8_t]] = chain.choices + 2 * before
    totals[1][0] = 0
    for index in range(count):
        choices: cython.pointer[cython.const[uint8_t]] = chain.choices + items[index].choices
        old: cython.pointer[int32_t] = totals[~index & 1]
        new: cython.pointer[int32_t] = totals[index & 1]
        scores[choices[1]] = 0
        if choices[0]:
            _score(chain, items + index, choices[choices[0] + 1], scores)
            scores[items[index].wanted] -= margin
        for rank in range(choices[0] + 1):
            label = choices[rank + 1]
            best: int32_t = INT32_MIN
            for source in range(earlier[0] + 1):
                total: int32_t = (
                    old[source] + chain.transitions[earlier[source + 1] * chain.labels + label]
                )
                # The rank rides in the low byte, so that one branch-free maximum finds both.
                best = max(best, total * MOST_LABELS + source)
            new[rank], came_from[index][rank] = (best >> 8) + scores[label], best & 0xFF
        earlier = choices
    chosen: int32_t = 0
    for rank in range(earlier[0] + 1):
        chosen = rank if totals[~count & 1][rank] > totals[~count & 1][chosen] else chosen
    for index in range(count - 1, -1, -1):
        items[index].label = chain.choices[items[index].choices + 1 + chosen]
        chosen = came_from[index][chosen]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _score(
    chain: Chain, item: cython.pointer[Item], last_label: int32_t, scores: cython.pointer[int16_t]
) -> cython.void:
    """For the labels up to the last, sixteen at a time, which the compiler does with vectors."""
    sums = cython.declare(int16_t[16])
    for block in range(0, last_label + 1, 16):
        for lane in range(16):
            sums[lane] = 0
        for feature in range(ITEM_FEATURES):
            weights: cython.pointer[cython.const[int8_t]] = (
                chain.weights + item.features[feature] + block
            )
            for lane in range(16):
                sums[lane] += weights[lane]
        for lane in range(16):
            scores[block + lane] = sums[lane]
