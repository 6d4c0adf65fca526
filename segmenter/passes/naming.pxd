from libc.stdint cimport int32_t

from segmenter.decoding.result cimport Word
from segmenter.model.chains cimport ALONE, BEGINS, FIRST_NAME, NAME_PLACES

# The first label of its kind, for the label of a word in a name.
cdef inline int32_t kind_of_name(int32_t label) noexcept nogil:
    return label - (label - FIRST_NAME) % NAME_PLACES

# Where the name that starts at this word ends; `first` if none does.
cdef inline int32_t name_end(const Word* words, int32_t first, int32_t end) noexcept nogil:
    cdef int32_t label = words[first].name
    cdef int32_t last = first + 1
    if label < FIRST_NAME or label - kind_of_name(label) > BEGINS:
        return first
    if label - kind_of_name(label) == ALONE:
        return last
    while last < end and words[last].name == label + 1:
        last += 1
    return last + 1 if last < end and words[last].name == label + 2 else first
