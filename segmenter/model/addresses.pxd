from libc.stdint cimport int32_t

from segmenter.model.characters cimport Text

cdef bint starts_url(Text* text, int32_t start, int32_t end) noexcept nogil
cdef bint is_ip_address(Text* text, int32_t start, int32_t end) noexcept nogil
cdef int32_t url_end(Text* text, int32_t position) noexcept nogil
cdef int32_t email_end(Text* text, int32_t start) noexcept nogil
