"""Looks up a whole word in the model."""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.segmenter.decoding.scan import scan, source_of
from cython.cimports.segmenter.decoding.workspace import Unit, borrow_workspace, return_workspace
from cython.cimports.segmenter.model.layout import FIRST_WORD, NO_NODE, UNKNOWN_WORD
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
    source = source_of(word)
    work = borrow_workspace()
    scan(tables, source, work)
    found = word_at(tables, work.units + 1, work.unit_count - 2)
    return_workspace(work)
    return tables.unigrams[found].cost if found >= FIRST_WORD else None
