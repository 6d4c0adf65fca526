from libc.stdint cimport int32_t, uint8_t

from segmenter.decoding.result cimport Word
from segmenter.model.chains cimport Chain
from segmenter.passes.labelling cimport Item
from segmenter.passes.pipeline cimport Pass

cdef class Tagger(Pass):
    cdef Chain chain
    cdef const uint8_t[::1] user_labels
    cdef const uint8_t[::1] name_labels
    cdef const uint8_t[::1] common_labels

    cdef void look_up(self, Word* words, int32_t first, int32_t end) noexcept nogil
    cdef void fill(self, Item* item, const Word* words, int32_t index, int32_t count) noexcept nogil
    cdef void label(self, Word* words, int32_t first, int32_t end, int32_t count) noexcept nogil
