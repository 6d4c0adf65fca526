"""Stage 3: the candidate words that the gaps allow, known and unknown."""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.segmenter.decoding.matching import UserWords
from cython.cimports.segmenter.decoding.user import steer_edges
from cython.cimports.segmenter.decoding.workspace import (
    MAY_CUT,
    MAY_JOIN,
    PINNED,
    WALL,
    Edge,
    Scoring,
    Unit,
    Workspace,
    add_edge,
    evidence_for,
)
from cython.cimports.segmenter.model.hashing import prefetch, slot_of
from cython.cimports.segmenter.model.layout import (
    ALONE,
    BEGIN,
    END,
    LONGEST_UNKNOWN,
    MIDDLE,
    NO_NODE,
    PLACES,
    UNKNOWN_WORD,
)
from cython.cimports.segmenter.model.tables import Tables, pair_key
from cython.cimports.segmenter.model.trie import branch_key, child_of


def build_lattice(tables: Tables, scoring: Scoring, user: UserWords, work: Workspace) -> cython.int:
    """List the edges from each of `work.starts`."""
    work.edge_count = 0
    for start in work.starts[: work.start_count]:
        _prefetch_walk(tables, work.units + start)
    for start in work.starts[: work.start_count]:
        first = work.edge_count
        _add_words_from(tables, scoring, start, work)
        if user is not None and (work.units[start].lengths or work.units[start].gap & PINNED):
            steer_edges(user, tables, scoring, start, first, work)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _prefetch_walk(tables: Tables, units: cython.pointer[Unit]) -> cython.void:
    """Its first step that is not in cache: the third, or the second if the evidence has no pair."""
    if not units[1].gap & MAY_JOIN:  # Past the last boundary, no unit has a pair.
        return
    pair = tables.pairs + units[1].pair_slot
    has_pair: uint32_t = pair.key == pair_key(units[0].code, units[1].code)
    node: uint32_t = pair.node if has_pair else tables.trie.roots[units[0].code]
    if units[1 + has_pair].gap & MAY_JOIN:
        key = branch_key(node, units[1 + has_pair].code)
        prefetch(tables.trie.branches + slot_of(cython.address(tables.trie.index), key))


@cython.cfunc
@cython.nogil
def _add_words_from(
    tables: Tables, scoring: Scoring, start: int32_t, work: Workspace
) -> cython.int:
    units = work.units
    node: uint32_t = tables.trie.roots[units[start].code]
    end: int32_t = start + 1
    while True:
        if units[end].gap & MAY_CUT:
            evidence = evidence_for(units, start, end)
            if node < tables.words:
                prefetch(tables.unigrams + node)
                add_edge(
                    work, Edge(start=start, end=end, word=node, cost=-scoring.weight * evidence)
                )
            elif end - start <= LONGEST_UNKNOWN:
                evidence -= scoring.unknown_penalty
                cost = spelling_cost(tables, units + start, end - start) - scoring.weight * evidence
                add_edge(work, Edge(start=start, end=end, word=UNKNOWN_WORD, cost=cost))
        if units[end].gap & (MAY_JOIN | WALL) != MAY_JOIN:
            return 0
        if node != NO_NODE:
            # The evidence has just fetched this pair, which knows its node.
            pair = tables.pairs + units[end].pair_slot
            if end == start + 1 and pair.key == pair_key(units[start].code, units[end].code):
                node = pair.node
            else:
                node = child_of(cython.address(tables.trie), node, units[end].code)
        elif end - start >= LONGEST_UNKNOWN:
            return 0
        end += 1


def spelling_cost(tables: Tables, units: cython.pointer[Unit], length: int32_t) -> int32_t:
    """-log P(these units | an unknown word)."""
    costs = tables.spelling_costs
    cost: int32_t = tables.length_costs[length - 1]
    if length == 1:
        return cost + costs[units[0].code * PLACES + ALONE]
    for unit in range(1, length - 1):
        cost += costs[units[unit].code * PLACES + MIDDLE]
    return (
        cost + costs[units[0].code * PLACES + BEGIN] + costs[units[length - 1].code * PLACES + END]
    )
