from libc.stdint cimport int32_t

from segmenter.decoding.workspace cimport Workspace
from segmenter.model.tables cimport Tables

cdef void weigh(Tables tables, int32_t beam, Workspace work) noexcept nogil
