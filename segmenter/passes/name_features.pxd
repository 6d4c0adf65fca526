from libc.stdint cimport int32_t, uint8_t

from segmenter.decoding.result cimport Word
from segmenter.model.chains cimport Chain
from segmenter.model.characters cimport Text
from segmenter.passes.labelling cimport Item

cdef enum:
    LONGEST_SPLIT = 16  # A word of more units is labelled as one.
    LONGEST_LISTED = 12  # in words
    ENDING_REACH = 4  # How far ahead a word such as 公司 is looked for.

# The words of one text. Their offsets are in `text`.
cdef struct Passage:
    Text text
    Word* words
    const int32_t* offsets
    int32_t count
    const uint8_t* user_labels
    bint are_proper

cdef void look_up_words(Chain chain, Passage* passage, int32_t first, int32_t end) noexcept nogil
cdef bint starts_with_surname(Chain chain, Passage* passage, int32_t index) noexcept nogil
cdef int32_t add_items(
    Chain chain, Passage* passage, int32_t index, int32_t end, Item* items
) noexcept nogil
