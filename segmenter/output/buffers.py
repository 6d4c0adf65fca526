"""Bytes that grow without the GIL."""

import cython
from cython.cimports.libc.stdlib import free


@cython.final
@cython.cclass
class Buffer:
    @cython.cfunc
    def take(self) -> bytes:
        return cython.cast(cython.p_char, self.data)[: self.size] if self.size else b""

    def __dealloc__(self):
        free(self.data)
