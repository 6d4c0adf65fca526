from libc.stdint cimport int32_t, uint32_t

from segmenter.decoding.workspace cimport Workspace
from segmenter.model.tables cimport Alphabet

cdef void begin_text(Workspace work, const uint32_t* text, int32_t length) noexcept nogil
cdef int scan(Alphabet alphabet, int32_t start, int32_t most_units, Workspace work) except? -1 nogil
cdef int hide_invisible(Alphabet alphabet, Workspace work) except? -1 nogil
