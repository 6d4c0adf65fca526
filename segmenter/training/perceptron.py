"""Fits a chain's weights: an averaged perceptron, whose right answers must win by a margin."""

import cython
import numpy as np
from cython.cimports.libc.stdint import (
    int8_t,
    int16_t,
    int32_t,
    int64_t,
    uint8_t,
    uint32_t,
    uint64_t,
)
from cython.cimports.segmenter.model.chains import EDGE_LABEL, Chain
from cython.cimports.segmenter.model.hashing import scramble
from cython.cimports.segmenter.passes.labelling import (
    MOST_ITEMS,
    Item,
    choose_labels,
    has_choice,
)

LARGEST_WEIGHT = cython.declare(int32_t, 127)
LARGEST_TRANSITION = cython.declare(int32_t, 4000)


@cython.final
@cython.cclass
class Perceptron:
    """Changes `weights` and `transitions` in place. They are the arrays that `chain` reads."""

    chain: Chain
    weights: int8_t[::1]
    transitions: int16_t[::1]
    step: int32_t
    margin: int32_t
    dropout: uint64_t  # out of 256
    draws: uint64_t
    # Each change is also added here, times the clock. That gives the mean weight over all time.
    clock: int64_t
    timed_weights: int64_t[::1]
    timed_transitions: int64_t[::1]

    def __init__(
        self, chain: Chain, weights, transitions, step: int32_t, margin: int32_t, dropout: float
    ):
        self.chain, self.weights, self.transitions = chain, weights, transitions
        self.step, self.margin, self.dropout = step, margin, round(256 * dropout)
        self.timed_weights = np.zeros(len(weights), np.int64)
        self.timed_transitions = np.zeros(len(transitions), np.int64)

    def run(self, storage: uint8_t[::1], starts: int64_t[::1], ends: int64_t[::1]):
        """One step for each sequence of items."""
        items = cython.cast(cython.pointer[Item], cython.address(storage[0]))
        with cython.nogil:
            for sequence in range(starts.shape[0]):
                before: int32_t = EDGE_LABEL
                first: int64_t = starts[sequence]
                while first < ends[sequence]:
                    count: int64_t = min(ends[sequence] - first, MOST_ITEMS)
                    before = self._learn(items + first, count, before)
                    first += count
                self.clock += 1

    def means(self) -> tuple:
        """Of the weights, and of the transitions."""
        clock = max(self.clock, 1)
        return (
            np.asarray(self.weights) - np.asarray(self.timed_weights) / clock,
            np.asarray(self.transitions) - np.asarray(self.timed_transitions) / clock,
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _learn(self, given: cython.pointer[Item], count: int32_t, before: int32_t) -> int32_t:
        """Returns the last label. Where none is wanted, the chain's own is taken for right."""
        items = cython.declare(Item[MOST_ITEMS])
        kept = cython.declare(uint32_t[MOST_ITEMS])
        for index in range(count):
            items[index] = given[index]
            kept[index] = (
                self._drop_features(items + index) if has_choice(self.chain, given + index) else 0
            )
        choose_labels(self.chain, items, count, before, self.margin)
        right = found = before
        for index in range(count):
            item = items + index
            is_open: cython.bint = item.wanted and has_choice(self.chain, item)
            wanted: int32_t = item.wanted if is_open else item.label
            if wanted != item.label:
                for feature in range(item.feature_count):
                    if kept[index] >> feature & 1:
                        self._move_weight(item.features[feature] + wanted, self.step)
                        self._move_weight(item.features[feature] + item.label, -self.step)
            if (wanted != item.label or right != found) and not self.chain.traits:
                self._move_transition(right * self.chain.labels + wanted, self.step)
                self._move_transition(found * self.chain.labels + item.label, -self.step)
            right, found = wanted, item.label
        return right

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _drop_features(self, item: cython.pointer[Item]) -> uint32_t:
        """Some land at random, as features never seen do. Returns a bit for each that stays."""
        kept: uint32_t = 0
        for feature in range(item.feature_count):
            self.draws += 1
            bits = scramble(self.draws)
            bits = scramble(bits ^ bits >> 29)
            if bits >> 56 < self.dropout:
                item.features[feature] = bits >> 24 & self.chain.feature_mask
            else:
                kept |= cython.cast(uint32_t, 1) << feature
        return kept

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _move_weight(self, place: int64_t, change: int32_t) -> cython.void:
        if -LARGEST_WEIGHT <= self.weights[place] + change <= LARGEST_WEIGHT:
            self.weights[place] += change
            self.timed_weights[place] += change * self.clock

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _move_transition(self, place: int64_t, change: int32_t) -> cython.void:
        if -LARGEST_TRANSITION <= self.transitions[place] + change <= LARGEST_TRANSITION:
            self.transitions[place] += change
            self.timed_transitions[place] += change * self.clock
