from libc.stdint cimport int32_t

from segmenter.decoding.result cimport Result
from segmenter.decoding.workspace cimport Workspace

cdef enum:
    STRETCH_UNITS = 1 << 15
    # In characters: the end of a stretch that is decoded again, and the words that lead into it.
    LOOK_AHEAD = 600
    LOOK_BACK = 300

cdef void take_words(Workspace work, Result result, bint note_matches) noexcept nogil
cdef int32_t next_start(Workspace work, Result result) noexcept nogil
cdef void restore_invisible(Workspace work, Result result) noexcept nogil
