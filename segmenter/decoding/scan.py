"""Stage 1: text to units, the pieces that are never cut. Folding is built into the codes."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND
from cython.cimports.libc.stdint import int32_t, uint16_t, uint32_t
from cython.cimports.segmenter.decoding.runs import Text, read_run
from cython.cimports.segmenter.decoding.scan import Source, character_at
from cython.cimports.segmenter.decoding.workspace import Workspace
from cython.cimports.segmenter.model.layout import BOUNDARY, CODE_BITS, MARK, SYMBOL
from cython.cimports.segmenter.model.tables import Alphabet, entry_of

from segmenter.errors import InputError

LONGEST_TEXT = cython.declare(cython.Py_ssize_t, 100_000_000)


@cython.cfunc
def source_of(text: object) -> Source:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    length: cython.Py_ssize_t = len(cython.cast(str, text))
    if length > LONGEST_TEXT:
        raise InputError(
            f"The text has {length:,} characters; the limit is {LONGEST_TEXT:,}. "
            "Segment it in parts, such as lines."
        )
    return Source(data=PyUnicode_DATA(text), kind=PyUnicode_KIND(text), start=0, end=length)


@cython.cfunc
@cython.nogil
def scan(alphabet: Alphabet, source: Source, work: Workspace) -> cython.int:
    length: int32_t = source.end - source.start
    work.reserve(length)
    work.length = length
    _widen(source, work.characters)
    text = Text(characters=work.characters, table=alphabet.characters)
    units = work.units
    units[0].offset, units[0].code = 0, BOUNDARY
    count: int32_t = 1
    position: int32_t = 0
    while position < length:
        entry = entry_of(cython.address(text.table), text.characters[position])
        category = entry >> CODE_BITS
        units[count].offset = position
        if category <= SYMBOL:
            units[count].code = cython.cast(uint16_t, entry)
            position += 1
        elif category == MARK and units[count - 1].code != BOUNDARY:
            position += 1  # An accent or a variation selector stays with the unit before it.
            continue
        else:
            run = read_run(cython.address(text), position)
            units[count].code = run.code
            position = run.end
        count += 1
    units[count].offset, units[count].code = length, BOUNDARY
    units[count + 1].offset, units[count + 1].code = length, BOUNDARY
    work.unit_count = count + 1
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _widen(source: Source, characters: cython.pointer[uint32_t]) -> cython.void:
    length = source.end - source.start
    for position in range(length):
        characters[position] = character_at(source, source.start + position)
    characters[length] = 0


def encode(alphabet: Alphabet, texts: object) -> list:
    """Each text's units, as a string with one character for each code."""
    work: Workspace = Workspace()
    encoded = []
    for text in texts:
        scan(alphabet, source_of(text), work)
        encoded.append(
            "".join([chr(work.units[unit].code) for unit in range(1, work.unit_count - 1)])
        )
    return encoded


def split_units(alphabet: Alphabet, text) -> list:
    """The text's units, as slices of it."""
    work: Workspace = Workspace()
    scan(alphabet, source_of(text), work)
    units = work.units
    return [
        text[units[unit].offset : units[unit + 1].offset] for unit in range(1, work.unit_count - 1)
    ]
