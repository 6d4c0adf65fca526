"""Viterbi for a chain: the labels with the highest sum of feature and transition weights."""

import cython
from cython.cimports.libc.stdint import INT32_MIN, int8_t, int16_t, int32_t, uint8_t
from cython.cimports.segmenter.model.chains import (
    ALONE,
    BEGINS,
    ENDS,
    FIRST_NAME,
    GOES_ON,
    MOST_LABELS,
    NAME_PLACES,
    NO_NAME,
    Chain,
)
from cython.cimports.segmenter.passes.labelling import (
    MOST_ITEMS,
    Item,
    Ranks,
    Totals,
    has_choice,
)

IMPOSSIBLE = cython.declare(int32_t, -(1 << 21))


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
        if end > first and chain.traits:
            _search_names(chain, items + first, end - first, before, margin, end < count)
        elif end > first:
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
def _search_names(
    chain: Chain,
    items: cython.pointer[Item],
    count: int32_t,
    before: int32_t,
    margin: int32_t,
    must_close: cython.bint,
) -> cython.void:
    """Here the only states are outside a name, and inside one of each kind.

    A state is known by its first label: NO_NAME, or that of its kind. The chain's first row of
    transitions is a bonus for each kind.
    """
    scores = cython.declare(int16_t[MOST_LABELS])
    totals = cython.declare(int32_t[MOST_LABELS])
    best_labels = cython.declare(Ranks[MOST_ITEMS])  # by item and state
    bonuses, labels = chain.transitions, chain.labels
    for label in range(labels):
        totals[label] = IMPOSSIBLE
    totals[_state_after(before)] = 0
    for index in range(count):
        _score(chain, items + index, labels - 1, scores)
        scores[items[index].wanted] -= margin
        # The label rides in the low byte, so that one branch-free maximum finds both.
        outside = totals[NO_NAME]
        closed: int32_t = (outside + scores[NO_NAME]) * MOST_LABELS + NO_NAME
        for kind in range(FIRST_NAME, labels, 4):
            inside, start = totals[kind], outside + bonuses[kind]
            closed = max(
                closed,
                (start + scores[kind + ALONE]) * MOST_LABELS + kind + ALONE,
                (inside + scores[kind + ENDS]) * MOST_LABELS + kind + ENDS,
            )
            opened: int32_t = max(
                (start + scores[kind + BEGINS]) * MOST_LABELS + kind + BEGINS,
                (inside + scores[kind + GOES_ON]) * MOST_LABELS + kind + GOES_ON,
            )
            totals[kind], best_labels[index][kind] = opened >> 8, opened & 0xFF
        totals[NO_NAME], best_labels[index][NO_NAME] = closed >> 8, closed & 0xFF
    state: int32_t = NO_NAME
    for kind in range(FIRST_NAME, FIRST_NAME if must_close else labels, 4):
        state = kind if totals[kind] > totals[state] else state
    for index in range(count - 1, -1, -1):
        label = items[index].label = best_labels[index][state]
        place: int32_t = (label - FIRST_NAME) % NAME_PLACES
        state = label - place if label > NO_NAME and place >= GOES_ON else NO_NAME


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _state_after(label: int32_t) -> int32_t:
    place: int32_t = (label - FIRST_NAME) % NAME_PLACES
    return label - place if label > NO_NAME and place in (BEGINS, GOES_ON) else NO_NAME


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
        for feature in range(item.feature_count):
            weights: cython.pointer[cython.const[int8_t]] = (
                chain.weights + item.features[feature] + block
            )
            for lane in range(16):
                sums[lane] += weights[lane]
        for lane in range(16):
            scores[block + lane] = sums[lane]
