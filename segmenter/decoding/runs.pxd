from libc.stdint cimport int32_t, uint32_t

from segmenter.model.tables cimport Characters

# Code points that end with a NUL, and the table that gives their categories.
cdef struct Text:
    const uint32_t* characters
    Characters table

cdef struct Run:
    int32_t end
    uint32_t code

cdef Run read_run(Text* text, int32_t start) noexcept nogil
