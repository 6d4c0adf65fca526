"""Looks up a whole word in the model."""

import cython
from cython.cimports.libc.math import exp
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.segmenter.decoding.scan import scan, source_of
from cython.cimports.segmenter.decoding.workspace import Unit, borrow_workspace, return_workspace
from cython.cimports.segmenter.model.layout import COST_SCALE, FIRST_WORD, NO_NODE, UNKNOWN_WORD
from cython.cimports.segmenter.model.tables import Tables
from cython.cimports.segmenter.model.trie import child_of


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def word_at(tables: Tables, units: cython.pointer[Unit], length: int32_t) -> int32_t:
    """The id of the word that some units spell, or UNKNOWN_WORD."""
    node: uint32_t = tables.trie.roots[units[0].code]
    for unit in range(1, length):
        if node == NO_NODE:
            break
        node = child_of(cython.address(tables.trie), node, units[unit].code)
    return node if node < tables.words else UNKNOWN_WORD


def unigram_cost(tables: Tables, word) -> object:
    """-log P(word) with no context, in the model's steps. None if the model lacks the word."""
    found = _look_up(tables, word)
    return tables.unigrams[found].cost if found >= FIRST_WORD else None


def commonness(tables: Tables, word) -> float:
    """Roughly proportional to the word's frequency in running text; 0 if the model lacks it.

    A smoothed unigram counts a word's contexts, not its uses. The more uses each context has, the
    less the word leaves for backing off, so dividing by that weight brings them back.
    """
    found = _look_up(tables, word)
    cost: cython.double = tables.unigrams[found].cost - tables.unigrams[found].backoff
    return min(exp(-cost / COST_SCALE), 1.0) if found >= FIRST_WORD else 0.0


@cython.cfunc
def _look_up(tables: Tables, word: object) -> int32_t:
    source = source_of(word)
    work = borrow_workspace()
    scan(tables, source, work)
    found = word_at(tables, work.units + 1, work.unit_count - 2)
    return_workspace(work)
    return found
