from libc.stdint cimport int32_t

from segmenter.decoding.matching cimport UserWords
from segmenter.decoding.result cimport Result
from segmenter.decoding.source cimport Source
from segmenter.decoding.workspace cimport Scoring, Workspace
from segmenter.model.tables cimport Tables

cdef class Decoder:
    cdef readonly Tables tables
    cdef Scoring scoring
    cdef int32_t beam
    cdef readonly UserWords user

    cdef int decode(self, Source source, Workspace work, Result result) except? -1 nogil
    cdef int _decode_stretches(self, Workspace work, Result result) except? -1 nogil
    cdef int prepare(self, Workspace work) except? -1 nogil

cdef void list_stops(Workspace work) noexcept nogil
