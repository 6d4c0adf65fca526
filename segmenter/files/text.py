"""Bytes to lines of text: the one place where users' text files are opened and decoded."""

import codecs
import io
import lzma
import os
import re
import stat
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain, islice, tee
from typing import cast

from segmenter.errors import InputError
from segmenter.files import StrPath, charsets
from segmenter.files.compression import content_suffix, is_compressed, through_codec

LONGEST_LINE = 20_000_000
BLOCK_BYTES = 1 << 19
OTHER_WORKBOOKS = (".xlsm", ".xlsb", ".xls", ".ods")
WORKBOOKS = (".xlsx", *OTHER_WORKBOOKS)
# How other kinds of file begin.
SIGNATURES = {
    rb"%PDF-\d": "a PDF document",
    rb"PK\x03\x04.*(?:word/)": "a Word document",
    rb"PK\x03\x04.*(?:xl/)": "an Excel workbook, but not named .xlsx",
    rb"PK\x03\x04.*(?:ppt/)": "a PowerPoint presentation",
    rb"PK\x03\x04": "a ZIP archive or an office document",
    rb"\xd0\xcf\x11\xe0": "an old or encrypted Office file, such as .doc, and not named .xls",
    rb"\{\\rtf1": "an RTF document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x1f\x8b|\xfd7zXZ|BZh\d1AY": "compressed, but not named .gz, .bz2 or .xz",
    rb"Rar!\x1a|7z\xbc\xaf|\x28\xb5\x2f\xfd": "an archive",
    rb"PAR1\x15": "a Parquet table",
    rb"SQLite format 3\0": "an SQLite database",
    rb"\x40\x15\0\0": "a Sogou cell dictionary",
    rb"\x89SEG": "a saved model or classifier",
}
SIGNATURE = re.compile(b"|".join(b"(%s)" % start for start in SIGNATURES), re.DOTALL)

Progress = Callable[[float], object]


class TextFile:
    """A file to read, once. `progress` is told how many bytes of it each read used.

    `sheet` is for a workbook, and `quoting` for a TSV file. `unless_unicode` is an encoding that
    yields to UTF-8 and UTF-16. `unwrap` is for the texts in it. `before_waiting` is called whenever
    all the lines that have arrived have been taken.
    """

    def __init__(
        self,
        path: StrPath,
        encoding: str | None = None,
        progress: Progress | None = None,
        sheet: str | None = None,
        *,
        quoting: bool | None = None,
        unless_unicode: str | None = None,
        unwrap: bool = False,
    ) -> None:
        self.path = path = os.fspath(path)
        self.is_standard_input = path == "-"
        self.suffix = content_suffix(path)
        # If not, it may be a pipe, whose next line can be slow to come.
        self._size = None if self.is_standard_input else _size_on_disk(path)
        self.is_on_disk = self._size is not None
        self._is_bare_utf8: bool | None = None
        self.sheet, self.quoting, self.unwrap = sheet, quoting, unwrap
        self._encoding, self._unless_unicode = encoding, unless_unicode
        self.progress = progress
        self.before_waiting: Callable[[], object] | None = None
        self._blocks: Iterator[str] | None = None

    def __str__(self) -> str:
        return "standard input" if self.is_standard_input else self.path

    def error(self, line: int, fault: str) -> InputError:
        return InputError(f"{self}, line {line}: {fault}")

    def text_if_under(self, size: int) -> str | None:
        """All of a file that is known to hold fewer bytes of text."""
        if self._size is None or self._size >= size or is_compressed(self.path):
            return None
        # Reading in blocks costs more than cutting a few lines does, and most files are UTF-8.
        with suppress(OSError, UnicodeDecodeError), open(self.path, "rb", 0) as stream:
            if not (self._encoding or SIGNATURE.match(data := stream.read(size))):
                text = _without_marks(data.decode())
                if len(data) == self._size:
                    if self.progress:
                        self.progress(len(data))
                    return text
        return "".join(self.blocks())

    def content(self) -> bytes:
        """All of a file that is not text."""
        return b"".join(self._chunks(self.progress))

    def blocks(self) -> Iterator[str]:
        """The text in pieces of whole lines, each as soon as it arrives."""
        blocks, self._blocks = self._blocks or self._read_blocks(), None
        return blocks

    def lines(self) -> Iterator[str]:
        """Each line, with its ending."""
        return chain.from_iterable(self._line_blocks())

    def _line_blocks(self) -> Iterator[list[str]]:
        for block in self.blocks():
            yield split_lines(block)
            if self.before_waiting:
                self.before_waiting()

    def peek(self, is_enough: Callable[[list[str]], bool]) -> list[str]:
        """The first lines, which stay unread. It takes a block at a time until it has enough."""
        blocks, taken, lines = self.blocks(), [], []
        for block in blocks:
            taken.append(block)
            lines += split_lines(block)
            if is_enough(lines):
                break
        self._blocks = chain(taken, blocks)
        return lines

    def first_line(self) -> str:
        """The first that is not blank. It stays unread."""
        return next(filter(str.strip, self.peek(lambda lines: any(map(str.strip, lines)))), "")

    def is_bare_utf8(self) -> bool:
        """Whether it is UTF-8 with no byte-order mark. Of a pipe, as far as can be told yet."""
        if self.suffix in WORKBOOKS:
            return False
        if self._is_bare_utf8 is None and self.is_on_disk:
            (copy := TextFile(self.path, self._encoding)).first_line()  # So that none stays open.
            return copy.is_bare_utf8()
        if self._is_bare_utf8 is None:
            self.first_line()
        return self._is_bare_utf8 is not False

    def _read_blocks(self) -> Iterator[str]:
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
                    line += count_line_ends(block)
                    yield _without_marks(block)
                unfinished.append(text[end:])
        except UnicodeDecodeError as error:
            raise self.error(
                line + count_line_ends("".join(unfinished)),
                f"the bytes {error.object[error.start : error.end].hex(' ')} are not valid "
                f"{error.encoding}. Repair the file, or name its encoding with --encoding.",
            ) from None
        except UnicodeError as error:
            raise InputError(
                f"Cannot read {self}: {error}. Name its encoding with --encoding."
            ) from None
        if block := _without_marks("".join(unfinished)):
            yield block

    def _decoded(self) -> Iterator[str]:
        chunks = self._chunks(self.progress)
        first = next(chunks, b"")
        if other := SIGNATURE.match(first):
            kind = [*SIGNATURES.values()][cast(int, other.lastindex) - 1]
            raise InputError(f"{self} is not text: it is {kind}. Save its content as text or CSV.")
        chunks = chain([first], chunks)
        detect = partial(charsets.detect, name=str(self), unless_unicode=self._unless_unicode)
        if self._encoding:
            encoding = self._encoding
        elif self.is_on_disk:
            rest = islice(self._chunks(None), 1, None) if len(first) == BLOCK_BYTES else ()
            encoding = detect(chain([first], rest))
        else:
            # Until another byte comes, every encoding reads the same.
            while (chunk := next(chunks, b"")).isascii() and b"\0" not in chunk:
                if not chunk:
                    return
                yield chunk.decode("ascii")
            chunks, ahead = tee(chain([chunk], chunks))
            encoding = detect(ahead, is_piped=True)
            del ahead  # Or it would hold on to every chunk.
        decoder = charsets.decoder_for(encoding)
        is_utf8 = codecs.lookup(encoding).name.startswith("utf-8")
        self._is_bare_utf8 = is_utf8 and not first.startswith(codecs.BOM_UTF8)
        for chunk in chunks:
            yield from _decode(decoder, chunk)
        yield decoder.decode(b"", final=True)

    def _chunks(self, progress: Progress | None) -> Iterator[bytes]:
        try:
            with ExitStack() as stack:
                if self.is_standard_input:
                    raw = cast(io.BufferedReader, sys.stdin.buffer)
                else:
                    opened = stack.enter_context(open(self.path, "rb", io.DEFAULT_BUFFER_SIZE))
                    raw = cast(io.BufferedReader, opened)
                stream = through_codec(raw, self.path, "rb")
                # `read1` does not wait for more than has been typed.
                read = raw.read1 if stream is raw else stack.enter_context(stream).read
                used = 0
                while chunk := read(BLOCK_BYTES):
                    if progress:
                        before, used = used, raw.tell() if raw.seekable() else used + len(chunk)
                        progress(used - before)
                    yield chunk
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(f"Cannot read {self}: {reason}.") from error


def split_lines(text: str) -> list[str]:
    """Each with its ending. Only LF, CRLF and CR end a line."""
    return io.StringIO(text, newline="").readlines()


def _size_on_disk(path: str) -> int | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def _without_marks(block: str) -> str:
    """A byte-order mark also turns up where files were joined end to end."""
    return block.replace("\n\ufeff", "\n").removeprefix("\ufeff") if "\ufeff" in block else block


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


def count_line_ends(text: str) -> int:
    lone_returns = text.count("\r") - text.count("\r\n") if "\r" in text else 0
    return text.count("\n") + lone_returns
