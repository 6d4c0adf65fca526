from libc.stdint cimport int32_t, uint8_t

from segmenter.decoding.result cimport Word
from segmenter.model.chains cimport Chain
from segmenter.passes.labelling cimport Item
from segmenter.passes.pipeline cimport Pass

# The labels of the chain of names. Each kind of name has four, in this order:
# alone, begin, middle, end.
cpdef enum:
    NO_NAME = 1
    PERSON = 2
    PLACE = 6
    ORGANISATION = 10
    FULL_NAME = 14  # one word that is a Chinese surname and a given name of two characters
    NAME_LABELS = 15

cdef class Tagger(Pass):
    cdef Chain chain
    cdef bint finds_names
    cdef const uint8_t[::1] user_labels
    cdef const uint8_t[::1] name_labels

    cdef void look_up(self, Word* words, int32_t first, int32_t end) noexcept nogil
    cdef void fill(self, Item* item, const Word* words, int32_t index, int32_t count) noexcept nogil
    cdef void label(self, Word* words, int32_t first, int32_t end, int32_t count) noexcept nogil

# PERSON, PLACE or ORGANISATION, for the label of a word in a name.
cdef inline int32_t kind_of_name(int32_t label) noexcept nogil:
    return PERSON if label == FULL_NAME else label - (label - PERSON) % 4

# Where the name that starts at this word ends; `first` if none does.
cdef inline int32_t name_end(const Word* words, int32_t first, int32_t end) noexcept nogil:
    cdef int32_t label = words[first].name
    cdef int32_t last = first + 1
    if label < PERSON or (label - PERSON) % 4 > 1:
        return first
    if (label - PERSON) % 4 == 0:
        return last
    while last < end and words[last].name == label + 1:
        last += 1
    return last + 1 if last < end and words[last].name == label + 2 else first
