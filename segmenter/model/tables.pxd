from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from segmenter.model.hashing cimport Index
from segmenter.model.layout cimport CODE_BITS, LANES, PAGE_BITS, SHAPE_ROWS, SHAPES, WORD_BITS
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

# A feature's weights for four gaps in a row, as two numbers with 16 bits for each gap, so that one
# addition serves all four. The weights (3, -1, 0, 2) are 3 - 1·2¹⁶ + 0·2³² + 2·2⁴⁸.
cdef struct Votes:
    int64_t cut
    int64_t alone

# All that the evidence knows of one code.
cdef struct CodeRow:
    Votes votes  # lowered by as much as a pair's are raised
    uint32_t shape
    uint32_t is_solitary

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
    cdef bytearray row_storage
    cdef const CodeRow* code_rows
    cdef Votes shape_votes[<int>SHAPE_ROWS]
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

# From eight signed bytes, a (cut, alone) for each gap. Each weight comes out 128 too high.
cdef inline Votes raised_votes(uint64_t weights) noexcept nogil:
    weights ^= 0x8080808080808080ULL
    return Votes(weights & 0x00FF00FF00FF00FFULL, weights >> 8 & 0x00FF00FF00FF00FFULL)

cdef inline uint64_t ngram_key(uint64_t context, uint64_t word) noexcept nogil:
    return context << WORD_BITS | word

# Whether a code is that before the last, and the last. These two bits let the evidence learn 看看,
# 高高兴兴 and 研究研究 for any characters. They are rare, so one test is quicker than two.
cdef inline size_t repeats_of(uint32_t before, uint32_t previous, uint32_t code) noexcept nogil:
    if code != before and code != previous:
        return 0
    return (code == before) * 2 + (code == previous)

# The first two shapes are the digits of one number, in base SHAPES.
cdef inline size_t shape_row(size_t two_shapes, size_t third, size_t repeats) noexcept nogil:
    return (two_shapes * SHAPES + third) * 4 + repeats
