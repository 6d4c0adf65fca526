"""One cell of a table: how it is written, in UTF-8, and how it is read as a number."""

import re

import cython
from cython.cimports.cpython.bytearray import PyByteArray_Resize
from cython.cimports.libc.string import memchr, memcpy

from segmenter.files.headers import Cell

SIGN, SPACE = "(?:[-+]|＋|－)", "(?:\\s|\u3000|\xa0)"
NUMBER = r"[-+][0-9]+(?:\.[0-9]+)?(?:[eE][-+][0-9]+)?\Z"
# After any whitespace, a sign that starts a formula, unless it is alone or starts a number.
FORMULA = re.compile(rf"(?!{NUMBER}){SPACE}*(?:[=@]|＝|＠|{SIGN}\s*\S)".encode())


@cython.ccall
def write_cell(
    value: bytes, delimiter: bytes, has_guard: cython.bint, is_quoted: cython.bint
) -> bytes:
    """With `has_guard`, it is marked as text if a spreadsheet would run it as a formula."""
    # No formula starts with a digit, or with a Han character, whose first byte is from E4 to E9.
    first: cython.uchar = value[0] if value else ord("0")
    is_plain: cython.bint = ord("0") <= first <= ord("9") or 0xE4 <= first <= 0xE9
    if has_guard and not is_plain and FORMULA.match(value):
        value = b"'" + value
    has_quote: cython.bint = _holds(value, b'"') and (delimiter != b"\t" or value.startswith(b'"'))
    if (
        is_quoted
        or has_quote
        or _holds(value, delimiter)
        or _holds(value, b"\n")
        or _holds(value, b"\r")
    ):
        return b'"' + value.replace(b'"', b'""') + b'"'
    return value


def write_bare_cell(value: bytes, has_guard: cython.bint) -> bytes:
    """For a file in which quotes are only text. A spreadsheet would still take them off."""
    return b"'" + value if has_guard and FORMULA.match(value.replace(b'"', b"")) else value


def write_rows(rows, delimiter: bytes, has_guard: cython.bint) -> bytes:
    """A value that is bytes is already written."""
    output = bytearray(256)
    size: cython.Py_ssize_t = 0
    # The last row's values and how they were written, since a column often repeats itself.
    last: list = []
    written: list = []
    for row in rows:
        cells: tuple = tuple(row)
        if len(cells) != len(last):
            last, written = [None] * len(cells), [b""] * len(cells)
        for place in range(len(cells)):
            value = cells[place]
            if not isinstance(value, bytes):
                if value is not last[place]:
                    last[place] = value
                    written[place] = _write_value(value, delimiter, has_guard, len(cells) == 1)
                value = written[place]
            if place:
                size = _append(output, size, delimiter)
            size = _append(output, size, value)
        size = _append(output, size, b"\n")
    return cython.cast(cython.p_char, output)[:size]


@cython.cfunc
def _append(output: bytearray, size: cython.Py_ssize_t, piece: bytes) -> cython.Py_ssize_t:
    """After the `size` bytes that are in use. Returns the new size."""
    if size + len(piece) > len(output):
        PyByteArray_Resize(output, 2 * (size + len(piece)))
    memcpy(cython.cast(cython.p_char, output) + size, cython.cast(cython.p_char, piece), len(piece))
    return size + len(piece)


@cython.cfunc
def _write_value(value, delimiter: bytes, has_guard: cython.bint, is_alone: cython.bint) -> bytes:
    if not isinstance(value, str):
        value = value.text if isinstance(value, Cell) else value
        value = f"{value:.4f}" if isinstance(value, float) else f"{value}"
    data = cython.cast(str, value).encode("utf-8", "backslashreplace")
    return write_cell(
        data, delimiter, has_guard, is_alone and not data
    )  # Readers skip empty lines.


@cython.cfunc
def _holds(value: bytes, mark: bytes) -> cython.bint:
    data: cython.p_char = value
    return memchr(data, mark[0], len(value)) is not cython.NULL and mark in value


def plain_number(cell: str) -> str:
    """A number without the marks that a spreadsheet puts between thousands, and with a point."""
    return re.sub(r"(?<=\d)(?<!\b0)[,\s](?=\d{3}\b)", "", cell.strip()).replace(",", ".")
