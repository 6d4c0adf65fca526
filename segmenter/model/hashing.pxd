from libc.stdint cimport uint16_t, uint64_t

# Each compiler has its own names for these, which setup.py gives.
cdef extern from *:
    void PREFETCH(const char* address, int hint) noexcept nogil
    enum: PREFETCH_FOR_READING

cdef inline void prefetch(const void* address) noexcept nogil:
    cdef volatile char effect = 0  # Without one, GCC drops a whole loop that only prefetches.
    PREFETCH(<const char*>address, PREFETCH_FOR_READING)

# A key picks a bucket, and the bucket's pilot steers the key to a slot that no other key has.
cdef struct Index:
    const uint16_t* pilots
    uint64_t multiplier
    uint64_t buckets
    uint64_t slots

cdef inline uint64_t scramble(uint64_t key) noexcept nogil:
    return key * 0x9E3779B97F4A7C15ULL

# From 0 to below `size`, by a hash's high bits.
cdef inline size_t reduce(uint64_t hashed, uint64_t size) noexcept nogil:
    return ((hashed >> 32) * size) >> 32

cdef inline size_t bucket_of(uint64_t key, uint64_t buckets) noexcept nogil:
    return reduce(scramble(key), buckets)

cdef inline size_t steer(uint64_t hashed, uint64_t pilot, uint64_t slots) noexcept nogil:
    return reduce((hashed ^ scramble(pilot)) * 0xD6E8FEB86659FD93ULL, slots)

# Always in range. An absent key lands on some other key's slot, so the caller compares keys.
cdef inline size_t slot_of(const Index* index, uint64_t key) noexcept nogil:
    cdef uint64_t hashed = key * index.multiplier
    return steer(hashed, index.pilots[reduce(hashed, index.buckets)], index.slots)

cdef inline void prefetch_pilot(const Index* index, uint64_t key) noexcept nogil:
    prefetch(index.pilots + reduce(key * index.multiplier, index.buckets))

cdef Index open_index(object pilots, size_t slots) except *
