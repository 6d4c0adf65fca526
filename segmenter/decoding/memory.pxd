cdef enum:
    PADDING = 32  # items of room for boundaries, and for reading a little past the end

cdef int resize(void* pointer, size_t count, size_t item) except? -1 nogil
cdef int grow(void* pointer, size_t* capacity, size_t needed, size_t item) except? -1 nogil

# Room for `needed` items in the array whose pointer lies at this address.
cdef inline int reserve(void* pointer, size_t* capacity, size_t needed, size_t item) except -1 nogil:
    return grow(pointer, capacity, needed, item) if needed >= capacity[0] else 0
