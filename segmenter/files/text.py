"""Bytes to lines of text: the one place where users' files are opened and decoded."""

import codecs
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from segmenter.errors import InputError
from segmenter.files.compression import is_compressed, through_codec
from segmenter.model import StrPath

STANDARD_INPUT = Path("-")
LONGEST_LINE = 20_000_000
BLOCK_BYTES = 1 << 19
SAMPLE_BYTES = 1 << 16
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs"]
# Until such a byte comes, every encoding reads the same.
TELLING_BYTE = re.compile(rb"[\0\x80-\xff]")

Progress = Callable[[float], object]


@dataclass(frozen=True)
class TextFile:
    """A file to read. `progress` is told how many bytes of it each read used.

    `before_waiting` is called whenever all the lines that have arrived have been taken.
    """

    path: Path
    encoding: str | None = None
    progress: Progress | None = None
    before_waiting: Callable[[], object] | None = None

    def __str__(self) -> str:
        return "standard input" if self.path == STANDARD_INPUT else str(self.path)

    def error(self, line: int, fault: str) -> InputError:
        return InputError(f"{self}, line {line}: {fault}")

    def lines(self) -> Iterator[str]:
        """Each line, with its ending. Only LF, CRLF and CR end one."""
        for block in self.blocks():
            yield from io.StringIO(block, newline="")
            if self.before_waiting:
                self.before_waiting()

    def blocks(self) -> Iterator[str]:
        """The text in pieces of whole lines, each as soon as it arrives."""
        line = 1
        unfinished: list[str] = []
        length = 0
        try:
            for text in self._decoded():
                # A last CR may be half of a CRLF.
                end = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
                length += _first_line_length(text)
                if length > LONGEST_LINE:
                    raise self.error(
                        line, f"it is over the limit of {LONGEST_LINE:,} characters. Break it up."
                    )
                if end:
                    block = "".join([*unfinished, text[:end]])
                    unfinished, length = [], len(text) - end
                    line += _count_line_ends(block)
                    if "\ufeff" in block:  # It also turns up where files were joined end to end.
                        block = block.replace("\n\ufeff", "\n").removeprefix("\ufeff")
                    yield block
                unfinished.append(text[end:])
        except UnicodeDecodeError as error:
            raise self.error(
                line + _count_line_ends("".join(unfinished)),
                f"the bytes {error.object[error.start : error.end].hex(' ')} are not valid "
                f"{error.encoding}. Repair the file, or name its encoding with --encoding.",
            ) from None
        except UnicodeError as error:
            raise InputError(
                f"Cannot read {self}: {error}. Name its encoding with --encoding."
            ) from None
        if block := "".join(unfinished).removeprefix("\ufeff"):
            yield block

    def _decoded(self) -> Iterator[str]:
        decoder = _decoder_for(self.encoding) if self.encoding else None
        chunks = self._chunks()
        for chunk in chunks:
            if decoder is None:
                if not (telling := TELLING_BYTE.search(chunk)):
                    yield chunk.decode("ascii")
                    continue
                start = telling.start() & ~1  # UTF-16 comes in pairs of bytes.
                chunk = _fill_sample(chunk, start, chunks)
                decoder = _decoder_for(_detect(chunk[start : start + SAMPLE_BYTES], str(self)))
            yield from _decode(decoder, chunk)
        if decoder:
            yield decoder.decode(b"", final=True)

    def _chunks(self) -> Iterator[bytes]:
        try:
            with ExitStack() as stack:
                if self.path == STANDARD_INPUT:
                    raw = cast(io.BufferedReader, sys.stdin.buffer)
                else:
                    raw = stack.enter_context(open(self.path, "rb"))
                # `read1` does not wait for more than has been typed.
                read = raw.read1
                if is_compressed(self.path):
                    read = stack.enter_context(through_codec(raw, self.path, "rb")).read
                used = 0
                while chunk := read(BLOCK_BYTES):
                    if self.progress:
                        before, used = used, raw.tell() if raw.seekable() else used + len(chunk)
                        self.progress(used - before)
                    yield chunk
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(f"Cannot read {self}: {reason}.") from error


def files_under(paths: Iterable[StrPath]) -> Iterator[Path]:
    """The paths, with each folder replaced by its files in order of name. Hidden ones stay out."""
    for path in map(Path, paths):
        if path == STANDARD_INPUT or not path.is_dir():
            yield path
            continue
        # A folder that cannot be listed is passed on, so that reading it reports why.
        unlisted: list[OSError] = []
        for folder, folders, names in os.walk(path, onerror=unlisted.append):
            links = [name for name in folders if os.path.islink(os.path.join(folder, name))]
            folders[:] = sorted(name for name in folders if name[0] != ".")
            yield from (Path(folder, name) for name in sorted(names + links) if name[0] != ".")
        yield from (Path(error.filename) for error in unlisted)


def decode(data: bytes, encodings: Sequence[str]) -> str:
    """Bytes in any of some encodings."""
    try:
        return data.decode(
            _detect(data, "This input", encodings) if TELLING_BYTE.search(data) else "ascii"
        )
    except UnicodeDecodeError as error:
        raise InputError(f"These bytes are not text ({error}). Decode them first.") from None


def _detect(sample: bytes, name: str, encodings: Sequence[str] = ENCODINGS) -> str:
    import chardet

    found = chardet.detect(
        sample, include_encodings=encodings, no_match_encoding="utf-8", compat_names=False
    )
    if not found["encoding"]:
        raise InputError(
            f"{name} is not text in UTF-8, UTF-16, GB18030 or Big5. "
            "Save it as one of those, or name its encoding with --encoding."
        )
    return found["encoding"]


def _decoder_for(encoding: str) -> codecs.IncrementalDecoder:
    try:
        b"\0\0\0\0".decode(encoding, "ignore")  # Refuses codecs such as `hex` that give no text.
    except LookupError:
        raise InputError(f"{encoding!r} is not an encoding. Try utf-8, gb18030 or big5.") from None
    return codecs.getincrementaldecoder(encoding)()


def _fill_sample(chunk: bytes, start: int, chunks: Iterator[bytes]) -> bytes:
    """Read on while there is little to judge by, but never wait past the end of a typed line."""
    while len(chunk) - start < SAMPLE_BYTES and not chunk.endswith((b"\n", b"\n\0")):
        if not (more := next(chunks, b"")):
            break
        chunk += more
    return chunk


def _decode(decoder: codecs.IncrementalDecoder, chunk: bytes) -> Iterator[str]:
    """The chunk's text. At a bad byte, all that came before it, so that its line is known."""
    state = decoder.getstate()
    try:
        yield decoder.decode(chunk)
    except UnicodeDecodeError as error:
        decoder.setstate(state)
        yield decoder.decode(chunk[: max(len(chunk) - len(error.object) + error.start, 0)])
        raise


def _first_line_length(text: str) -> int:
    end = text.find("\n") % (len(text) + 1)
    return text.find("\r", 0, end) % (end + 1)


def _count_line_ends(text: str) -> int:
    lone_returns = text.count("\r") - text.count("\r\n") if "\r" in text else 0
    return text.count("\n") + lone_returns
