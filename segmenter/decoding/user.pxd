from libc.stdint cimport int32_t

from segmenter.decoding.matching cimport UserWords
from segmenter.decoding.workspace cimport Scoring, Workspace
from segmenter.model.layout cimport COST_SCALE
from segmenter.model.tables cimport Tables

cdef enum:
    # A preferred word costs no more than a common word does.
    COMMON_COST = 7 * COST_SCALE
    # The longer it is, the less likely a chance match, so each unit after the first earns a bonus.
    BONUS = 4 * COST_SCALE
    # It is dropped where the evidence against one of its ends is this much more than its bonus.
    REACH = COST_SCALE
    # Each nat by which a count makes a word commoner than a common word earns this many.
    EAGERNESS = 6

cdef int32_t find_matches(UserWords user, Workspace work) except? -1 nogil
cdef int steer_gaps(UserWords user, Scoring scoring, Workspace work) except? -1 nogil
cdef int steer_edges(
    UserWords user, Tables tables, Scoring scoring, int32_t start, int32_t first, Workspace work
) except? -1 nogil
cdef bint is_users_word(UserWords user, Workspace work, int32_t start, int32_t end) noexcept nogil
