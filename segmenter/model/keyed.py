"""A small number for each of some words, by the word's key. The words themselves are not kept."""

from array import array

import cython
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.segmenter.model.hashing import open_index
from cython.cimports.segmenter.model.keyed import entry_for, fingerprint, value_in
from cython.cimports.segmenter.model.mapped import Mapped

from segmenter.model.hashing import PerfectHash


@cython.cclass
class KeyedTable(Mapped):
    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def open(self, arrays: object) -> cython.int:
        entries: cython.const[uint32_t][::1] = arrays["entries"]
        self.index = open_index(arrays["pilots"], len(entries))
        self.entries = cython.address(entries[0])
        return 0

    def get(self, key: uint64_t, bits: cython.int) -> int:
        return value_in(entry_for(self, key)[0], key, bits)


def pack_keyed(values: dict, bits: cython.int) -> dict:
    index = PerfectHash(array("Q", values))
    entries = array("I", [0]) * index.size
    for slot, (key, value) in zip(index.slots, values.items(), strict=True):
        entries[slot] = fingerprint(key) >> bits << bits | value
    return {"entries": entries, "pilots": index.pilots}
