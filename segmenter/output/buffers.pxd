from libc.stdint cimport int32_t, uint8_t, uint32_t

from segmenter.decoding.memory cimport reserve

cdef class Buffer:
    cdef uint8_t* data
    cdef size_t size
    cdef size_t capacity

    cdef bytes take(self)

# Some strings in UTF-8. String i is data[offsets[i]:offsets[i + 1]].
cdef class Snippets:
    cdef object storage
    cdef const uint8_t* data
    cdef const int32_t* offsets
    cdef size_t longest

# Where to write up to `extra` more bytes. The caller adds what it wrote to the size.
cdef inline uint8_t* room(Buffer buffer, size_t extra) except NULL nogil:
    reserve(&buffer.data, &buffer.capacity, buffer.size + extra, 1)
    return buffer.data + buffer.size

cdef inline int add_offset(Buffer buffer, int32_t offset) except -1 nogil:
    (<int32_t*>room(buffer, sizeof(int32_t)))[0] = offset
    buffer.size += sizeof(int32_t)
    return 0

cdef inline uint8_t* write_snippet(uint8_t* cursor, Snippets snippets, int32_t number) noexcept nogil:
    cdef const uint8_t* data = snippets.data
    cdef int32_t place
    for place in range(snippets.offsets[number], snippets.offsets[number + 1]):
        cursor[0] = data[place]
        cursor += 1
    return cursor

# Returns the end of what it wrote. A lone surrogate comes out as `surrogatepass` writes it.
cdef inline uint8_t* write_utf8(uint8_t* cursor, uint32_t character) noexcept nogil:
    if character < 0x80:
        cursor[0] = character
        return cursor + 1
    if character < 0x800:
        cursor[0] = 0xC0 | character >> 6
        cursor += 1
    elif character < 0x10000:
        cursor[0] = 0xE0 | character >> 12
        cursor[1] = 0x80 | character >> 6 & 0x3F
        cursor += 2
    else:
        cursor[0] = 0xF0 | character >> 18
        cursor[1] = 0x80 | character >> 12 & 0x3F
        cursor[2] = 0x80 | character >> 6 & 0x3F
        cursor += 3
    cursor[0] = 0x80 | character & 0x3F
    return cursor + 1
