from libc.stdint cimport int32_t

from segmenter.decoding.workspace cimport Unit
from segmenter.model.tables cimport Tables

cdef int32_t word_at(Tables tables, Unit* units, int32_t length) noexcept nogil
