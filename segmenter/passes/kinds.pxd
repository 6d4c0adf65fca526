from libc.stdint cimport int32_t

from segmenter.decoding.matching cimport UserWords
from segmenter.decoding.result cimport Result, Word
from segmenter.model.characters cimport Text
from segmenter.model.tables cimport Tables
from segmenter.passes.pipeline cimport Pass

# As in `segmenter.Kind`. A word of several units has the first kind that any of them has.
cdef enum:
    USER_KIND, WORD_KIND, NEW_KIND, URL_KIND, EMAIL_KIND, LATIN_KIND, NUMBER_KIND, EMOJI_KIND
    SYMBOL_KIND, PUNCTUATION_KIND, SPACE_KIND

cdef class Describer(Pass):
    cdef Tables tables
    cdef UserWords user
    cdef bint tells_new_words

    cdef Text last_text(self, Result result) noexcept nogil
    cdef void describe(self, Text* text, int32_t start, int32_t end, Word* word) noexcept nogil
