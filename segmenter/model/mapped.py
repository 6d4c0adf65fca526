"""The base of every set of typed pointers into a model's arrays.

The inner loops read those with no bounds checks, so every size, and every stored value that they
use as an index, is checked on opening. A misfit raises ValueError or KeyError.
"""

import mmap

import cython
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.segmenter.model.mapped import require

HUGE_PAGE = 1 << 21
ALIGNMENT = 64


@cython.cclass
class Mapped:
    def __init__(self, arrays):
        # All stay alive, since another thread may still be reading the first.
        self.copies = [arrays]
        self.open(arrays)

    def open(self, arrays: object) -> cython.int:
        """Check the arrays, and point into them."""
        raise NotImplementedError

    def move_to_huge_pages(self) -> cython.int:
        """Read from a copy on huge pages, where the system has them: fewer look-ups miss the TLB.

        Copying takes a few milliseconds, so it suits only a process with much to cut.
        """
        if len(self.copies) > 1 or not hasattr(mmap, "MADV_HUGEPAGE"):
            return 0
        arrays = self.copies[0]
        size = sum([array.nbytes + ALIGNMENT for array in arrays.values()])
        try:
            memory = mmap.mmap(-1, size + -size % HUGE_PAGE, mmap.MAP_PRIVATE)
            memory.madvise(mmap.MADV_HUGEPAGE)
        except OSError:
            return 0
        copy, free = {}, memoryview(memory)
        for name, array in arrays.items():
            free[: array.nbytes] = array.cast("B")
            copy[name] = free[: array.nbytes].cast(array.format)
            free = free[array.nbytes + -array.nbytes % ALIGNMENT :]
        self.copies.append(copy)
        return self.open(copy)


def start_of(arrays: object, name: str, size: cython.size_t) -> cython.p_const_void:
    """The address of an array that must be `size` bytes long."""
    data: cython.const[uint8_t][::1] = arrays[name].cast("B")
    require(len(data) == size > 0, name)
    return cython.address(data[0])
