from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t

from segmenter.model.hashing cimport scramble, slot_of
from segmenter.model.layout cimport NO_NODE
from segmenter.model.characters cimport Text
from segmenter.model.tables cimport Alphabet, Pair, Tables, pair_key
from segmenter.model.trie cimport child_of

cdef enum:
    MOST_UNITS = 256  # of a word that is looked at unit by unit
    MOST_GAPS = MOST_UNITS + 1

# A word's units: `offsets` has one item more than `codes`, for the end.
cdef struct Spelling:
    int32_t length
    int32_t offsets[<int>MOST_GAPS]
    uint16_t codes[<int>MOST_UNITS]

cdef bint spell(Text* text, int32_t start, int32_t end, Spelling* spelling) noexcept nogil
cdef int32_t word_id(Tables tables, const uint16_t* codes, int32_t length) noexcept nogil

# A word's key is a polynomial in its codes, so that of two words joined follows from theirs.
cdef inline uint64_t extend_key(uint64_t key, uint64_t code) noexcept nogil:
    return scramble(key + code + 1)

cdef uint64_t joined_key(uint64_t key, uint64_t following, int32_t units) noexcept nogil

# The trie's node for two codes. The evidence has just read their pair, which is in the cache.
cdef inline uint32_t node_of_pair(Tables tables, uint32_t first, uint32_t second) noexcept nogil:
    cdef uint32_t key = pair_key(first, second)
    cdef const Pair* pair = tables.pairs + slot_of(&tables.pair_index, key)
    if pair.key == key:
        return pair.node
    if tables.trie.roots[first] == NO_NODE:
        return NO_NODE
    return child_of(&tables.trie, tables.trie.roots[first], second)
