"""The container of every file that the package saves: a prefix, a JSON header, aligned arrays."""

from __future__ import annotations

import json
import mmap
import os
import struct
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from segmenter.errors import ModelError
from segmenter.files import StrPath

ALIGNMENT = 64
# Magic, format version, CRC-32 of all that follows the prefix, file size, header size.
PREFIX = struct.Struct("<8sIIQQ")
TYPE_OF_WIDTH = {1: "B", 2: "H", 4: "I", 8: "Q"}
# What using a header of the wrong shape can raise.
FAULTS = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


class Container(NamedTuple):
    """One kind of file. `noun` and `maker` are for its error messages."""

    magic: bytes
    format: int
    noun: str
    maker: str

    def pack(self, header: Mapping[str, Any], arrays: Mapping[str, Any]) -> bytes:
        """A file's bytes. Each array is any flat, contiguous buffer of numbers."""
        body = bytearray()
        places = {}
        for name, array in sorted(arrays.items()):
            view = memoryview(array)
            body += bytes(-len(body) % ALIGNMENT)
            places[name] = [TYPE_OF_WIDTH[view.itemsize], len(body), view.nbytes]
            body += view
        text = json.dumps({**header, "arrays": places}, sort_keys=True).encode()
        text += b" " * (-(PREFIX.size + len(text)) % ALIGNMENT)
        checksum = zlib.crc32(body, zlib.crc32(text))
        size = PREFIX.size + len(text) + len(body)
        prefix = PREFIX.pack(self.magic, self.format, checksum, size, len(text))
        return b"".join([prefix, text, body])

    def read(self, path: StrPath) -> bytes:
        """A file's content, which no later change to the file can harm."""
        try:
            with open(os.fspath(path), "rb") as stream:
                start = stream.read(len(self.magic))
                return start + stream.read() if start == self.magic else start
        except OSError as error:
            raise ModelError(
                f"Cannot open the {self.noun} {os.fspath(path)}: {error.strerror}. "
                f"Check the path, or make a {self.noun} with {self.maker}."
            ) from error

    @contextmanager
    def reading(
        self, data: bytes | mmap.mmap, name: str, *, verify: bool = True
    ) -> Iterator[tuple[dict[str, Any], dict[str, memoryview]]]:
        """The header, and views of the arrays. If the block trips over them, the file is corrupt.

        `verify` reads every byte to test the checksum.
        """
        header_size = self._check(data, name, verify)
        content = memoryview(data)[PREFIX.size :]
        try:
            header = json.loads(bytes(content[:header_size]))
            arrays = {}
            for array, (kind, start, length) in header.pop("arrays").items():
                if (PREFIX.size + header_size + start) % ALIGNMENT or start < 0:
                    raise ValueError(f"the table {array!r} is misaligned")
                arrays[array] = content[header_size + start :][:length].cast(kind)
            yield header, arrays
        except ModelError:
            raise
        except FAULTS as error:
            raise self.corrupt(name, error) from error

    @staticmethod
    def format_of(data: bytes | mmap.mmap) -> int:
        return int(PREFIX.unpack_from(data)[1])

    def corrupt(self, name: str, reason: object) -> ModelError:
        return self._damaged(f"{name} is corrupt ({reason})")

    def _damaged(self, fault: str) -> ModelError:
        return ModelError(f"{fault}. Copy it again, or rebuild it with {self.maker}.")

    def _check(self, data: bytes | mmap.mmap, name: str, verify: bool) -> int:
        """Returns the header's size."""
        if not self.magic.startswith(data[: len(self.magic)]):
            raise ModelError(f"{name} is not a segmenter {self.noun}. Make one with {self.maker}.")
        if len(data) < PREFIX.size:
            raise self._damaged(f"{name} is truncated: it has only {len(data)} bytes")
        _, version, checksum, size, header_size = PREFIX.unpack_from(data)
        if version > self.format:
            raise ModelError(
                f"{name} is {self.noun} format {version}; this release reads up to {self.format}. "
                "Upgrade the package."
            )
        if len(data) < size:
            raise self._damaged(f"{name} is truncated: it has {len(data):,} of {size:,} bytes")
        content = memoryview(data)[PREFIX.size :]
        if version < 1 or len(data) > size or (verify and zlib.crc32(content) != checksum):
            raise self.corrupt(name, "its checksum does not match")
        return int(header_size)
