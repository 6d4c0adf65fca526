"""Fits the evidence weights: AdaGrad on the likelihood of a logistic chain over the gaps."""

import cython
import numpy as np
from cython.cimports.libc.math import expf, sqrtf
from cython.cimports.libc.stdint import int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from cython.cimports.segmenter.model.hashing import Index, open_index, prefetch, scramble, slot_of
from cython.cimports.segmenter.model.layout import BOUNDARY, FEATURES, LANES, SHAPE_ROWS, SHAPES
from cython.cimports.segmenter.model.tables import pair_key, repeats_of, shape_row

ABSENT = cython.declare(int32_t, -1)
LARGEST_SCORE = cython.declare(cython.float, 20)
CERTAIN = cython.declare(cython.double, 1e30)
NEGLIGIBLE = cython.declare(cython.float, 1e-3)


@cython.final
@cython.cclass
class Descent:
    """Updates `table` in place.

    Its rows are the codes, then the shape rows, then the pair slots. A row holds LANES weights,
    then the sums of their squared gradients.
    """

    table: cython.float[:, ::1]
    rates: cython.float[:, ::1]
    dropout: cython.const[cython.double][::1]
    shapes: cython.const[uint8_t][::1]
    pair_keys: cython.const[uint32_t][::1]
    pair_pilots: cython.const[uint16_t][::1]
    pair_index: Index
    draws: uint64_t

    rows: int32_t[:, ::1]
    scores: cython.float[::1]  # (cut, alone) by gap; after `_differentiate`, their gradients
    leads: cython.double[::1]

    def __init__(self, table, dropout, shapes, pair_keys, pair_pilots):
        self.table, self.dropout, self.shapes = table, dropout, shapes
        self.pair_keys, self.pair_pilots = pair_keys, pair_pilots
        self.pair_index = open_index(pair_pilots, len(pair_keys))

    def run(
        self,
        codes: cython.const[uint16_t][::1],
        cuts: cython.const[uint8_t][::1],
        starts: cython.const[int64_t][::1],
        lengths: cython.const[int64_t][::1],
        rates: cython.float[:, ::1],
    ):
        """One step for each sentence. `cuts[i]` says whether a word starts at `codes[i]`."""
        longest = np.max(lengths, initial=0)
        self.rates = rates
        self.rows = np.zeros((longest + 1, FEATURES), np.int32)
        self.scores = np.zeros(2 * longest + 2 * LANES, np.float32)
        self.leads = np.zeros(longest + 1)
        with cython.nogil:
            for sentence in range(starts.shape[0]):
                length: int32_t = lengths[sentence]
                self._choose_features(cython.address(codes[starts[sentence]]), length)
                self._score(length)
                self._differentiate(cython.address(cuts[starts[sentence]]), length)
                self._update(length)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _choose_features(
        self, codes: cython.pointer[cython.const[uint16_t]], length: int32_t
    ) -> cython.void:
        """Features drop out at random, so that the weights stay honest on unseen text."""
        first_shape: int32_t = self.shapes.shape[0]
        first_pair: int32_t = first_shape + SHAPE_ROWS
        shapes = cython.address(self.shapes[0])
        before: uint32_t = BOUNDARY
        previous: uint32_t = BOUNDARY
        for unit in range(length + 1):
            code: uint32_t = codes[unit] if unit < length else BOUNDARY
            key = pair_key(previous, code)
            slot: int32_t = slot_of(cython.address(self.pair_index), key)
            rows = cython.address(self.rows[unit, 0])
            rows[0] = code
            two_shapes = shapes[before] * SHAPES + shapes[previous]
            repeats = repeats_of(before, previous, code)
            rows[1] = first_shape + shape_row(two_shapes, shapes[code], repeats)
            rows[2] = first_pair + slot if self.pair_keys[slot] == key else ABSENT
            for feature in range(FEATURES):
                if rows[feature] != ABSENT:
                    prefetch(cython.address(self.table[rows[feature], 0]))
                    prefetch(cython.address(self.table[rows[feature], 2 * LANES - 1]))
                    if self._draw() < self.dropout[rows[feature]]:
                        rows[feature] = ABSENT
            before, previous = previous, code

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _score(self, length: int32_t) -> cython.void:
        scores = cython.address(self.scores[0])
        for lane in range(2 * length + LANES):
            scores[lane] = 0
        for unit in range(length + 1):
            for feature in range(FEATURES):
                if self.rows[unit, feature] != ABSENT:
                    weights = cython.address(self.table[self.rows[unit, feature], 0])
                    for lane in range(LANES):
                        scores[2 * unit + lane] += weights[lane]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _differentiate(
        self, cuts: cython.pointer[cython.const[uint8_t]], length: int32_t
    ) -> cython.void:
        """Replace each score by what was seen less what was expected: forward-backward on odds."""
        scores = cython.address(
            self.scores[2]
        )  # The first unit also votes on the gap before gap 0.
        leads = cython.address(self.leads[0])
        for lane in range(2, 2 * length + 2):
            scores[lane] = expf(max(min(scores[lane], LARGEST_SCORE), -LARGEST_SCORE))
        leads[0] = CERTAIN
        for gap in range(1, length):
            leads[gap] = scores[2 * gap] * _carry(leads[gap - 1], scores[2 * gap + 1])
        trail: cython.double = CERTAIN
        for gap in range(length, 0, -1):
            # The unit before this gap begins, ends, is all of, or is inside a word.
            lead, alone = leads[gap - 1], scores[2 * gap + 1]
            both = lead * alone * trail
            total = 1 + lead + trail + both
            is_cut: int32_t = gap == length or cuts[gap]
            scores[2 * gap] = is_cut - (trail + both) / total
            scores[2 * gap + 1] = (is_cut and cuts[gap - 1]) - both / total
            trail = scores[2 * gap - 2] * _carry(trail, alone)
        for lane in range(-2, 2):
            scores[lane] = 0
        for lane in range(2 * length + 2, 2 * length + LANES):
            scores[lane] = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _update(self, length: int32_t) -> cython.void:
        for unit in range(length + 1):
            gradients = cython.address(self.scores[2 * unit])
            largest: cython.float = 0
            for lane in range(LANES):
                largest = max(largest, abs(gradients[lane]))
            if largest < NEGLIGIBLE:
                continue
            for feature in range(FEATURES):
                if self.rows[unit, feature] != ABSENT:
                    weights = cython.address(self.table[self.rows[unit, feature], 0])
                    _step(weights, gradients, cython.address(self.rates[feature, 0]))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _draw(self) -> cython.double:
        """The next of a fixed sequence of numbers that are uniform in [0, 1)."""
        self.draws += 1
        bits = scramble(self.draws)
        return cython.cast(int64_t, scramble(bits ^ bits >> 29) >> 40) / 16777216.0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _step(weights: cython.p_float, gradients: cython.p_float, rates: cython.p_float) -> cython.void:
    # Working in local arrays tells the compiler that nothing overlaps, so it uses vectors.
    squares = cython.declare(cython.float[8])
    changes = cython.declare(cython.float[8])
    for lane in range(LANES):
        squares[lane] = weights[LANES + lane] + gradients[lane] * gradients[lane]
        changes[lane] = rates[lane] * gradients[lane] / sqrtf(squares[lane])
    for lane in range(LANES):
        weights[lane] += changes[lane]
        weights[LANES + lane] = squares[lane]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _carry(neighbour: cython.double, alone: cython.double) -> cython.double:
    """The factor that a gap's odds of a cut gain from the next gap, whose odds are `neighbour`."""
    return (1 + neighbour * alone) / (1 + neighbour)
