from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from segmenter.decoding.source cimport Source

# What the passes add to a word.
cdef struct Word:
    uint64_t key
    uint16_t first     # the code of its first unit
    uint16_t last
    uint16_t units     # how many it has, up to MOST_UNITS
    uint16_t user_tag  # from 1, or 0 for none
    uint16_t group     # in the lexicon of the tagger that is running
    uint16_t listed    # the group of a listed name that has this word and others
    uint16_t cuts      # a bit for each gap inside it, while it is being split
    uint16_t tag
    uint8_t name       # its place in one; 0 if that is not known, or a name ends inside it
    uint8_t listed_place
    uint8_t is_full_name
    uint8_t kind

# In characters. `label` is the one for a word that is such a name by itself.
cdef struct Name:
    int32_t start
    int32_t end
    int32_t label

# The words of some texts, end to end. Word i is characters[offsets[i]:offsets[i + 1]].
cdef class Result:
    cdef size_t capacity
    cdef int32_t length
    cdef uint32_t* characters  # then a NUL, which stops every run
    cdef int32_t word_count
    cdef int32_t* offsets
    cdef uint8_t* is_match     # by word: whether a pattern made it; only set if there are any
    cdef size_t word_capacity
    cdef Word* words           # only set once a pass has described them
    # The last text, on which the passes work.
    cdef int32_t first_character
    cdef int32_t first_word
    cdef size_t name_capacity
    cdef int32_t name_count
    cdef Name* names

    cdef int add_name(self, Name name) except? -1 nogil
    cdef int add_text(self, Source source) except? -1 nogil

cdef inline void clear(Result result) noexcept nogil:
    result.length = result.word_count = 0
