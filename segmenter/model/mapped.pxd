cdef class Mapped:
    cdef list copies

    cdef int open(self, object arrays) except? -1
    cdef int move_to_huge_pages(self) except? -1

cdef const void* start_of(object arrays, str name, size_t size) except? NULL

cdef inline int require(bint condition, str name) except -1:
    if not condition:
        raise ValueError(f"the table {name!r} does not fit the others")
    return 0
