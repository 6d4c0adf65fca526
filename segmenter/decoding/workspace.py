"""The scratch memory in which one thread decodes one stretch of text at a time."""

import cython
from cython.cimports.libc.stdint import int32_t
from cython.cimports.libc.stdlib import free
from cython.cimports.segmenter.decoding.memory import grow, resize
from cython.cimports.segmenter.decoding.result import Result, clear
from cython.cimports.segmenter.decoding.workspace import Unit, Workspace

# In characters, and in arcs.
LARGEST_IDLE_WORKSPACE = cython.declare(cython.size_t, 1 << 20)

# The head of a linked list.
_idle = cython.declare(Workspace, None)


@cython.final
@cython.cclass
class Workspace:
    def __cinit__(self):
        self.result = Result()

    def reserve_units(self, count: cython.size_t) -> cython.int:
        if count < self.capacity:
            return 0
        capacity = self.capacity
        grow(cython.address(self.units), cython.address(capacity), count, cython.sizeof(Unit))
        resize(cython.address(self.stops), capacity, cython.sizeof(int32_t))
        resize(cython.address(self.starts), capacity, cython.sizeof(int32_t))
        resize(cython.address(self.chart), capacity, cython.sizeof(int32_t))
        resize(cython.address(self.forced_ends), capacity, cython.sizeof(int32_t))
        self.capacity = capacity
        return 0

    def __dealloc__(self):
        free(self.visible)
        free(self.origins)
        free(self.matches)
        free(self.symbols)
        free(self.units)
        free(self.stops)
        free(self.starts)
        free(self.chart)
        free(self.forced_ends)
        free(self.edges)
        free(self.hypotheses)
        free(self.arcs)


# The GIL guards the pool, so there is no lock for a fork to leave held.
def borrow_workspace() -> Workspace:
    global _idle
    if _idle is None:
        return Workspace()
    work = _idle
    _idle, work.next_idle = work.next_idle, None
    return work


def return_workspace(work: Workspace) -> cython.void:
    global _idle
    if work.result.capacity + work.arc_capacity <= LARGEST_IDLE_WORKSPACE:
        clear(work.result)
        work.next_idle, _idle = _idle, work
