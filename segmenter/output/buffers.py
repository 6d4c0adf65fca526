"""Bytes that grow without the GIL."""

from array import array
from itertools import accumulate

import cython
from cython.cimports.libc.stdint import int32_t
from cython.cimports.libc.stdlib import free


@cython.final
@cython.cclass
class Buffer:
    def take(self) -> bytes:
        return cython.cast(cython.p_char, self.data)[: self.size] if self.size else b""

    def __dealloc__(self):
        free(self.data)


@cython.final
@cython.cclass
class Snippets:
    def __init__(self, strings):
        encoded = [string.encode("utf-8", "backslashreplace") for string in strings]
        data: bytes = b"".join(encoded)
        offsets: int32_t[::1] = array("i", accumulate(map(len, encoded), initial=0))
        self.storage, self.longest = (data, offsets), max(map(len, encoded))
        self.data, self.offsets = data, cython.address(offsets[0])
