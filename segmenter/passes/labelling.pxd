from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from segmenter.model.chains cimport MOST_LABELS, Chain
from segmenter.model.hashing cimport prefetch

cpdef enum:
    ITEM_FEATURES = 32
    MOST_ITEMS = 128  # in one search

# Something to label: a word, a unit, or a gap inside a word.
cdef struct Item:
    uint32_t features[<int>ITEM_FEATURES]  # only set where it has a choice
    uint32_t choices                       # where the chain lists its labels
    int32_t start                          # of a unit, in characters
    int32_t end
    uint8_t feature_count
    uint8_t label
    uint8_t wanted                         # in training; 0 where it is not known

ctypedef int32_t Totals[<int>MOST_LABELS]
ctypedef uint8_t Ranks[<int>MOST_LABELS]

cdef void choose_labels(
    Chain chain, Item* items, int32_t count, int32_t before, int32_t margin
) noexcept nogil

cdef inline bint has_choice(Chain chain, const Item* item) noexcept nogil:
    return chain.choices[item.choices] > 0

# Give an item a feature of this number, which is of two values together.
cdef inline void add_feature(
    Chain chain, Item* item, int number, uint64_t first, uint64_t second
) noexcept nogil:
    cdef uint64_t mixed = (first + number + 1) * 0xD6E8FEB86659FD93ULL
    mixed = (mixed ^ mixed >> 32 ^ second) * 0x9E3779B97F4A7C15ULL
    cdef uint32_t feature = mixed >> 34 & chain.feature_mask
    prefetch(chain.weights + feature)
    item.features[item.feature_count] = feature
    item.feature_count += 1
