from libc.stdint cimport int32_t, uint32_t

cdef str make_word(const uint32_t* characters, int32_t length)
cdef list list_words(const uint32_t* characters, const int32_t* ends, int32_t count)
