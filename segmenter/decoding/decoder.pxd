from libc.stdint cimport int32_t

from segmenter.decoding.scan cimport Source
from segmenter.decoding.matching cimport UserWords
from segmenter.decoding.workspace cimport Scoring, Workspace
from segmenter.model.tables cimport Tables

cdef class Decoder:
    cdef Tables tables
    cdef Scoring scoring
    cdef int32_t beam
    cdef UserWords user

    cpdef list segment(self, object text)
    cdef Workspace decoded(self, object text)
    cdef int prepare(self, Source source, Workspace work) except? -1 nogil
    cdef int decode(self, Source source, Workspace work) except? -1 nogil

cdef void list_stops(Workspace work) noexcept nogil
