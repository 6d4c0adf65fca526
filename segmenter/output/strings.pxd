from libc.stdint cimport int32_t, uint32_t

from segmenter.decoding.result cimport Result

cdef str make_word(const uint32_t* characters, int32_t length)
cdef list make_words(Result result, int32_t first, int32_t end)
cdef void prefetch_words(Result result, int32_t first, int32_t end) noexcept
