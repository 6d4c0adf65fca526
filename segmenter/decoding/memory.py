"""Arrays that grow without the GIL."""

import cython
from cython.cimports.libc.stdint import INT32_MAX
from cython.cimports.libc.stdlib import realloc
from cython.cimports.segmenter.decoding.memory import PADDING


def resize(pointer: cython.p_void, count: cython.size_t, item: cython.size_t) -> cython.int:
    """Give `count` items to the array whose pointer lies at this address. Indices are 32 bits."""
    block = cython.cast(cython.pp_void, pointer)
    moved: cython.p_void = (
        realloc(block[0], (count + PADDING) * item) if count < INT32_MAX else cython.NULL
    )
    if moved is cython.NULL:
        with cython.gil:
            raise MemoryError
    block[0] = moved
    return 0


def grow(
    pointer: cython.p_void, capacity: cython.p_size_t, needed: cython.size_t, item: cython.size_t
) -> cython.int:
    size = max(needed + PADDING, capacity[0] + capacity[0] // 2)
    resize(pointer, size, item)
    capacity[0] = size
    return 0
