"""The tables of a first-order chain. Tags, names and fine cuts are each one."""

import cython
from cython.cimports.libc.stdint import int8_t, int16_t, uint8_t, uint32_t
from cython.cimports.segmenter.model.chains import FIRST_NAME, MOST_LABELS, NAME_PLACES, Traits
from cython.cimports.segmenter.model.keyed import KeyedTable
from cython.cimports.segmenter.model.mapped import require, start_of


@cython.final
@cython.cclass
class Chain(KeyedTable):
    def __init__(self, arrays, labels: cython.int):
        require(0 < labels <= MOST_LABELS, "labels")
        self.labels = labels
        super().__init__(arrays)

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def open(self, arrays: object) -> cython.int:
        KeyedTable.open(self, arrays)
        size: cython.Py_ssize_t = arrays["weights"].nbytes - MOST_LABELS
        require(0 < size <= 1 << 30 and not size & (size - 1), "weights")
        self.feature_mask = size - 1
        self.weights = cython.cast(
            cython.pointer[int8_t], start_of(arrays, "weights", size + MOST_LABELS)
        )
        self.transitions = cython.cast(
            cython.pointer[int16_t], start_of(arrays, "transitions", 2 * self.labels * self.labels)
        )
        choices: cython.const[uint8_t][::1] = arrays["choices"]
        starts: cython.const[uint32_t][::1] = arrays["group_choices"]
        require(len(starts) > 0 and len(choices) >= 2 * self.labels, "choices")
        for place in range(len(choices)):
            require(choices[place] < self.labels, "choices")
        for label in range(self.labels):
            require(choices[2 * label] == 0, "choices")
        for group in range(len(starts)):
            start: cython.Py_ssize_t = starts[group]
            require(start < len(choices) and start + choices[start] + 1 < len(choices), "choices")
        self.choices, self.group_choices = cython.address(choices[0]), cython.address(starts[0])
        self.groups = len(starts)
        if "traits" in arrays:
            require(self.labels % NAME_PLACES == FIRST_NAME, "labels")
            size = self.groups * cython.sizeof(Traits)
            self.traits = cython.cast(cython.pointer[Traits], start_of(arrays, "traits", size))
        return 0
