from libc.stdint cimport uint32_t, uint64_t

from segmenter.model.hashing cimport Index, slot_of
from segmenter.model.layout cimport CODE_BITS, NO_NODE, NODE_BITS

# Node i spells word i; nodes past the last word are prefixes only.
cdef struct Trie:
    const uint32_t* roots  # by code: the node of that code alone
    const uint64_t* branches
    Index index

cdef inline uint64_t branch_key(uint64_t node, uint64_t code) noexcept nogil:
    return node << CODE_BITS | code

cdef inline uint32_t child_of(const Trie* trie, uint32_t node, uint32_t code) noexcept nogil:
    cdef uint64_t key = branch_key(node, code)
    cdef uint64_t branch = trie.branches[slot_of(&trie.index, key)]
    return branch & NO_NODE if branch >> NODE_BITS == key else NO_NODE

cdef Trie open_trie(object arrays, size_t codes) except *
