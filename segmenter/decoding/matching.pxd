from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from segmenter.decoding.workspace cimport Workspace
from segmenter.model.hashing cimport Index, scramble
from segmenter.model.tables cimport Characters

cpdef enum:
    NO_RULE, PREFERRED, BLOCKED, FORCED

cpdef enum:
    COUNT_SCALE = 8

cdef enum:
    # An entry: the hash of a word or prefix | whether a word goes on from it | its rule.
    RULE_MASK = 3
    GOES_ON = 4
    ENTRY_BITS = 3
    # The lengths of the words that may start at a unit, in characters.
    ONE = 1
    TWO = 2
    LONGER = 4

# All that the user said of a word.
cdef struct Note:
    uint8_t rule
    uint8_t cost  # from its count, in steps of 1/COUNT_SCALE nat; 0 if it has none
    uint16_t tag  # from 1; 0 if it has none

cdef struct Lexicon:
    const uint16_t* symbols    # by code point; 0 for one that no word holds
    uint32_t last_symbol
    const uint8_t* lone_rules  # by symbol: the rule for it as a word by itself
    const uint64_t* sieve
    uint64_t sieve_blocks
    const uint64_t* entries
    const Note* notes          # by the slot of an entry
    Index index

# A walk that has read the characters before `position`, and so the units before `end`.
cdef struct Walk:
    int32_t position
    int32_t end
    int32_t lengths  # still possible
    int32_t length
    uint64_t hash

cdef class UserWords:
    cdef object arrays
    cdef Lexicon lexicon
    cdef bint only_prefers
    cdef bint has_forced
    cdef bint has_counts
    cdef int32_t tag_count
    cdef Characters characters
    cdef object find_spans

cdef inline uint64_t extend(uint64_t hash, uint64_t symbol) noexcept nogil:
    return scramble((hash ^ hash >> 29) + symbol + 1)

cdef inline Walk begin_walk(Workspace work, int32_t start) noexcept nogil:
    return Walk(work.units[start].offset, start, work.units[start].lengths, 0, 0)

cdef int read_symbols(const Lexicon* lexicon, Workspace work) except? -1 nogil
cdef void sift(const Lexicon* lexicon, Workspace work) noexcept nogil
cdef void prefetch_walks(const Lexicon* lexicon, Workspace work) noexcept nogil
cdef int32_t next_match(const Lexicon* lexicon, Workspace work, Walk* walk) noexcept nogil
cdef int32_t count_cost(UserWords user, const Walk* walk) noexcept nogil
cdef Note note_of(UserWords user, const uint32_t* characters, int32_t length) noexcept nogil
