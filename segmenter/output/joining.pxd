from libc.stdint cimport int32_t

from segmenter.decoding.result cimport Result
from segmenter.decoding.source cimport Source
from segmenter.decoding.workspace cimport Workspace
from segmenter.output.buffers cimport Buffer, Snippets
from segmenter.passes.pipeline cimport Pipeline
from segmenter.output.selection cimport Selection

cdef class Joiner:
    cdef Pipeline pipeline
    cdef Selection selection
    cdef Snippets endings  # by tag: what follows a word
    cdef size_t delimiter_size
    cdef bint has_tags

    cdef int write_lines(self, Source source, Workspace work, Buffer output) except? -1 nogil
    cdef int write(self, Source source, Workspace work, Buffer output) except? -1 nogil
    cdef int write_words(self, Result result, Buffer output) except? -1 nogil
    cdef bint keeps(self, Result result, int32_t word) noexcept nogil
