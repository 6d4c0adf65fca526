"""Output that is whole or absent."""

import errno
import io
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.files.compression import through_codec

MOST_LINKS = 40


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """A stream that becomes the file at `path` if the block ends well, and else is discarded."""
    if os.fspath(path) == "-":
        raise InputError("This output cannot go to standard output. Name a file.")
    target, old = _follow_links(os.fspath(path))
    if isinstance(target, int) or (old and not stat.S_ISREG(old.st_mode)):
        # A pipe, a device or a file that the shell has opened is not ours to replace.
        with open(target, "wb", closefd=not isinstance(target, int)) as stream:
            yield stream
        return
    aside = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.part")
    try:
        with open(aside, "xb", io.DEFAULT_BUFFER_SIZE) as stream:
            can_take_its_place = not old or _copy_owner_and_mode(old, aside)
            yield stream
            if old:
                stream.flush()
                os.fsync(stream.fileno())  # The old file goes only once the new one is on disk.
        if can_take_its_place:
            os.replace(aside, target)
        else:
            shutil.copyfile(aside, target)
            os.unlink(aside)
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
        encoded = through_codec(stream, path, "wb")
        try:
            yield encoded
        finally:
            if encoded is not stream:
                encoded.close()


def write_whole(path: StrPath, data: bytes) -> None:
    """A file that already has this content is only touched: replacing one safely is slow."""
    with suppress(OSError):
        old = os.lstat(path)
        if stat.S_ISREG(old.st_mode) and old.st_size == len(data):
            with open(path, "rb", 0) as stream:
                if stream.read() == data:
                    return os.utime(path)
    with writing(path) as output:
        output.write(data)
    return None


def writer_to(stream: BinaryIO, path: StrPath | None) -> Callable[[bytes], object]:
    """A reader at the other end gets each piece at once.

    A file is not flushed, or a compressed one's bytes would depend on the timing of reads.
    """

    def write_and_flush(data: bytes) -> None:
        stream.write(data)
        stream.flush()

    return write_and_flush if is_stream(path) else stream.write


def is_stream(path: StrPath | None) -> bool:
    """Whether output there goes straight to a reader, and makes no file."""
    if path is None or os.fspath(path) == "-":
        return True
    target, old = _follow_links(os.fspath(path))
    return isinstance(target, int) or bool(old and not stat.S_ISREG(old.st_mode))


def _follow_links(path: str) -> tuple[str | int, os.stat_result | None]:
    """The file that a path leads to, and its status. /dev/stdout leads to the descriptor 1."""
    for _ in range(MOST_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name), None
        try:
            status = os.lstat(path)
        except OSError:
            return path, None
        if not stat.S_ISLNK(status.st_mode):
            break
        path = os.path.join(folder, os.readlink(path))
    return path, status


def _copy_owner_and_mode(old: os.stat_result, path: str) -> bool:
    """False if we may not give a file to the old one's owner."""
    is_given = True
    if hasattr(os, "chown"):
        try:
            os.chown(path, old.st_uid, old.st_gid)
        except OSError:
            new = os.stat(path)
            is_given = (new.st_uid, new.st_gid) == (old.st_uid, old.st_gid)
    os.chmod(path, stat.S_IMODE(old.st_mode))
    return is_given


def refuse_overwrites(targets: Iterable[StrPath], sources: Iterable[StrPath]) -> None:
    """Raise if any target is one of the sources, under whatever name or link."""
    outputs = {identity: target for target in targets if (identity := _identity(target, 1))}
    for source in sources if outputs else ():
        if (identity := _identity(source, 0)) and (target := outputs.get(identity)):
            name = "Standard output" if target == "-" else os.fspath(target)
            raise InputError(f"{name} is also an input. Write the output elsewhere.")


def _identity(path: StrPath, stream: int) -> tuple[int, int] | None:
    """Which regular file this is. The path "-" is the standard stream with that descriptor."""
    try:
        status = os.stat(stream if os.fspath(path) == "-" else path)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument, with no file's name."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def describe(error: OSError) -> str:
    return f"Cannot write {error.filename or 'the output'}: {error.strerror or error}."
