"""Search mode: the real words inside long ones.

A word is cut again, with the word itself forbidden, and then its parts are cut likewise. So
中华人民共和国 gives 人民 and 共和国, but not 华人, which leaves 中 and 民 stranded.
"""

import cython
from cython.cimports.libc.stdint import int32_t
from cython.cimports.segmenter.decoding.decoder import Decoder
from cython.cimports.segmenter.decoding.matching import BLOCKED, NO_RULE, note_of
from cython.cimports.segmenter.decoding.result import Word
from cython.cimports.segmenter.model.characters import Text, category_at
from cython.cimports.segmenter.model.layout import COST_SCALE, DIGIT, FIRST_WORD, LETTER
from cython.cimports.segmenter.model.words import MOST_GAPS, Spelling, spell, word_id
from cython.cimports.segmenter.output.parts import (
    LONGEST_PART,
    MOST_PARTS,
    Chart,
    Parts,
    atom_end,
    is_content,
)
from cython.cimports.segmenter.passes.kinds import (
    EMAIL_KIND,
    LATIN_KIND,
    NEW_KIND,
    URL_KIND,
)

# A part is real if it lies on a way of cutting the word that is within this much of the best way.
TOLERANCE = cython.declare(int32_t, 3 * COST_SCALE)
# Nor is it much rarer than the word itself, as 书馆 is beside 图书馆.
RARER = cython.declare(int32_t, 2 * COST_SCALE)
# For a unit that is no word by itself.
STRAY_COST = cython.declare(int32_t, 18 * COST_SCALE)
# In place of a tolerance: just one best way, and nothing inside its stretches.
ONE_WAY = cython.declare(int32_t, -1)
NEVER = cython.declare(int32_t, 1 << 28)


def find_parts(
    decoder: Decoder,
    text: cython.pointer[Text],
    start: int32_t,
    end: int32_t,
    word: cython.pointer[cython.const[Word]],
    parts: cython.pointer[Parts],
) -> cython.void:
    chart = cython.declare(Chart)
    parts.count = 0
    if (
        end - start > 2
        and word.kind <= NEW_KIND
        and _fill(decoder, text, start, end, cython.address(chart))
    ):
        if word.is_full_name:
            given_name = chart.spelling.offsets[chart.spelling.length - 2]
            _insert(parts, given_name, end)
            if given_name - start > 1:
                _insert(parts, start, given_name)
        else:
            _choose(cython.address(chart), 0, chart.spelling.length, TOLERANCE)
            _list_chosen(cython.address(chart), text, False, parts)
    if end - start > 2 and word.kind <= LATIN_KIND and word.kind not in (URL_KIND, EMAIL_KIND):
        _insert_pieces(text, start, end, parts)
    _insert(parts, start, end)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _insert_pieces(
    text: cython.pointer[Text], start: int32_t, end: int32_t, parts: cython.pointer[Parts]
) -> cython.void:
    """Each stretch of letters, of digits, or of both: HY, 28 and 28J in HY-28J."""
    first = start
    while start < end and parts.count < MOST_PARTS:
        next_start = atom_end(text, start, end)
        if not _is_alphanumeric(text, start):
            first = next_start
        elif next_start - start > 1:
            _insert(parts, start, next_start)
        if next_start - first > 1 and not (next_start < end and _is_alphanumeric(text, next_start)):
            _insert(parts, first, next_start)
        start = next_start


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_alphanumeric(text: cython.pointer[Text], position: int32_t) -> cython.bint:
    return category_at(text, position) in (LETTER, DIGIT) and is_content(text, position)


def find_known_pieces(
    decoder: Decoder,
    text: cython.pointer[Text],
    start: int32_t,
    end: int32_t,
    parts: cython.pointer[Parts],
) -> cython.void:
    """The best way to cut a word into known words and single units."""
    chart = cython.declare(Chart)
    parts.count = 0
    if _fill(decoder, text, start, end, cython.address(chart)):
        _choose(cython.address(chart), 0, chart.spelling.length, ONE_WAY)
        _list_chosen(cython.address(chart), text, True, parts)
    else:
        _insert(parts, start, end)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fill(
    decoder: Decoder,
    text: cython.pointer[Text],
    start: int32_t,
    end: int32_t,
    chart: cython.pointer[Chart],
) -> cython.bint:
    """Price every stretch of the word. False if it has only one unit, or too many."""
    spelling = cython.address(chart.spelling)
    if not spell(text, start, end, spelling) or spelling.length < 2:
        return False
    for first in range(spelling.length):
        chart.chosen[first] = 0
        for length in range(1, min(spelling.length - first, LONGEST_PART) + 1):
            chart.costs[first][length] = _cost(decoder, text, spelling, first, length)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _cost(
    decoder: Decoder,
    text: cython.pointer[Text],
    spelling: cython.pointer[Spelling],
    first: int32_t,
    length: int32_t,
) -> int32_t:
    rule: int32_t = NO_RULE
    start, end = spelling.offsets[first], spelling.offsets[first + length]
    if decoder.user is not None:
        rule = note_of(decoder.user, text.characters + start, end - start).rule
    if rule not in (NO_RULE, BLOCKED) and end - start > 1 and length < spelling.length:
        return 0
    word = word_id(decoder.tables, spelling.codes + first, length)
    if word < FIRST_WORD or rule == BLOCKED:
        return STRAY_COST if length == 1 else NEVER
    return decoder.tables.unigrams[word].cost


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _choose(
    chart: cython.pointer[Chart], first: int32_t, size: int32_t, tolerance: int32_t
) -> cython.void:
    """Mark the stretches on the good ways to cut these units, and then those inside them."""
    is_search: cython.bint = tolerance != ONE_WAY
    whole = chart.costs[first][size] if size <= LONGEST_PART else NEVER
    whole = whole or NEVER  # A user's word may be as rare as any.
    # The cheapest ways from the start to each gap, and from there to the end.
    before = cython.declare(int32_t[MOST_GAPS])
    after = cython.declare(int32_t[MOST_GAPS])
    before[0] = after[size] = 0
    for gap in range(1, size + 1):
        before[gap] = after[size - gap] = NEVER
        for length in range(1, min(gap, size - 1, LONGEST_PART) + 1):
            ending = before[gap - length] + _price(chart, first + gap - length, length, whole)
            starting = _price(chart, first + size - gap, length, whole) + after[size - gap + length]
            before[gap], after[size - gap] = (
                min(before[gap], ending),
                min(after[size - gap], starting),
            )
    limit = before[size] + max(tolerance, 0)
    reached: int32_t = 0
    for gap in range(size):
        for length in range(1, min(size - gap, size - 1, LONGEST_PART) + 1):
            cost = before[gap] + _price(chart, first + gap, length, whole) + after[gap + length]
            if cost > limit or chart.chosen[first + gap] >> length & 1:
                continue
            if is_search or gap == reached:
                chart.chosen[first + gap] |= 1 << length
                reached = gap + length
            if is_search and length > 1:
                _choose(chart, first + gap, length, TOLERANCE)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _price(
    chart: cython.pointer[Chart], first: int32_t, length: int32_t, whole: int32_t
) -> int32_t:
    """Of a stretch as a part of a word that costs `whole`."""
    cost = chart.costs[first][length]
    return cost if length == 1 or cost <= whole + RARER else NEVER


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_chosen(
    chart: cython.pointer[Chart],
    text: cython.pointer[Text],
    lists_all: cython.bint,
    parts: cython.pointer[Parts],
) -> cython.void:
    """Single characters, punctuation and spaces are no use in an index."""
    offsets = cython.address(chart.spelling.offsets[0])
    for first in range(chart.spelling.length):
        length: int32_t = 1
        while chart.chosen[first] >> length:
            start, end = offsets[first], offsets[first + length]
            if chart.chosen[first] >> length & 1 and (
                lists_all or (end - start > 1 and _has_content(text, start, end))
            ):
                _insert(parts, start, end)
            length += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_content(text: cython.pointer[Text], start: int32_t, end: int32_t) -> cython.bint:
    while start < end and not is_content(text, start):
        start += 1
    return start < end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _insert(parts: cython.pointer[Parts], start: int32_t, end: int32_t) -> cython.void:
    """In order, and once. When the list is full, its last item gives way."""
    place = parts.count
    while place and (
        parts.starts[place - 1] > start
        or (parts.starts[place - 1] == start and parts.ends[place - 1] >= end)
    ):
        place -= 1
    if place == MOST_PARTS or (
        place < parts.count and parts.starts[place] == start and parts.ends[place] == end
    ):
        return
    parts.count = min(parts.count + 1, MOST_PARTS)
    for later in range(parts.count - 1, place, -1):
        parts.starts[later], parts.ends[later] = parts.starts[later - 1], parts.ends[later - 1]
    parts.starts[place], parts.ends[place] = start, end
