"""Stage 5: the best path's words go into the result.

A long text is decoded in stretches, so scratch memory is bounded. They overlap, so that each word
is chosen with its context on both sides:

    stretch 1   |-------- taken --------|- look ahead -|
    stretch 2             |- look back -|-------- taken --------| ...
"""

import cython
from cython.cimports.libc.stdint import int32_t
from cython.cimports.segmenter.decoding.result import Result
from cython.cimports.segmenter.decoding.stretches import LOOK_AHEAD, LOOK_BACK
from cython.cimports.segmenter.decoding.workspace import MAY_CUT, MAY_JOIN, PINNED, Workspace


def take_words(work: Workspace, result: Result, note_matches: cython.bint) -> cython.void:
    """Add the words that end after those already taken, up to the look-ahead."""
    stops, units, offsets = work.stops, work.units, result.offsets
    first, base = result.word_count, result.first_character + work.start
    # The first and last stops are at the boundaries that the scanner added.
    stop, last_stop = cython.cast(int32_t, 2), work.stop_count - 2
    while base + units[stops[stop]].offset <= offsets[first] and stop < last_stop:
        stop += 1
    count: cython.Py_ssize_t = first
    for unit in stops[stop : last_stop + 1]:
        offsets[count + 1] = base + units[unit].offset
        if note_matches:
            result.is_match[count] = units[unit - 1].gap & (PINNED | MAY_CUT) == PINNED
        count += not units[unit].gap & MAY_JOIN
    if work.start + work.length < work.text_length:
        while count > first + 1 and offsets[count] > base + work.length - LOOK_AHEAD:
            count -= 1
    result.word_count = count


def next_start(work: Workspace, result: Result) -> int32_t:
    """The start of a word a little before the end of those taken."""
    if work.start + work.length == work.text_length:
        return work.text_length
    word = result.word_count
    earliest = result.offsets[word] - LOOK_BACK
    while word > result.first_word and result.offsets[word - 1] >= earliest:
        word -= 1
    return result.offsets[word] - result.first_character


def restore_invisible(work: Workspace, result: Result) -> cython.void:
    """From the visible copy's offsets to the text's. What lies between two words is a word."""
    origins, offsets, base = work.origins, result.offsets, result.first_character
    visible_count = result.word_count
    for word in range(result.first_word, visible_count + 1):
        result.word_count += _follows_invisible(origins, offsets[word] - base)
    # From the end, so that no offset is overwritten before it is read.
    place = result.word_count
    for word in range(visible_count, result.first_word - 1, -1):
        start = offsets[word] - base
        offsets[place], result.is_match[place] = base + origins[start], result.is_match[word]
        place -= 1
        if _follows_invisible(origins, start):
            offsets[place] = base + (origins[start - 1] + 1 if start else 0)
            result.is_match[place] = False
            place -= 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follows_invisible(origins: cython.pointer[int32_t], offset: int32_t) -> cython.bint:
    return origins[offset] > (origins[offset - 1] + 1 if offset else 0)
