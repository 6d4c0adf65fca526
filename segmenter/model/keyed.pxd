from libc.stdint cimport uint32_t, uint64_t

from segmenter.model.hashing cimport Index, slot_of
from segmenter.model.mapped cimport Mapped

# Bits of value in an entry. The rest are a fingerprint of the key.
cpdef enum:
    TERM_BITS = 2
    GROUP_BITS = 13

# What some words in a row are to the table of terms.
cpdef enum:
    IS_TERM = 1
    STARTS_TERM = 2

cdef class KeyedTable(Mapped):
    cdef const uint32_t* entries
    cdef Index index

cdef inline uint32_t fingerprint(uint64_t key) noexcept nogil:
    return ((key ^ key >> 29) * 0xC2B2AE3D27D4EB4FULL) >> 32

cdef inline const uint32_t* entry_for(KeyedTable table, uint64_t key) noexcept nogil:
    return table.entries + slot_of(&table.index, key)

# 0 for an absent key.
cdef inline uint32_t value_in(uint32_t entry, uint64_t key, int bits) noexcept nogil:
    return entry & ((1 << bits) - 1) if (entry ^ fingerprint(key)) >> bits == 0 else 0
