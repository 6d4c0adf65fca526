from libc.stdint cimport uint16_t, uint64_t

cdef extern from *:
    void prefetch "__builtin_prefetch" (const void* address) noexcept nogil

# A key picks a bucket, and the bucket's pilot steers the key to a slot that no other key has.
cdef struct Index:
    const uint16_t* pilots
    uint64_t buckets
    uint64_t slots

cdef inline uint64_t scramble(uint64_t key) noexcept nogil:
    return key * 0x9E3779B97F4A7C15ULL

cdef inline size_t bucket_of(uint64_t key, uint64_t buckets) noexcept nogil:
    return ((scramble(key) >> 32) * buckets) >> 32

cdef inline size_t steer(uint64_t key, uint64_t pilot, uint64_t slots) noexcept nogil:
    return ((((scramble(key) ^ scramble(pilot)) * 0xD6E8FEB86659FD93ULL) >> 32) * slots) >> 32

# Always in range. An absent key lands on some other key's slot, so the caller compares keys.
cdef inline size_t slot_of(const Index* index, uint64_t key) noexcept nogil:
    return steer(key, index.pilots[bucket_of(key, index.buckets)], index.slots)

cdef Index open_index(object pilots, size_t slots) except *
