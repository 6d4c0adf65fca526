"""The model file's container: a fixed prefix, a JSON header, then aligned little-endian arrays."""

from __future__ import annotations

import json
import struct
import zlib
from collections.abc import Mapping
from mmap import mmap
from typing import Any

from segmenter.errors import ModelError

MAGIC = b"\x89SEGMENT"
FORMAT = 1
ALIGNMENT = 64
# Magic, format version, CRC-32 of all that follows the prefix, file size, header size.
PREFIX = struct.Struct("<8sIIQQ")
TYPE_OF_WIDTH = {1: "B", 2: "H", 4: "I", 8: "Q"}
REMEDY = "Copy it again, or rebuild it with `segmenter train`."


def pack(header: Mapping[str, Any], arrays: Mapping[str, Any]) -> bytes:
    """A file's bytes. Each array is any contiguous buffer of integers."""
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
    return b"".join([PREFIX.pack(MAGIC, FORMAT, checksum, size, len(text)), text, body])


def unpack(
    data: bytes | mmap, name: str, *, verify: bool
) -> tuple[dict[str, Any], dict[str, memoryview]]:
    """The header, and views of the arrays. `verify` reads every byte to test the checksum."""
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise ModelError(f"{name} is not a segmenter model. Make one with `segmenter train`.")
    if len(data) < PREFIX.size:
        raise ModelError(f"{name} is truncated: it has only {len(data)} bytes. {REMEDY}")
    _, version, checksum, size, header_size = PREFIX.unpack_from(data)
    if version > FORMAT:
        raise ModelError(
            f"{name} is model format {version}; this release reads up to {FORMAT}. "
            "Upgrade the package."
        )
    if len(data) < size:
        raise ModelError(f"{name} is truncated: it has {len(data):,} of {size:,} bytes. {REMEDY}")
    content = memoryview(data)[PREFIX.size :]
    if version < 1 or len(data) > size or (verify and zlib.crc32(content) != checksum):
        raise corrupt(name, "its checksum does not match")
    try:
        header = json.loads(bytes(content[:header_size]))
        arrays = {}
        for array, (kind, start, length) in header.pop("arrays").items():
            if (PREFIX.size + header_size + start) % ALIGNMENT or start < 0:
                raise ValueError(f"the table {array!r} is misaligned")
            arrays[array] = content[header_size + start :][:length].cast(kind)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise corrupt(name, error) from error
    return header, arrays


def corrupt(name: str, reason: object) -> ModelError:
    return ModelError(f"{name} is corrupt ({reason}). {REMEDY}")
