"""Stage 2: what the characters alone say about each gap.

A logistic chain model gives each gap a score for cutting, and each unit a further score for being
a word by itself. A gap whose margin is outside the beam is settled; the rest stay open.

The margins are the max-marginals of that two-state chain: one pass from each side, on differences.
"""

import cython
from cython.cimports.libc.stdint import int32_t, int64_t, uint32_t
from cython.cimports.segmenter.decoding.workspace import (
    CERTAIN,
    MAY_CUT,
    MAY_JOIN,
    WALL,
    Unit,
    Workspace,
)
from cython.cimports.segmenter.model.hashing import prefetch, slot_of
from cython.cimports.segmenter.model.layout import BOUNDARY, LONGEST_UNKNOWN, SHAPES
from cython.cimports.segmenter.model.tables import (
    Tables,
    Votes,
    pair_key,
    pair_weights,
    raised_votes,
    repeats_of,
    shape_row,
)


def weigh(tables: Tables, beam: int32_t, work: Workspace) -> cython.void:
    """Set every unit's evidence, margin and gap. Nothing reaches across whitespace."""
    first, end = work.units + 1, work.units + work.unit_count
    _find_pairs(tables, first, end)
    _wall_off(first - 1)
    while first < end:
        boundary = _find_shapes(tables, first)
        _add_up_features(tables, first, boundary)
        _settle_gaps(first, boundary, beam)
        _wall_off(first)
        _wall_off(boundary)
        (first - 1).alone = boundary.alone = 0
        first = boundary + 1
    _wall_off(end)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find_pairs(
    tables: Tables, unit: cython.pointer[Unit], end: cython.pointer[Unit]
) -> cython.void:
    index, pairs = tables.pair_index, tables.pairs
    key: uint32_t = BOUNDARY
    while unit < end:
        key = pair_key(key, unit.code)
        slot = unit.pair_slot = slot_of(cython.address(index), key)
        prefetch(pairs + slot)
        unit += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find_shapes(tables: Tables, unit: cython.pointer[Unit]) -> cython.pointer[Unit]:
    """And the walls, up to the next boundary, which it returns."""
    rows = tables.code_rows
    before: uint32_t = BOUNDARY
    previous: uint32_t = BOUNDARY
    last = rows[BOUNDARY]
    two_shapes: cython.size_t = last.shape * SHAPES + last.shape
    while True:
        code: uint32_t = unit.code
        own = rows[code]
        unit.shapes = shape_row(two_shapes, own.shape, repeats_of(before, previous, code))
        unit.gap = WALL * (last.is_solitary | own.is_solitary)
        if code == BOUNDARY:
            return unit
        two_shapes, last = last.shape * SHAPES + own.shape, own
        before, previous, unit = previous, code, unit + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_up_features(
    tables: Tables, first: cython.pointer[Unit], boundary: cython.pointer[Unit]
) -> cython.void:
    """Each unit has three features: itself, and the pair and the three shapes that it ends.

    They vote on two gaps on each side of it. The votes for a gap wait in `totals`.
    """
    rows, shape_votes, pairs = tables.code_rows, tables.shape_votes, tables.pairs
    totals = Votes(cut=0, alone=0)
    key: uint32_t = BOUNDARY
    unit = first
    while unit <= boundary:
        key = pair_key(key, unit.code)
        own, shapes = rows + unit.code, shape_votes + unit.shapes
        pair = raised_votes(pair_weights(pairs + unit.pair_slot, key))
        totals.cut += own.votes.cut + pair.cut + shapes.cut
        totals.alone += own.votes.alone + pair.alone + shapes.alone
        # No later unit reaches the gap before the previous one.
        if unit > first:
            (unit - 1).cut, (unit - 2).alone = totals.cut, totals.alone
        totals.cut, totals.alone = _next_lane(totals.cut), _next_lane(totals.alone)
        unit += 1
    (boundary - 1).alone = totals.alone


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _next_lane(lanes: int64_t) -> int64_t:
    """Drops the lowest. If that is negative it has borrowed from the next, so this rounds."""
    return (lanes + 0x8000) >> 16


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _settle_gaps(
    first: cython.pointer[Unit], boundary: cython.pointer[Unit], beam: int32_t
) -> cython.void:
    """Those between the units from `first` up to the boundary."""
    lead: int32_t = CERTAIN
    unit = first + 1
    while unit < boundary:
        from_left = unit.margin = _carry(lead, (unit - 1).alone)
        lead, unit = _own_lead(unit) + from_left, unit + 1
    lead, unit = CERTAIN, boundary - 1
    recent_cuts: uint32_t = 1  # A bit for each gap so far, the latest lowest.
    while unit > first:
        lead = _own_lead(unit) + _carry(lead, unit.alone)
        margin = unit.margin = unit.margin + lead
        may_cut: uint32_t = cython.cast(uint32_t, -beam - margin) >> 31
        may_join: uint32_t = cython.cast(uint32_t, margin - beam) >> 31
        unit.gap += MAY_CUT * may_cut + MAY_JOIN * may_join
        recent_cuts = 2 * recent_cuts + may_cut
        # No stretch is joined for longer than an unknown word can be, so a path always exists.
        if not recent_cuts & ((1 << LONGEST_UNKNOWN) - 1):
            unit.gap |= MAY_CUT
            recent_cuts = 1
        unit -= 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _own_lead(unit: cython.pointer[Unit]) -> int32_t:
    """For cutting before a unit whose `gap` is still WALL or nothing."""
    return unit.cut + unit.gap * (CERTAIN // WALL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _carry(neighbour: int32_t, alone: int32_t) -> int32_t:
    """What cutting here gains through the next gap, whose own lead for cutting is `neighbour`."""
    return max(neighbour + alone, 0) - max(neighbour, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _wall_off(unit: cython.pointer[Unit]) -> cython.void:
    unit.cut, unit.margin, unit.gap = 0, CERTAIN, MAY_CUT | WALL
