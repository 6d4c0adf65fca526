from libc.stdint cimport int8_t, int16_t, uint8_t, uint32_t

from segmenter.model.keyed cimport KeyedTable

cpdef enum:
    MOST_LABELS = 256
    EDGE_LABEL = 0  # of whitespace, and of what lies beyond a text

# The lexicon puts each word in a group, and a group may take only some labels.
cdef class Chain(KeyedTable):
    cdef int labels
    # A feature's weight for a label is weights[feature + label]. Features overlap, and have no keys.
    cdef const int8_t* weights
    cdef uint32_t feature_mask
    cdef const int16_t* transitions  # by the label before, then by the label
    # Lists of labels, each after its length less one. The list of label i alone starts at 2i.
    cdef const uint8_t* choices
    cdef const uint32_t* group_choices
    cdef uint32_t groups
