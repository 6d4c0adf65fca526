"""Stage 1: text to units, the pieces that are never cut. Folding is built into the codes."""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.segmenter.decoding.memory import resize
from cython.cimports.segmenter.decoding.source import source_of
from cython.cimports.segmenter.decoding.workspace import (
    Workspace,
    borrow_workspace,
    return_workspace,
)
from cython.cimports.segmenter.model.characters import Text, category_at
from cython.cimports.segmenter.model.layout import BOUNDARY, INVISIBLE, MARK, PICTOGRAPH
from cython.cimports.segmenter.model.runs import NO_CODE, read_unit
from cython.cimports.segmenter.model.tables import Alphabet, Characters, category_of

JOINER = cython.declare(uint32_t, 0x200D)


def begin_text(
    work: Workspace, text: cython.pointer[cython.const[uint32_t]], length: int32_t
) -> cython.void:
    work.text, work.text_length, work.match_count = text, length, 0


def scan(alphabet: Alphabet, start: int32_t, most_units: int32_t, work: Workspace) -> cython.int:
    """Read a stretch of the text. Returns how many invisible characters it passed over."""
    length = work.text_length - start
    work.reserve_units(min(length, most_units))
    text = Text(characters=work.text + start, table=alphabet.characters)
    unit, last = work.units, work.units + min(length, most_units)
    unit.offset, unit.code = 0, BOUNDARY
    position: int32_t = 0
    invisible: int32_t = 0
    while position < length and unit < last:
        run = read_unit(cython.address(text), position)
        if run.code == NO_CODE:
            invisible += category_at(cython.address(text), position) == INVISIBLE
        else:
            unit += 1
            unit.offset, unit.code = position, run.code
        position = run.end
    unit[1].offset = unit[2].offset = position
    unit[1].code = unit[2].code = BOUNDARY
    work.start, work.characters, work.length = start, text.characters, position
    work.unit_count = unit - work.units + 2
    return invisible


def hide_invisible(alphabet: Alphabet, work: Workspace) -> cython.int:
    """Go on with a copy of the text that has no invisible characters, and note the origins."""
    resize(cython.address(work.visible), work.text_length, cython.sizeof(uint32_t))
    resize(cython.address(work.origins), work.text_length, cython.sizeof(int32_t))
    count: int32_t = 0
    for position in range(work.text_length):
        work.visible[count], work.origins[count] = work.text[position], position
        count += _is_visible(cython.address(alphabet.characters), work.text, position)
    work.visible[count], work.origins[count] = 0, work.text_length
    begin_text(work, work.visible, count)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_visible(
    table: cython.pointer[Characters],
    text: cython.pointer[cython.const[uint32_t]],
    position: int32_t,
) -> cython.bint:
    """The joiner inside an emoji counts as visible."""
    return category_of(table, text[position]) != INVISIBLE or (
        text[position] == JOINER
        and position > 0
        and category_of(table, text[position - 1]) in (PICTOGRAPH, MARK)
        and category_of(table, text[position + 1]) == PICTOGRAPH
    )


def visible_offsets(alphabet: Alphabet, text) -> object:
    """Where the characters that the decoder reads stand in a text. None if it reads them all."""
    work = borrow_workspace()
    work.result.add_text(source_of(text))
    begin_text(work, work.result.characters, work.result.length)
    hide_invisible(alphabet, work)
    offsets = None
    if work.text_length < work.result.length:
        offsets = [work.origins[place] for place in range(work.text_length)]
    return_workspace(work)
    return offsets
