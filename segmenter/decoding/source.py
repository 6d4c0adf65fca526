"""What the decoder takes: a str, or UTF-8 bytes."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND
from cython.cimports.libc.stdint import int32_t, uint8_t, uint16_t, uint32_t
from cython.cimports.segmenter.decoding.source import LONGEST_TEXT, UTF8, Source, item_at, utf8_size

from segmenter.errors import InputError


def source_of(text: object) -> Source:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    length = len(cython.cast(str, text))
    return Source(data=PyUnicode_DATA(text), width=PyUnicode_KIND(text), start=0, end=length)


def next_line(rest: cython.pointer[Source]) -> Source:
    """Takes the first line from `rest`, with its LF, CRLF or CR, and returns it without."""
    line = rest[0]
    end: cython.Py_ssize_t = line.start
    while end < line.end and item_at(line, end) not in (0x0A, 0x0D):
        end += 1
    is_pair: cython.bint = (
        end + 1 < line.end and item_at(line, end) == 0x0D and item_at(line, end + 1) == 0x0A
    )
    rest.start, line.end = min(end + 1 + is_pair, line.end), end
    return line


def count_characters(source: Source) -> int32_t:
    length: cython.Py_ssize_t = source.end - source.start
    if source.width == UTF8:
        data = cython.cast(cython.pointer[cython.const[uint8_t]], source.data)
        for position in range(source.start, source.end):
            length -= data[position] & 0xC0 == 0x80
    if length > LONGEST_TEXT:
        with cython.gil:
            raise InputError(
                f"The text has {length:,} characters; the limit is {int(LONGEST_TEXT):,}. "
                "Segment it in parts, such as lines."
            )
    return length


def widen(source: Source, characters: cython.pointer[uint32_t]) -> cython.int:
    """Write the code points."""
    length = source.end - source.start
    if source.width == 2:
        # The usual case, in a loop that the compiler can vectorise.
        narrow = cython.cast(cython.pointer[cython.const[uint16_t]], source.data) + source.start
        for position in range(length):
            characters[position] = narrow[position]
    elif source.width != UTF8:
        for position in range(length):
            characters[position] = item_at(source, source.start + position)
    elif not _decode_utf8(
        cython.cast(cython.pointer[cython.const[uint8_t]], source.data) + source.start,
        length,
        characters,
    ):
        with cython.gil:
            raise InputError("The text is not valid UTF-8. Decode it first.")
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _decode_utf8(
    data: cython.pointer[cython.const[uint8_t]],
    size: cython.Py_ssize_t,
    characters: cython.pointer[uint32_t],
) -> cython.bint:
    """False if it is not valid."""
    end = data + size
    while data < end:
        character: uint32_t = data[0]
        width: int32_t = 1
        if character >= 0x80:
            width = 2 + (character >= 0xE0) + (character >= 0xF0)
            if character < 0xC0 or end - data < width:
                return False
            character &= 0x7F >> width
            for place in range(1, width):
                if data[place] & 0xC0 != 0x80:
                    return False
                character = character << 6 | data[place] & 0x3F
            if utf8_size(character) != width or character > 0x10FFFF:
                return False
        characters[0] = character
        characters += 1
        data += width
    return True
