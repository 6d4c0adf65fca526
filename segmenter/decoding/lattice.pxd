from libc.stdint cimport int32_t

from segmenter.decoding.matching cimport UserWords
from segmenter.decoding.workspace cimport Scoring, Unit, Workspace
from segmenter.model.tables cimport Tables

cdef int build_lattice(
    Tables tables, Scoring scoring, UserWords user, Workspace work
) except? -1 nogil
cdef int32_t spelling_cost(Tables tables, Unit* units, int32_t length) noexcept nogil
