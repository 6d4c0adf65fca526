from libc.stdint cimport int32_t, uint8_t, uint32_t

from segmenter.decoding.matching cimport UserWords, note_of
from segmenter.decoding.result cimport Word
from segmenter.passes.pipeline cimport Pipeline

cdef class Selection:
    cdef uint32_t dropped_kinds  # a bit for each
    cdef UserWords stop_words
    cdef bytes wanted_tags       # by tag, or None for all
    cdef const uint8_t* is_wanted

    cdef int check(self, Pipeline pipeline) except -1

cdef inline bint selects(
    Selection selection, const uint32_t* characters, int32_t length, const Word* word
) noexcept nogil:
    return not (
        selection.dropped_kinds >> word.kind & 1
        or (selection.is_wanted != NULL and not selection.is_wanted[word.tag])
        or (selection.stop_words is not None and note_of(selection.stop_words, characters, length).rule)
    )
