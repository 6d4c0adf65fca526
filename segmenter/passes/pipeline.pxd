from cpython.object cimport PyObject

from segmenter.decoding.decoder cimport Decoder
from segmenter.decoding.result cimport Result
from segmenter.decoding.source cimport Source
from segmenter.decoding.workspace cimport Workspace
from segmenter.model.mapped cimport Mapped

cdef enum:
    MOST_PASSES = 8

cdef class Pass:
    cdef Decoder decoder
    cdef Mapped section  # the model's tables that it reads, or None
    cdef readonly frozenset needs, gives, spoils

    cdef Py_ssize_t tag_count

    cdef int declare(self, Decoder decoder, object needs, object gives, object spoils=*) except -1
    cdef int apply(self, Result result) except? -1 nogil

cdef class Pipeline:
    cdef Decoder decoder
    cdef readonly tuple passes
    cdef frozenset fields
    cdef Py_ssize_t tag_count  # above every word's tag
    # The same, for use without the GIL.
    cdef int pass_count
    cdef PyObject* borrowed[<int>MOST_PASSES]
    cdef Py_ssize_t characters_seen

    cdef int require(self, object fields, Py_ssize_t tags=*) except -1
    cdef Workspace begin(self, Py_ssize_t characters)
    cdef Workspace process(self, object text)
    cdef Workspace process_words(self, list words)
    cdef int _apply_passes(self, Result result) except? -1 nogil
    cdef int run(self, Source source, Workspace work, Result result) except? -1 nogil
