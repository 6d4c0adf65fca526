"""Output that is whole or absent."""

import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from segmenter.errors import InputError
from segmenter.files.compression import through_codec
from segmenter.model import StrPath


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """A stream that becomes the file at `path` if the block ends well, and else is discarded."""
    if os.fspath(path) == "-":
        raise InputError("This output cannot go to standard output. Name a file.")
    replaces = os.path.exists(path)
    if replaces and not os.path.isfile(path):
        with open(path, "wb") as device:  # A pipe or /dev/null is not ours to replace.
            yield device
        return
    target = os.path.realpath(path) if os.path.islink(path) else path
    aside = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.part")
    try:
        with open(aside, "xb") as stream:
            if replaces:
                shutil.copymode(target, aside)
            yield stream
            if replaces:
                stream.flush()
                os.fsync(stream.fileno())  # The old file goes only once the new one is on disk.
        os.replace(aside, target)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(aside)
        if isinstance(error, OSError) and error.errno and error.filename in (None, aside):
            error.filename = os.fspath(path)
        raise


@contextmanager
def writing(path: StrPath) -> Iterator[BinaryIO]:
    """Like `replacing`, and compresses where the name ends in .gz, .bz2 or .xz."""
    with replacing(path) as stream:
        encoded = through_codec(stream, Path(path), "wb")
        try:
            yield encoded
        finally:
            if encoded is not stream:
                encoded.close()


def refuse_overwrites(targets: Iterable[StrPath], sources: Iterable[StrPath]) -> None:
    """Raise if any target is one of the sources, under whatever name or link."""
    inputs = {identity for source in sources if (identity := _identity(source, 0))}
    for target in targets:
        if _identity(target, 1) in inputs:
            name = "Standard output" if target == "-" else os.fspath(target)
            raise InputError(f"{name} is also an input. Write the output elsewhere.")


def _identity(path: StrPath, stream: int) -> tuple[int, int] | None:
    """Which regular file this is. The path "-" is the standard stream with that descriptor."""
    try:
        status = os.stat(stream if os.fspath(path) == "-" else path)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def describe(error: OSError) -> str:
    return f"Cannot write {error.filename or 'the output'}: {error.strerror or error}."
