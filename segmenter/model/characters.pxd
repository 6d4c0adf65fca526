# A text's characters, as the scanner reads them.

from libc.stdint cimport int32_t, uint32_t

from segmenter.model.tables cimport Characters, category_of

# Code points that end with a NUL, and the table that gives their categories.
cdef struct Text:
    const uint32_t* characters
    Characters table

cdef inline Py_UCS4 at(Text* text, int32_t position) noexcept nogil:
    return text.characters[position]

cdef inline uint32_t category_at(Text* text, int32_t position) noexcept nogil:
    return category_of(&text.table, text.characters[position])

# Whether it is the full-width form of an ASCII character.
cdef inline bint is_wide(Text* text, int32_t position) noexcept nogil:
    return 0xFF01 <= text.characters[position] <= 0xFF5E

cdef inline Py_UCS4 narrow(Text* text, int32_t position) noexcept nogil:
    return text.characters[position] - 0xFEE0 * is_wide(text, position)

cdef inline int32_t skip(Text* text, int32_t position, uint32_t category) noexcept nogil:
    while category_at(text, position) == category:
        position += 1
    return position
