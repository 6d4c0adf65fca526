from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

cpdef enum:
    LONGEST_TEXT = 40000000

# In place of a str's width in bytes.
cdef enum:
    UTF8 = 0

# Part of a str's own storage or of some UTF-8 bytes. It can be read without the GIL.
cdef struct Source:
    const void* data
    int width
    Py_ssize_t start
    Py_ssize_t end

# A code point, or of UTF-8 a byte.
cdef inline uint32_t item_at(Source source, Py_ssize_t position) noexcept nogil:
    if source.width == 2:
        return (<const uint16_t*>source.data)[position]
    if source.width == 4:
        return (<const uint32_t*>source.data)[position]
    return (<const uint8_t*>source.data)[position]

cdef inline int32_t utf8_size(uint32_t character) noexcept nogil:
    return 1 + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000)

cdef Source next_line(Source* rest) noexcept nogil
cdef Source source_of(object text) except *
cdef int32_t count_characters(Source source) except? -1 nogil
cdef int widen(Source source, uint32_t* characters) except? -1 nogil
