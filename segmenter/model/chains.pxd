from libc.stdint cimport int8_t, int16_t, uint8_t, uint32_t

from segmenter.model.keyed cimport KeyedTable

cpdef enum:
    MOST_LABELS = 256
    EDGE_LABEL = 0  # of whitespace, and of what lies beyond a text

# The labels of a chain that marks names. Each kind of name has four, from FIRST_NAME on.
cpdef enum:
    NO_NAME = 1
    FIRST_NAME = 2
    ALONE = 0
    BEGINS = 1
    GOES_ON = 2
    ENDS = 3
    NAME_PLACES = 4

# What a lexicon of names says of a group of words.
cpdef enum:
    IN_NO_NAME = 1
    IS_SURNAME = 2
    IS_FOREIGN = 4
    ENDS_NAMES = 8      # as 公司 does
    IS_LISTED = 16      # as a whole name
    STARTS_LISTED = 32  # these words start a longer one

cdef struct Traits:
    uint8_t flags
    uint8_t tag    # its usual part of speech
    uint8_t kind   # the kind of name that it seems to be by itself
    uint8_t lists  # a bit for each list that has it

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
    cdef const Traits* traits  # by group. Only a chain that marks names has them
