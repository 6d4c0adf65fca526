from segmenter.decoding.workspace cimport Workspace
from segmenter.model.tables cimport Tables

cdef int search(Tables tables, Workspace work, bint keep_arcs) except? -1 nogil
