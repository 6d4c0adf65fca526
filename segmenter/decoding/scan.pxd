from libc.stdint cimport uint8_t, uint16_t, uint32_t

from segmenter.decoding.workspace cimport Workspace
from segmenter.model.tables cimport Alphabet

# Part of a str's own storage, which can be read without the GIL while the str lives.
cdef struct Source:
    void* data
    int kind
    Py_ssize_t start
    Py_ssize_t end

cdef inline uint32_t character_at(Source source, Py_ssize_t position) noexcept nogil:
    if source.kind == 2:
        return (<uint16_t*>source.data)[position]
    if source.kind == 1:
        return (<uint8_t*>source.data)[position]
    return (<uint32_t*>source.data)[position]

cdef Source source_of(object text) except *
cdef int scan(Alphabet alphabet, Source source, Workspace work) except? -1 nogil
