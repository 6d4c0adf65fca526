"""The scratch memory in which one thread decodes one text at a time."""

import cython
from cython.cimports.libc.stdint import INT32_MAX, int32_t, uint16_t, uint32_t
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.segmenter.decoding.workspace import Unit

# Room for the boundary units, and for reading a little past the end.
PADDING = cython.declare(cython.size_t, 32)
LARGEST_IDLE_WORKSPACE = cython.declare(cython.size_t, 1 << 16)

_idle_workspaces = cython.declare(list, [])


@cython.final
@cython.cclass
class Workspace:
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def reserve(self, length: cython.size_t) -> cython.int:
        """Make room for a text of `length` characters."""
        if length + PADDING <= self.capacity:
            return 0
        size = max(length + PADDING, 2 * self.capacity)
        _resize(cython.address(self.characters), size, cython.sizeof(uint32_t))
        _resize(cython.address(self.symbols), size, cython.sizeof(uint16_t))
        _resize(cython.address(self.units), size, cython.sizeof(Unit))
        _resize(cython.address(self.stops), size, cython.sizeof(int32_t))
        _resize(cython.address(self.starts), size, cython.sizeof(int32_t))
        _resize(cython.address(self.chart), size, cython.sizeof(int32_t))
        _resize(cython.address(self.ends), size, cython.sizeof(int32_t))
        self.capacity = size
        return 0

    def __dealloc__(self):
        free(self.characters)
        free(self.symbols)
        free(self.units)
        free(self.ends)
        free(self.stops)
        free(self.starts)
        free(self.chart)
        free(self.edges)
        free(self.hypotheses)
        free(self.arcs)


# The GIL guards the pool, so there is no lock for a fork to leave held.
@cython.cfunc
def borrow_workspace() -> Workspace:
    return _idle_workspaces.pop() if _idle_workspaces else Workspace()


@cython.cfunc
def return_workspace(work: Workspace) -> cython.void:
    if work.capacity <= LARGEST_IDLE_WORKSPACE:
        _idle_workspaces.append(work)


@cython.cfunc
@cython.nogil
def grow(
    block: cython.p_void, capacity: cython.p_size_t, needed: cython.size_t, item: cython.size_t
) -> cython.p_void:
    """`block` with room for `needed` items and half as many again. Updates `capacity`."""
    size = needed + needed // 2 + PADDING
    _resize(cython.address(block), size, item)
    capacity[0] = size
    return block


@cython.cfunc
@cython.nogil
def _resize(pointer: cython.p_void, count: cython.size_t, item: cython.size_t) -> cython.int:
    """Give `count` items to the array whose pointer lies at this address. Indices are 32 bits."""
    block = cython.cast(cython.pp_void, pointer)
    moved: cython.p_void = realloc(block[0], count * item) if count <= INT32_MAX else cython.NULL
    if moved is cython.NULL:
        with cython.gil:
            raise MemoryError
    block[0] = moved
    return 0
