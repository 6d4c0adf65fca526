from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t

from segmenter.decoding.memory cimport reserve
from segmenter.decoding.result cimport Result

# What may still happen at the gap before a unit.
cdef enum:
    MAY_CUT = 1
    MAY_JOIN = 2
    OPEN = 3  # both: the language model decides
    WALL = 4  # no word of the model's reaches across, whatever the evidence
    PINNED = 8  # in or beside a forced word

cdef enum:
    NOWHERE = -1
    ARCS_PER_BATCH = 256
    CERTAIN = 1 << 20  # the margin of a wall

cdef struct Unit:
    int32_t offset  # of its first character
    uint32_t pair_slot
    uint16_t code
    uint8_t gap
    uint8_t settled  # what `gap` was, where every gap has been opened again
    int16_t cut     # evidence for cutting before it, in steps of 1/WEIGHT_SCALE nat
    int16_t alone   # further evidence for its being a word by itself
    uint16_t shapes  # the row of the three that it ends
    uint8_t lengths  # of the user's words that may start here
    int32_t margin  # by how much the best tagging that cuts before it beats the best that joins

cdef struct Scoring:
    int32_t weight           # the cost of one step of evidence
    int32_t unknown_penalty  # the steps of evidence against any unknown word

# A candidate word over units [start, end). Its cost is all that does not depend on context.
cdef struct Edge:
    int32_t start
    int32_t end
    int32_t word
    int32_t cost

# A state of the language model at a position, and the cheapest path to it.
cdef struct Hypothesis:
    int64_t cost
    int32_t word
    int32_t before    # the word before that, in a trigram model
    int32_t context   # the slot of those two, if a trigram extends them
    int32_t position
    int32_t previous
    int32_t sibling   # the next hypothesis at this position

# An edge taken from one hypothesis to another.
cdef struct Arc:
    int32_t source
    int32_t target
    int32_t cost
    uint32_t slot  # of its bigram

# Part of the text, in characters.
cdef struct Span:
    int32_t start
    int32_t end

cdef class Workspace:
    cdef Workspace next_idle
    cdef Result result  # for a caller that needs no other

    # The whole text. If that has invisible characters, it is `visible`, a copy without them.
    cdef const uint32_t* text
    cdef int32_t text_length
    cdef uint32_t* visible
    cdef int32_t* origins      # the offset in the original of each visible character
    cdef int32_t match_count
    cdef Span* matches         # of the user's patterns, in order

    # The stretch of it that is being decoded. The offsets of units count from its start.
    cdef int32_t start
    cdef int32_t length
    cdef const uint32_t* characters
    cdef size_t symbol_capacity
    cdef uint16_t* symbols     # its characters, numbered as in the user's words
    cdef size_t capacity
    cdef int32_t unit_count    # with a BOUNDARY unit at each end; one more holds the last gap
    cdef Unit* units
    cdef int32_t stop_count
    cdef int32_t* stops        # the units before which a cut may fall
    cdef int32_t start_count
    cdef int32_t* starts       # those of them at which the lattice needs words
    cdef int32_t* forced_ends  # by unit: where the longest forced word from it ends
    cdef int32_t* chart        # by unit: the first hypothesis that ends before it

    cdef size_t edge_capacity
    cdef int32_t edge_count
    cdef Edge* edges
    cdef size_t hypothesis_capacity
    cdef int32_t hypothesis_count
    cdef Hypothesis* hypotheses
    cdef size_t arc_capacity
    cdef int32_t arc_count
    cdef Arc* arcs

    cdef int reserve_units(self, size_t count) except? -1 nogil

cdef Workspace borrow_workspace()
cdef void return_workspace(Workspace work)

cdef inline int32_t evidence_for(Unit* units, int32_t start, int32_t end) noexcept nogil:
    return units[end].cut + (units[start].alone if end == start + 1 else 0)

cdef inline int add_edge(Workspace work, Edge item) except -1 nogil:
    reserve(&work.edges, &work.edge_capacity, work.edge_count, sizeof(Edge))
    work.edges[work.edge_count] = item
    work.edge_count += 1
    return 0

cdef inline int add_hypothesis(Workspace work, Hypothesis item) except -1 nogil:
    reserve(&work.hypotheses, &work.hypothesis_capacity, work.hypothesis_count, sizeof(Hypothesis))
    work.hypotheses[work.hypothesis_count] = item
    work.hypothesis_count += 1
    return 0

cdef inline int add_arc(Workspace work, Arc item) except -1 nogil:
    reserve(&work.arcs, &work.arc_capacity, work.arc_count, sizeof(Arc))
    work.arcs[work.arc_count] = item
    work.arc_count += 1
    return 0
