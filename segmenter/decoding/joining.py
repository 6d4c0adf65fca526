"""Text to UTF-8 bytes with a delimiter between the words, with no Python string for any word."""

import cython
from cython.cimports.libc.stdint import int32_t, uint8_t, uint32_t
from cython.cimports.libc.stdlib import free
from cython.cimports.segmenter.decoding.decoder import Decoder
from cython.cimports.segmenter.decoding.scan import Source, character_at, source_of
from cython.cimports.segmenter.decoding.workspace import (
    Workspace,
    borrow_workspace,
    grow,
    return_workspace,
)
from cython.cimports.segmenter.model.layout import CODE_BITS, SPACE
from cython.cimports.segmenter.model.tables import Characters, entry_of

Output = cython.struct(
    data=cython.pointer[uint8_t],
    size=cython.size_t,
    capacity=cython.size_t,
    delimiter=cython.p_const_char,
    delimiter_size=cython.size_t,
)


def join_words(decoder: Decoder, text, delimiter: bytes) -> bytes:
    """Each line's words, without its whitespace. Every LF, CRLF or CR becomes LF."""
    source = source_of(text)
    work = borrow_workspace()
    output = Output(
        data=cython.NULL, size=0, capacity=0, delimiter=delimiter, delimiter_size=len(delimiter)
    )
    try:
        with cython.nogil:
            _join_lines(decoder, source, work, cython.address(output))
        return_workspace(work)
        return cython.cast(cython.p_char, output.data)[: output.size] if output.size else b""
    finally:
        free(output.data)


@cython.cfunc
@cython.nogil
def _join_lines(
    decoder: Decoder, source: Source, work: Workspace, output: cython.pointer[Output]
) -> cython.int:
    line = source
    while line.start < source.end:
        line.end = line.start
        while line.end < source.end and character_at(source, line.end) not in (0x0A, 0x0D):
            line.end += 1
        decoder.decode(line, work)
        needed = (
            output.size
            + 4 * cython.cast(cython.size_t, work.length)
            + output.delimiter_size * work.word_count
            + 1
        )
        if needed > output.capacity:
            output.data = cython.cast(
                cython.pointer[uint8_t],
                grow(output.data, cython.address(output.capacity), needed, 1),
            )
        output.size = (
            _write_words(cython.address(decoder.tables.characters), work, output) - output.data
        )
        line.start = line.end + 1
        if line.end < source.end:
            output.data[output.size] = b"\n"
            output.size += 1
            if line.start < source.end and character_at(source, line.end) == 0x0D:
                line.start += character_at(source, line.start) == 0x0A
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_words(
    table: cython.pointer[Characters], work: Workspace, output: cython.pointer[Output]
) -> cython.pointer[uint8_t]:
    """Returns the end of what it wrote."""
    characters, ends = work.characters, work.ends
    delimiter, delimiter_size = output.delimiter, output.delimiter_size
    first = cursor = output.data + output.size
    start: int32_t = 0
    for word in range(work.word_count):
        end = ends[word]
        if not _is_blank(table, characters, start, end):
            for position in range(start, end):
                cursor = _write_utf8(cursor, characters[position])
            for byte in range(delimiter_size):
                cursor[byte] = delimiter[byte]
            cursor += delimiter_size
        start = end
    return cursor - delimiter_size if cursor > first else cursor


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_blank(
    table: cython.pointer[Characters],
    characters: cython.pointer[uint32_t],
    start: int32_t,
    end: int32_t,
) -> cython.bint:
    while start < end and entry_of(table, characters[start]) >> CODE_BITS == SPACE:
        start += 1
    return start == end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _write_utf8(cursor: cython.pointer[uint8_t], character: uint32_t) -> cython.pointer[uint8_t]:
    """A lone surrogate comes out as Python's `surrogatepass` writes it."""
    if character < 0x80:
        cursor[0] = character
        return cursor + 1
    if character < 0x800:
        cursor[0] = 0xC0 | character >> 6
        cursor += 1
    elif character < 0x10000:
        cursor[0] = 0xE0 | character >> 12
        cursor[1] = 0x80 | character >> 6 & 0x3F
        cursor += 2
    else:
        cursor[0] = 0xF0 | character >> 18
        cursor[1] = 0x80 | character >> 12 & 0x3F
        cursor[2] = 0x80 | character >> 6 & 0x3F
        cursor += 3
    cursor[0] = 0x80 | character & 0x3F
    return cursor + 1
