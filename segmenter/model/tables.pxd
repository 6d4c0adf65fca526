from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from segmenter.model.hashing cimport Index
from segmenter.model.layout cimport CODE_BITS, LANES, PAGE_BITS, SHAPES, WORD_BITS
from segmenter.model.mapped cimport Mapped
from segmenter.model.trie cimport Trie

cdef struct Characters:
    const uint16_t* pages
    const uint32_t* entries
    bint has_bare_urls  # false in version 1, whose models must cut as they always did

cdef struct Pair:
    uint32_t key
    uint32_t node  # in the trie, or NO_NODE
    int8_t weights[<int>LANES]

cdef struct Unigram:
    uint16_t cost
    uint16_t backoff

cdef struct Ngrams:
    const uint64_t* entries
    Index index

cdef class Alphabet(Mapped):
    cdef Characters characters
    cdef size_t size

cdef class Tables(Alphabet):
    cdef const uint8_t* solitary
    cdef const uint8_t* shapes
    cdef const uint64_t* code_weights
    cdef const uint64_t* shape_weights
    cdef const Pair* pairs
    cdef Index pair_index

    cdef Trie trie
    cdef const uint16_t* spelling_costs
    cdef const uint16_t* length_costs

    cdef int order
    cdef uint32_t words
    cdef const Unigram* unigrams
    cdef Ngrams bigrams
    cdef const uint16_t* bigram_backoffs
    cdef Ngrams trigrams

cdef inline uint32_t entry_of(const Characters* table, uint32_t character) noexcept nogil:
    cdef size_t page = table.pages[character >> PAGE_BITS]
    return table.entries[page << PAGE_BITS | (character & ((1 << PAGE_BITS) - 1))]

cdef inline uint32_t category_of(const Characters* table, uint32_t character) noexcept nogil:
    return entry_of(table, character) >> CODE_BITS

cdef inline uint32_t pair_key(uint32_t previous, uint32_t code) noexcept nogil:
    return previous << CODE_BITS | code

# A pair's weights as one integer; zero if the slot is another pair's. There is no branch to guess.
cdef inline uint64_t pair_weights(const Pair* pair, uint32_t key) noexcept nogil:
    cdef uint64_t weights
    memcpy(&weights, pair.weights, LANES)
    return weights & -<uint64_t>(pair.key == key)

cdef inline uint64_t ngram_key(uint64_t context, uint64_t word) noexcept nogil:
    return context << WORD_BITS | word

# The repeat bits let the evidence learn 看看, 高高兴兴 and 研究研究 for any characters.
cdef inline size_t shape_row(
    const uint8_t* shapes, uint32_t before, uint32_t previous, uint32_t code
) noexcept nogil:
    cdef size_t row = (shapes[before] * SHAPES + shapes[previous]) * SHAPES + shapes[code]
    return row << 2 | (code == before) << 1 | (code == previous)
