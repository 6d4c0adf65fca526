from libc.stdint cimport int32_t, uint32_t

from segmenter.decoding.decoder cimport Decoder
from segmenter.decoding.result cimport Word
from segmenter.model.characters cimport Text, at, category_at
from segmenter.model.layout cimport DIGIT, FLAG, HAN, INVISIBLE, LETTER, MARK, PICTOGRAPH
from segmenter.model.words cimport MOST_UNITS, Spelling

cdef enum:
    LONGEST_PART = 16  # units
    MOST_PARTS = 1024

# For the stretch of `length` units from `first`, the cost is `costs[first][length]`, and whether
# it has been chosen is bit `length` of `chosen[first]`.
cdef struct Chart:
    Spelling spelling
    int32_t costs[<int>MOST_UNITS][<int>LONGEST_PART + 1]
    uint32_t chosen[<int>MOST_UNITS]

# A word and the real words inside it, by start and then by end.
cdef struct Parts:
    int32_t count
    int32_t starts[<int>MOST_PARTS]
    int32_t ends[<int>MOST_PARTS]

cdef void find_parts(
    Decoder decoder, Text* text, int32_t start, int32_t end, const Word* word, Parts* parts
) noexcept nogil
cdef void find_known_pieces(
    Decoder decoder, Text* text, int32_t start, int32_t end, Parts* parts
) noexcept nogil

# Whether a character belongs in an index. To the scanner, an underscore is a letter.
cdef inline bint is_content(Text* text, int32_t position) noexcept nogil:
    cdef uint32_t category = category_at(text, position)
    if category == LETTER:
        return at(text, position) != 0x5F and at(text, position) != 0xFF3F
    return category == HAN or category == DIGIT or category == PICTOGRAPH or category == FLAG

# The end of the stretch of letters or of digits that starts here, or else of this character.
cdef inline int32_t atom_end(Text* text, int32_t start, int32_t end) noexcept nogil:
    cdef uint32_t category = category_at(text, start)
    cdef uint32_t following
    cdef int32_t position = start + 1
    if category == FLAG:
        return position + (position < end and category_at(text, position) == FLAG)
    if (category == LETTER or category == DIGIT) and is_content(text, start):
        while position < end:
            following = category_at(text, position)
            if not (following == MARK or following == INVISIBLE or following == category and is_content(text, position)):
                break
            position += 1
    return position
