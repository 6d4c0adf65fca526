from libc.stdint cimport int32_t, uint32_t, uint64_t

from segmenter.decoding.result cimport Result

cdef enum:
    CACHE_BITS = 15
    CACHED_STRINGS = 1 << CACHE_BITS

cdef str make_word(const uint32_t* characters, int32_t length)
cdef list make_words(Result result, int32_t first, int32_t end)
cdef void prefetch_words(Result result, int32_t first, int32_t end) noexcept

# Up to three code points of 21 bits, each plus one so that NUL differs from nothing.
cdef inline uint64_t short_key(const uint32_t* characters, int32_t length) noexcept nogil:
    cdef uint64_t key = characters[0] | <uint64_t>characters[1] << 21 | <uint64_t>characters[2] << 42
    return (key + 0x40000200001ULL) & ~(~<uint64_t>0 << 21 * length)
