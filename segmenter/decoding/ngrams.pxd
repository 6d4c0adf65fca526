from libc.stdint cimport int32_t

from segmenter.decoding.workspace cimport Arc, Hypothesis
from segmenter.model.tables cimport Tables

cdef void price_arcs(Tables tables, Hypothesis* states, Arc* arcs, int32_t count) noexcept nogil
cdef int order_used(Tables tables, Hypothesis* source, int32_t word) noexcept nogil
