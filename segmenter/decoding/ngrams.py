"""The language model's look-up: -log P(word | state), by the longest n-gram that the model has."""

import cython
from cython.cimports.libc.stdint import int32_t, uint16_t, uint32_t, uint64_t
from cython.cimports.segmenter.decoding.workspace import NOWHERE, Arc, Hypothesis
from cython.cimports.segmenter.model.hashing import prefetch, slot_of
from cython.cimports.segmenter.model.layout import COST_BITS
from cython.cimports.segmenter.model.tables import Ngrams, Tables, ngram_key


def price_arcs(
    tables: Tables, states: cython.pointer[Hypothesis], arcs: cython.pointer[Arc], count: int32_t
) -> cython.void:
    """Add to each arc the cost of its target's word. An arc follows all arcs into its source."""
    bigrams = tables.bigrams
    for index in range(count):
        arc = arcs + index
        key = ngram_key(states[arc.source].word, states[arc.target].word)
        arc.slot = slot_of(cython.address(bigrams.index), key)
        prefetch(bigrams.entries + arc.slot)
    for index in range(count):
        arc = arcs + index
        source, target = states + arc.source, states + arc.target
        entry = bigrams.entries[arc.slot]
        is_known: cython.bint = entry >> COST_BITS == ngram_key(source.word, target.word)
        backed_off: int32_t = (
            tables.unigrams[source.word].backoff + tables.unigrams[target.word].cost
        )
        cost: int32_t = cython.cast(uint16_t, entry) if is_known else backed_off
        if tables.order == 3:
            target.context = arc.slot if is_known and tables.bigram_backoffs[arc.slot] else NOWHERE
            cost = _trigram_cost(tables, source.context, target.word, cost)
        arc.cost += cost


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _trigram_cost(tables: Tables, context: int32_t, word: int32_t, bigram_cost: int32_t) -> int32_t:
    if context == NOWHERE:
        return bigram_cost
    cost = _find(cython.address(tables.trigrams), context, word)
    return tables.bigram_backoffs[context] + bigram_cost if cost == NOWHERE else cost


def order_used(tables: Tables, source: cython.pointer[Hypothesis], word: int32_t) -> cython.int:
    """The length of the n-gram that gave a word its cost."""
    if (
        source.context != NOWHERE
        and _find(cython.address(tables.trigrams), source.context, word) != NOWHERE
    ):
        return 3
    return 1 if _find(cython.address(tables.bigrams), source.word, word) == NOWHERE else 2


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find(ngrams: cython.pointer[Ngrams], context: uint32_t, word: uint32_t) -> int32_t:
    """An n-gram's cost, or NOWHERE."""
    key = ngram_key(context, word)
    entry: uint64_t = ngrams.entries[slot_of(cython.address(ngrams.index), key)]
    cost: int32_t = cython.cast(uint16_t, entry)
    return cost if entry >> COST_BITS == key else NOWHERE
