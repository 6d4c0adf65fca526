from libc.stdint cimport int32_t, uint32_t

from segmenter.decoding.decoder cimport Decoder
from segmenter.decoding.result cimport Word
from segmenter.model.runs cimport Text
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
