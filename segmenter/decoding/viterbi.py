"""Stage 4: the cheapest path through the lattice.

There is one hypothesis for each state of the language model at each position, so the search is
exact. Arcs are laid, priced and followed in batches, so that their trips to memory overlap.
"""

import cython
from cython.cimports.libc.stdint import INT64_MAX, int32_t
from cython.cimports.segmenter.decoding.ngrams import price_arcs
from cython.cimports.segmenter.decoding.workspace import (
    ARCS_PER_BATCH,
    NOWHERE,
    Arc,
    Hypothesis,
    Workspace,
    add_arc,
    add_hypothesis,
)
from cython.cimports.segmenter.model.hashing import prefetch_pilot
from cython.cimports.segmenter.model.layout import BOUNDARY_WORD
from cython.cimports.segmenter.model.tables import Tables, ngram_key


def search(tables: Tables, work: Workspace, keep_arcs: cython.bint) -> cython.int:
    """Fill the chart. The lattice ends in a single state, the last hypothesis to be added."""
    work.hypothesis_count = work.arc_count = 0
    edge: int32_t = 0
    while edge < work.edge_count:
        first: int32_t = work.arc_count if keep_arcs else 0
        work.arc_count = first
        while edge < work.edge_count and work.arc_count - first < ARCS_PER_BATCH:
            _lay_arcs(tables, work, edge)
            edge += 1
        price_arcs(tables, work.hypotheses, work.arcs + first, work.arc_count - first)
        _follow_arcs(work.hypotheses, work.arcs + first, work.arc_count - first)
    return 0


@cython.cfunc
@cython.nogil
def _lay_arcs(tables: Tables, work: Workspace, index: int32_t) -> cython.int:
    """Lead each state at an edge's start to the state after its word."""
    edge = work.edges[index]
    # Every edge that ends here starts earlier, so this position has all its states by now.
    source = work.chart[edge.start]
    if source == NOWHERE:
        # The lattice resumes after settled text. Its first words are settled, and set the state.
        source = _state_at(work, edge.start, BOUNDARY_WORD, NOWHERE)
        work.hypotheses[source].cost = 0
        work.hypotheses[source].previous = source - 1
    while source != NOWHERE:
        last_word = work.hypotheses[source].word
        prefetch_pilot(cython.address(tables.bigrams.index), ngram_key(last_word, edge.word))
        remembers: cython.bint = tables.order == 3 and edge.word != BOUNDARY_WORD
        target = _state_at(work, edge.end, edge.word, last_word if remembers else NOWHERE)
        add_arc(work, Arc(source=source, target=target, cost=edge.cost, slot=0))
        source = work.hypotheses[source].sibling
    return 0


@cython.cfunc
@cython.nogil
def _state_at(work: Workspace, position: int32_t, word: int32_t, before: int32_t) -> int32_t:
    """The hypothesis that ends here with these last words, added if it is new."""
    index = work.chart[position]
    while index != NOWHERE:
        if work.hypotheses[index].word == word and work.hypotheses[index].before == before:
            return index
        index = work.hypotheses[index].sibling
    index = work.hypothesis_count
    add_hypothesis(
        work,
        Hypothesis(
            cost=INT64_MAX,
            word=word,
            before=before,
            context=NOWHERE,
            position=position,
            previous=NOWHERE,
            sibling=work.chart[position],
        ),
    )
    work.chart[position] = index
    return index


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follow_arcs(
    hypotheses: cython.pointer[Hypothesis], arcs: cython.pointer[Arc], count: int32_t
) -> cython.void:
    """Keep the cheapest way into each state. Of equals, the first found stays."""
    for arc in arcs[:count]:
        target = hypotheses + arc.target
        cost = hypotheses[arc.source].cost + arc.cost
        target.previous = arc.source if cost < target.cost else target.previous
        target.cost = min(cost, target.cost)
