"""Stage 2: what the characters alone say about each gap.

A logistic chain model gives each gap a score for cutting, and each unit a further score for being
a word by itself. A gap whose margin is outside the beam is settled; the rest stay open.
"""

import cython
from cython.cimports.libc.stdint import int32_t, uint16_t, uint32_t, uint64_t
from cython.cimports.segmenter.decoding.workspace import (
    CERTAIN,
    MAY_CUT,
    MAY_JOIN,
    WALL,
    Unit,
    Workspace,
)
from cython.cimports.segmenter.model.hashing import prefetch, slot_of
from cython.cimports.segmenter.model.layout import BOUNDARY, FEATURES, LANES, LONGEST_UNKNOWN
from cython.cimports.segmenter.model.tables import Tables, pair_key, pair_weights, shape_row

# Running totals for the next four gaps, in four 16-bit lanes, the nearest lowest. A feature's eight
# signed bytes are a (cut, alone) pair for each of those gaps. They are added in one go, each 128
# too high so that no lane borrows from the next.
Totals = cython.struct(cut=uint64_t, alone=uint64_t)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def weigh(tables: Tables, beam: int32_t, work: Workspace) -> cython.void:
    """Set every unit's evidence, margin and gap. Nothing reaches across whitespace."""
    units = work.units
    start: int32_t = 1
    while start < work.unit_count:
        count = _find_pairs(tables, units + start)
        _add_up_features(tables, units + start, count)
        _settle_gaps(tables, units + start, count, beam)
        _wall_off(units + start - 1)
        _wall_off(units + start)
        _wall_off(units + start + count)
        units[start - 1].alone = units[start + count].alone = 0
        start += count + 1
    _wall_off(units + work.unit_count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find_pairs(tables: Tables, units: cython.pointer[Unit]) -> int32_t:
    """Prefetch each pair up to the next boundary. Returns the units before that boundary."""
    index, pairs = tables.pair_index, tables.pairs
    unit: int32_t = 0
    while True:
        slot = slot_of(cython.address(index), pair_key(units[unit - 1].code, units[unit].code))
        units[unit].pair_slot = slot
        prefetch(pairs + slot)
        if units[unit].code == BOUNDARY:
            return unit
        unit += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_up_features(tables: Tables, units: cython.pointer[Unit], count: int32_t) -> cython.void:
    """Each unit has three features: itself, and the pair and the three shapes that it ends."""
    totals = Totals(cut=0, alone=0)
    before: uint32_t = BOUNDARY
    previous: uint32_t = BOUNDARY
    for unit in range(count + 1):
        code: uint32_t = units[unit].code
        pair = tables.pairs + units[unit].pair_slot
        _add(cython.address(totals), tables.code_weights[code])
        _add(cython.address(totals), pair_weights(pair, pair_key(previous, code)))
        _add(
            cython.address(totals),
            tables.shape_weights[shape_row(tables.shapes, before, previous, code)],
        )
        # No later unit reaches the gap before the previous one, so that gap is complete.
        if unit > 1:
            _take(cython.address(totals), units + unit - 1, min(unit + 1, LANES // 2))
        totals.cut, totals.alone = totals.cut >> 16, totals.alone >> 16
        before, previous = previous, code
    if count:
        _take(cython.address(totals), units + count, min(count + 1, LANES // 2 - 1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(totals: cython.pointer[Totals], weights: uint64_t) -> cython.void:
    sign_bits: uint64_t = 0x8080808080808080
    low_bytes: uint64_t = 0x00FF00FF00FF00FF
    weights ^= sign_bits
    totals.cut += weights & low_bytes
    totals.alone += weights >> 8 & low_bytes


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _take(
    totals: cython.pointer[Totals], unit: cython.pointer[Unit], voters: int32_t
) -> cython.void:
    """Store the lowest lane, to which so many units have added, at the gap before `unit`."""
    excess = 128 * FEATURES * voters
    unit.cut = cython.cast(uint16_t, totals.cut) - excess
    (unit - 1).alone = cython.cast(uint16_t, totals.alone) - excess


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _settle_gaps(
    tables: Tables, units: cython.pointer[Unit], count: int32_t, beam: int32_t
) -> cython.void:
    """Max-marginals of the two-state chain: one pass from each side, on differences alone."""
    solitary = tables.solitary
    lead: int32_t = CERTAIN
    for gap in range(1, count):
        is_wall: int32_t = (solitary[units[gap - 1].code] | solitary[units[gap].code]) & 1
        lead = units[gap].cut + CERTAIN * is_wall + _carry(lead, units[gap - 1].alone)
        units[gap].margin = lead
    trail: int32_t = CERTAIN
    joined: int32_t = 0
    for gap in range(count - 1, 0, -1):
        is_wall = units[gap].margin > CERTAIN // 2
        from_right = _carry(trail, units[gap].alone)
        margin = units[gap].margin + from_right
        trail = units[gap].cut + CERTAIN * is_wall + from_right
        # No stretch is joined for longer than an unknown word can be, so a path always exists.
        may_cut: int32_t = (margin > -beam) | (joined == LONGEST_UNKNOWN - 1)
        joined = (joined + 1) & (may_cut - 1)
        units[gap].margin = margin
        units[gap].gap = MAY_CUT * may_cut | MAY_JOIN * (margin < beam) | WALL * is_wall


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _carry(neighbour: int32_t, alone: int32_t) -> int32_t:
    """What cutting here gains through the next gap, whose own lead for cutting is `neighbour`."""
    return max(neighbour + alone, 0) - max(neighbour, 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _wall_off(unit: cython.pointer[Unit]) -> cython.void:
    unit.cut, unit.margin, unit.gap = 0, CERTAIN, MAY_CUT | WALL
