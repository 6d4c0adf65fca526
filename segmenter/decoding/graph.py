"""Views of the whole lattice: one path's costs, every word's probability, and all the arcs.

Here a cut or a join that the evidence has ruled out is allowed, at the cost of a veto. A veto is
more than the language model could repay, so the best of all paths is the one that `decode` finds.
"""

from array import array

import cython
from cython.cimports.libc.math import INFINITY, exp, log1p
from cython.cimports.libc.stdint import int32_t
from cython.cimports.segmenter.decoding.decoder import Decoder, list_stops
from cython.cimports.segmenter.decoding.lattice import build_lattice, spelling_cost
from cython.cimports.segmenter.decoding.ngrams import order_used
from cython.cimports.segmenter.decoding.scan import begin_text, scan
from cython.cimports.segmenter.decoding.source import source_of
from cython.cimports.segmenter.decoding.user import find_matches, is_users_word
from cython.cimports.segmenter.decoding.viterbi import search
from cython.cimports.segmenter.decoding.workspace import (
    MAY_CUT,
    MAY_JOIN,
    NOWHERE,
    OPEN,
    WALL,
    Edge,
    Workspace,
    borrow_workspace,
    evidence_for,
    return_workspace,
)
from cython.cimports.segmenter.model.layout import COST_SCALE, UNKNOWN_WORD

VETO = cython.declare(int32_t, 1000 * COST_SCALE)
# Hypothesis 0 is before the boundary that opens the text, and hypothesis 1 is after it.
ORIGIN = cython.declare(int32_t, 1)


def trace(decoder: Decoder, words: list) -> object:
    """For each word and then the closing boundary: (order, n-gram, spelling, evidence, user, veto).

    All but the first are costs. None if the words are not a path of the lattice.
    """
    work = _prepared(decoder, "".join(words))
    _open_gaps(work)
    steps = None
    if _keep_only(work, words):
        _fill_lattice(decoder, work)
        if work.edge_count == len(words) + 2:
            _add_vetoes(work)
            search(decoder.tables, work, True)
            steps = [_costs_of(decoder, work, index) for index in range(1, work.edge_count)]
    return_workspace(work)
    return steps


def posteriors(decoder: Decoder, text, least: cython.double) -> list:
    """(start, end, probability) for each candidate word with at least that probability."""
    work = _prepared(decoder, text)
    _fill_lattice(decoder, work)
    search(decoder.tables, work, True)
    forward: cython.double[::1] = array("d", [-INFINITY]) * work.hypothesis_count
    backward: cython.double[::1] = array("d", [-INFINITY]) * work.hypothesis_count
    last = work.hypothesis_count - 1
    forward[0] = backward[last] = 0
    for index in range(work.arc_count):
        arc = work.arcs[index]
        forward[arc.target] = _log_add(forward[arc.target], forward[arc.source] - _nats(arc.cost))
    for index in range(work.arc_count - 1, -1, -1):
        arc = work.arcs[index]
        backward[arc.source] = _log_add(
            backward[arc.source], backward[arc.target] - _nats(arc.cost)
        )

    found = []
    index = 0
    for edge in work.edges[: work.edge_count]:
        # An edge's arcs stand together, one for each state at its start.
        probability: cython.double = 0
        source = work.chart[edge.start]
        while source != NOWHERE:
            arc = work.arcs[index]
            probability += exp(
                forward[source] - _nats(arc.cost) + backward[arc.target] - forward[last]
            )
            source = work.hypotheses[source].sibling
            index += 1
        start, end = work.units[edge.start].offset, work.units[edge.end].offset
        if probability >= least and start < end:
            found.append((start, end, min(probability, 1.0)))
    return_workspace(work)
    return found


@cython.final
@cython.cclass
class Graph:
    """Every path of a text. Its nodes are hypotheses, from `origin` to `goal`."""

    origin = cython.declare(int32_t, visibility="readonly")
    goal = cython.declare(int32_t, visibility="readonly")
    work: Workspace
    # The arcs into each node, as linked lists.
    first_arc: int32_t[::1]
    next_arc: int32_t[::1]

    def __init__(self, decoder: Decoder, text):
        work = self.work = _prepared(decoder, text)
        _open_gaps(work)
        _fill_lattice(decoder, work)
        _add_vetoes(work)
        search(decoder.tables, work, True)
        self.origin, self.goal = ORIGIN, work.hypothesis_count - 1
        self.first_arc = array("i", [NOWHERE]) * work.hypothesis_count
        self.next_arc = array("i", [NOWHERE]) * work.arc_count
        for index in range(work.arc_count - 1, -1, -1):
            self.next_arc[index] = self.first_arc[work.arcs[index].target]
            self.first_arc[work.arcs[index].target] = index

    def cost(self, node: int32_t) -> int:
        """Of the cheapest path from the origin."""
        return self.work.hypotheses[node].cost - self.work.hypotheses[ORIGIN].cost

    def offset(self, node: int32_t) -> int:
        return self.work.units[self.work.hypotheses[node].position].offset

    def previous(self, node: int32_t) -> int:
        """On the cheapest path from the origin."""
        return self.work.hypotheses[node].previous

    def detours(self, node: int32_t) -> list:
        """(extra cost, node before) for each other way into a node."""
        hypotheses = self.work.hypotheses
        found = []
        index = self.first_arc[node]
        while index != NOWHERE:
            arc = self.work.arcs[index]
            if arc.source != hypotheses[node].previous:
                found.append(
                    (hypotheses[arc.source].cost + arc.cost - hypotheses[node].cost, arc.source)
                )
            index = self.next_arc[index]
        return found


@cython.cfunc
def _prepared(decoder: Decoder, text: object) -> Workspace:
    """The text is read as one stretch, and has no invisible characters."""
    work = borrow_workspace()
    work.result.add_text(source_of(text))
    begin_text(work, work.result.characters, work.result.length)
    if decoder.user is not None and decoder.user.find_spans is not None:
        find_matches(decoder.user, work)
    scan(decoder.tables, 0, work.text_length, work)
    decoder.prepare(work)
    return work


@cython.cfunc
@cython.exceptval(check=False)
def _open_gaps(work: Workspace) -> cython.void:
    for index in range(work.unit_count + 1):
        unit = work.units + index
        unit.settled = unit.gap
        if not unit.gap & WALL:
            unit.gap = OPEN


@cython.cfunc
def _keep_only(work: Workspace, words: list) -> cython.bint:
    """Settle each gap as the words have it. False if they go against a wall, or cut a unit."""
    unit: int32_t = 1
    end: int32_t = 0
    for word in words:
        end += len(word)
        while True:
            unit += 1
            if unit == work.unit_count or work.units[unit].offset > end:
                return False
            is_cut: cython.bint = work.units[unit].offset == end
            work.units[unit].gap &= ~(MAY_JOIN if is_cut else MAY_CUT)
            if not work.units[unit].gap & OPEN:
                return False
            if is_cut:
                break
    return True


@cython.cfunc
def _fill_lattice(decoder: Decoder, work: Workspace) -> cython.int:
    list_stops(work)
    work.start_count = work.stop_count - 1
    for stop in range(work.start_count):
        work.starts[stop] = work.stops[stop]
    return build_lattice(decoder.tables, decoder.scoring, decoder.user, work)


@cython.cfunc
@cython.exceptval(check=False)
def _add_vetoes(work: Workspace) -> cython.void:
    for index in range(work.edge_count):
        work.edges[index].cost += _veto(work, work.edges[index])


@cython.cfunc
@cython.exceptval(check=False)
def _veto(work: Workspace, edge: Edge) -> int32_t:
    vetoes: int32_t = not work.units[edge.end].settled & MAY_CUT
    for inner in range(edge.start + 1, edge.end):
        vetoes += not work.units[inner].settled & MAY_JOIN
    return VETO * vetoes


@cython.cfunc
def _costs_of(decoder: Decoder, work: Workspace, index: int32_t) -> tuple:
    """On a lattice of one path, where arcs and edges pair off."""
    edge, arc = work.edges[index], work.arcs[index]
    evidence = evidence_for(work.units, edge.start, edge.end)
    spelling: int32_t = 0
    if edge.word == UNKNOWN_WORD and not is_users_word(decoder.user, work, edge.start, edge.end):
        spelling = spelling_cost(decoder.tables, work.units + edge.start, edge.end - edge.start)
        evidence -= decoder.scoring.unknown_penalty
    evidence *= -decoder.scoring.weight
    veto = _veto(work, edge)
    order = order_used(decoder.tables, work.hypotheses + arc.source, edge.word)
    return (
        order,
        arc.cost - edge.cost,
        spelling,
        evidence,
        edge.cost - spelling - evidence - veto,
        veto,
    )


@cython.cfunc
@cython.exceptval(check=False)
def _nats(cost: cython.double) -> cython.double:
    return cost / COST_SCALE


@cython.cfunc
@cython.exceptval(check=False)
def _log_add(first: cython.double, second: cython.double) -> cython.double:
    low, high = min(first, second), max(first, second)
    return high if low == -INFINITY else high + log1p(exp(low - high))
