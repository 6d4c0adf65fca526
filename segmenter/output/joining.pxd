from libc.stdint cimport int32_t

from segmenter.decoding.result cimport Result
from segmenter.decoding.source cimport Source
from segmenter.decoding.workspace cimport Workspace
from segmenter.output.buffers cimport Buffer
from segmenter.passes.pipeline cimport Pipeline
from segmenter.passes.selection cimport Selection

cdef class Joiner:
    cdef Pipeline pipeline
    cdef Selection selection
    # What follows a word with tag i is endings[ending_offsets[i]:ending_offsets[i + 1]].
    cdef const unsigned char[::1] endings
    cdef const int32_t[::1] ending_offsets
    cdef size_t longest_ending
    cdef size_t delimiter_size
    cdef bint has_tags

    cdef int write_lines(self, Source source, Workspace work, Buffer output) except? -1 nogil
    cdef int write(self, Source source, Workspace work, Buffer output) except? -1 nogil
    cdef bint _keeps(self, Result result, int32_t word) noexcept nogil
