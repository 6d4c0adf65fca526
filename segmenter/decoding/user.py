"""The user's words in the decoder: they reopen or pin gaps, then add and remove edges."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from cython.cimports.libc.stdint import int32_t, uint16_t
from cython.cimports.segmenter.decoding.matching import (
    BLOCKED,
    COUNT_SCALE,
    FORCED,
    LONGER,
    ONE,
    PREFERRED,
    TWO,
    UserWords,
    begin_walk,
    count_cost,
    next_match,
    note_of,
    prefetch_walks,
    sift,
)
from cython.cimports.segmenter.decoding.memory import resize
from cython.cimports.segmenter.decoding.user import BONUS, COMMON_COST, EAGERNESS, REACH
from cython.cimports.segmenter.decoding.workspace import (
    CERTAIN,
    MAY_CUT,
    MAY_JOIN,
    PINNED,
    WALL,
    Edge,
    Scoring,
    Span,
    Unit,
    Workspace,
    add_edge,
    evidence_for,
)
from cython.cimports.segmenter.model.layout import COST_SCALE, UNKNOWN_WORD
from cython.cimports.segmenter.model.tables import Tables
from cython.cimports.segmenter.model.words import MOST_UNITS, word_id


def steer_gaps(user: UserWords, scoring: Scoring, work: Workspace) -> cython.int:
    """Change the gaps so that the lattice can hold each of the user's words, or must."""
    lexicon = cython.address(user.lexicon)
    sift(lexicon, work)
    _list_promising_starts(user, scoring, work)
    prefetch_walks(lexicon, work)
    if user.has_forced:
        _pin_forced_words(user, work)
    for start in work.starts[: work.start_count]:
        walk = begin_walk(work, start)
        while rule := next_match(lexicon, work, cython.address(walk)):
            bonus = _bonus(walk.end - start, count_cost(user, cython.address(walk)))
            _reopen(work.units + start, walk.end - start, rule, bonus, scoring)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_promising_starts(user: UserWords, scoring: Scoring, work: Workspace) -> cython.void:
    """The units where a match might change a gap. No branch here depends on the text."""
    units, starts = work.units, work.starts
    count: int32_t = 0
    # A preferred word of one unit opens nothing, and most of two do not either.
    wanted: int32_t = TWO | LONGER if user.only_prefers else ONE | TWO | LONGER
    for unit in range(1, work.unit_count - 1):
        starts[count] = unit
        count += (units[unit].lengths & wanted) != 0
    if user.only_prefers:
        listed, count = count, 0
        for unit in starts[:listed]:
            starts[count] = unit
            count += (units[unit].lengths >= LONGER) | _opens_pair(units + unit, scoring)
    work.start_count = count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _opens_pair(units: cython.pointer[Unit], scoring: Scoring) -> int32_t:
    is_candidate: int32_t = units[0].gap & units[2].gap & MAY_CUT & ((units[1].gap & MAY_JOIN) != 0)
    return _is_within_reach(units, 2, BONUS, scoring) & (1 - is_candidate)


@cython.cfunc
@cython.nogil
def _pin_forced_words(user: UserWords, work: Workspace) -> cython.int:
    """Of forced words and pattern matches that overlap, the leftmost wins, then the longest."""
    lexicon = cython.address(user.lexicon)
    ends = work.forced_ends
    for unit in range(work.unit_count):
        ends[unit] = 0
    _mark_matches(work)
    for start in work.starts[: work.start_count]:
        walk = begin_walk(work, start)
        while rule := next_match(lexicon, work, cython.address(walk)):
            if rule == FORCED:
                ends[start] = max(ends[start], walk.end)
    first: int32_t = 1
    while first < work.unit_count:
        if ends[first]:
            work.units[first].gap = work.units[ends[first]].gap = MAY_CUT | WALL | PINNED
            work.units[first].margin = work.units[ends[first]].margin = CERTAIN
            for inner in range(first + 1, ends[first]):
                work.units[inner].gap, work.units[inner].margin = MAY_JOIN | WALL | PINNED, -CERTAIN
        first = max(first + 1, ends[first])
    return 0


def find_matches(user: UserWords, work: Workspace) -> int32_t:
    """Run the patterns over the whole text. Returns the length of the longest match."""
    longest: int32_t = 0
    with cython.gil:
        text = PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, work.text, work.text_length)
        spans = user.find_spans(text)  # Each is start << 32 | end. In order, and none empty.
        work.match_count = len(spans)
        resize(cython.address(work.matches), work.match_count, cython.sizeof(Span))
        for index in range(work.match_count):
            work.matches[index] = Span(start=spans[index] >> 32, end=spans[index] & 0xFFFFFFFF)
            longest = max(longest, work.matches[index].end - work.matches[index].start)
    return longest


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _mark_matches(work: Workspace) -> cython.void:
    """A match that starts or ends inside a unit takes in all of that unit."""
    # Bisect for the first in this stretch.
    low: int32_t = 0
    high = work.match_count
    while low < high:
        middle = (low + high) // 2
        if work.matches[middle].start < work.start:
            low = middle + 1
        else:
            high = middle
    first: int32_t = 1
    for match in work.matches[low : work.match_count]:
        if match.start - work.start >= work.length:
            break
        while work.units[first + 1].offset <= match.start - work.start:
            first += 1
        last = first + 1
        while work.units[last].offset < min(match.end - work.start, work.length):
            last += 1
        work.forced_ends[first] = max(work.forced_ends[first], last)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _reopen(
    units: cython.pointer[Unit], length: int32_t, rule: int32_t, bonus: int32_t, scoring: Scoring
) -> cython.void:
    if rule == BLOCKED and units[0].gap & units[length].gap & MAY_CUT:
        for inner in range(1, length):
            if not units[inner].gap & PINNED:
                units[inner].gap |= MAY_CUT
    elif (
        rule == PREFERRED
        and length > 1
        and _is_within_reach(units, length, bonus, scoring)
        and _can_span(units, length, 0)
    ):
        units[0].gap |= MAY_CUT
        units[length].gap |= MAY_CUT
        for inner in range(1, length):
            # A settled cut is bridged for this word alone.
            units[inner].gap |= 0 if units[inner].gap & MAY_JOIN else MAY_JOIN | WALL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _bonus(length: int32_t, counted: int32_t) -> int32_t:
    """`counted` is the cost that the word's count gives it, or 0 if it has none."""
    lead: int32_t = COMMON_COST - counted * (COST_SCALE // COUNT_SCALE) if counted else 0
    return BONUS * (length - 1) + (lead * EAGERNESS if lead > 0 and length > 1 else lead)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_within_reach(
    units: cython.pointer[Unit], length: int32_t, bonus: int32_t, scoring: Scoring
) -> int32_t:
    """Whether the word's bonus could outweigh the evidence against its ends."""
    margin: cython.longlong = min(units[0].margin, units[length].margin)
    return (margin > -CERTAIN) & (-margin * scoring.weight < REACH + max(bonus, 0))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _can_span(units: cython.pointer[Unit], length: int32_t, needed: int32_t) -> cython.bint:
    """Whether every gap inside has the `needed` flag, and none is pinned."""
    inner: int32_t = 1
    while inner < length and units[inner].gap & (needed | PINNED) == needed:
        inner += 1
    return inner == length


def steer_edges(
    user: UserWords,
    tables: Tables,
    scoring: Scoring,
    start: int32_t,
    first: int32_t,
    work: Workspace,
) -> cython.int:
    """Amend the edges from unit `start`, which are those from index `first` on."""
    lexicon = cython.address(user.lexicon)
    units = work.units
    end = _pinned_end(units, start)
    if end > start + 1:
        word = _word_at(tables, units + start, end - start)
        return add_edge(work, _user_edge(tables, scoring, units, start, end, word, 0))
    walk = begin_walk(work, start)
    while rule := next_match(lexicon, work, cython.address(walk)):
        length = walk.end - start
        if rule == BLOCKED and length > 1:
            _remove_edge(work, first, walk.end)
        elif (
            rule != BLOCKED
            and units[walk.end].gap & MAY_CUT
            and _can_span(units + start, length, MAY_JOIN)
        ):
            word = _remove_edge(work, first, walk.end)
            bonus = _bonus(length, count_cost(user, cython.address(walk)))
            add_edge(work, _user_edge(tables, scoring, units, start, walk.end, word, bonus))
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _user_edge(
    tables: Tables,
    scoring: Scoring,
    units: cython.pointer[Unit],
    start: int32_t,
    end: int32_t,
    word: int32_t,
    bonus: int32_t,
) -> Edge:
    evidence = evidence_for(units, start, end)
    cost: int32_t = min(COMMON_COST - tables.unigrams[word].cost, 0) - bonus
    if word != UNKNOWN_WORD:
        cost = min(cost, 0)  # A low count takes nothing from what the model knows.
    if end > start + 1 and not units[start + 1].gap & PINNED:
        # It gets all the evidence that any way of cutting it up could, so it beats them all.
        evidence += _best_inner_evidence(units + start, end - start)
    return Edge(start=start, end=end, word=word, cost=cost - scoring.weight * evidence)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _best_inner_evidence(units: cython.pointer[Unit], length: int32_t) -> int32_t:
    """Viterbi over the inner gaps: the best totals so far that end in a cut and in a join."""
    cut: int32_t = 0
    joined: int32_t = -CERTAIN
    for inner in range(1, length):
        cut, joined = units[inner].cut + max(cut + units[inner - 1].alone, joined), max(cut, joined)
    return max(cut + units[length - 1].alone, joined)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _remove_edge(work: Workspace, first: int32_t, end: int32_t) -> int32_t:
    """Of the edges from `first` on, drop that with this end. Returns its word, or UNKNOWN_WORD."""
    for edge in range(first, work.edge_count):
        if work.edges[edge].end == end:
            word = work.edges[edge].word
            work.edge_count -= 1
            work.edges[edge] = work.edges[work.edge_count]
            return word
    return UNKNOWN_WORD


def is_users_word(user: UserWords, work: Workspace, start: int32_t, end: int32_t) -> cython.bint:
    """Whether one of the user's words or patterns made this word. `user` may be None."""
    if user is None:
        return False
    if end > start + 1 and work.units[start + 1].gap & PINNED:
        return True
    offset = work.units[start].offset
    note = note_of(user, work.characters + offset, work.units[end].offset - offset)
    return note.rule in (PREFERRED, FORCED)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _pinned_end(units: cython.pointer[Unit], start: int32_t) -> int32_t:
    end: int32_t = start + 1
    while units[end].gap & (PINNED | MAY_CUT) == PINNED:
        end += 1
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _word_at(tables: Tables, units: cython.pointer[Unit], length: int32_t) -> int32_t:
    codes = cython.declare(uint16_t[MOST_UNITS])
    if length > MOST_UNITS:
        return UNKNOWN_WORD
    for unit in range(length):
        codes[unit] = units[unit].code
    return word_id(tables, codes, length)
