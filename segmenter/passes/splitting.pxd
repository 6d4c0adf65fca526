# The labels of a gap.
cpdef enum:
    JOIN = 1
    CUT = 2

cdef enum:
    MOST_GAPS_INSIDE = 16
    CACHED_WORDS = 1 << 16
