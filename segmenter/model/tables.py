"""Typed pointers into a model's arrays.

The decoder reads them with no bounds checks, so every size, and every stored value that it uses
as an index, is checked here. A misfit raises ValueError or KeyError.
"""

import cython
from cython.cimports.libc.stdint import uint8_t, uint16_t, uint32_t, uint64_t
from cython.cimports.segmenter.model.hashing import open_index
from cython.cimports.segmenter.model.layout import (
    BOUNDARY,
    BOUNDARY_WORD,
    CODE_BITS,
    FIRST_CHARACTER,
    FIRST_WORD,
    LANES,
    LONGEST_UNKNOWN,
    PAGE_BITS,
    PLACES,
    SHAPE_ROWS,
    SHAPES,
    WORD_BITS,
)
from cython.cimports.segmenter.model.tables import Ngrams, Pair, Unigram
from cython.cimports.segmenter.model.trie import open_trie

CODE_POINTS = cython.declare(uint32_t, 0x110000)


@cython.cclass
class Alphabet:
    """What the scanner needs: each character's category and code."""

    def __init__(self, arrays: dict, size: cython.size_t):
        self.arrays = arrays
        self.size = size
        pages: cython.const[uint16_t][::1] = arrays["character_pages"]
        entries: cython.const[uint32_t][::1] = arrays["characters"]
        _require(len(pages) << PAGE_BITS == CODE_POINTS and size >= FIRST_CHARACTER, "alphabet")
        for page in range(pages.shape[0]):
            _require(pages[page] < entries.shape[0] >> PAGE_BITS, "character_pages")
        for entry in range(entries.shape[0]):
            _require(entries[entry] & ((1 << CODE_BITS) - 1) < size, "characters")
        self.characters.pages = cython.address(pages[0])
        self.characters.entries = cython.address(entries[0])


@cython.final
@cython.cclass
class Tables(Alphabet):
    """Everything that the decoder reads."""

    def __init__(self, arrays: dict, order: cython.int):
        super().__init__(arrays, len(arrays["shapes"]))
        _open_evidence(self)
        _open_dictionary(self)
        _open_language_model(self, order)


@cython.cfunc
def _open_evidence(tables: Tables) -> cython.void:
    arrays = tables.arrays
    tables.shapes = cython.cast(cython.pointer[uint8_t], _start(arrays, "shapes", tables.size))
    for code in range(tables.size):
        _require(tables.shapes[code] < SHAPES, "shapes")
    tables.code_weights = cython.cast(
        cython.pointer[uint64_t], _start(arrays, "code_weights", tables.size * LANES)
    )
    tables.shape_weights = cython.cast(
        cython.pointer[uint64_t], _start(arrays, "shape_weights", SHAPE_ROWS * LANES)
    )
    slots: cython.size_t = arrays["pairs"].nbytes // cython.sizeof(Pair)
    tables.pair_index = open_index(arrays["pair_pilots"], slots)
    tables.pairs = cython.cast(
        cython.pointer[Pair], _start(arrays, "pairs", slots * cython.sizeof(Pair))
    )


@cython.cfunc
def _open_dictionary(tables: Tables) -> cython.void:
    arrays = tables.arrays
    folds: cython.const[uint32_t][::1] = arrays["folds"]
    characters: cython.const[uint32_t][::1] = arrays["alphabet"]
    _require(len(folds) % 2 == 0 and len(characters) + FIRST_CHARACTER == tables.size, "alphabet")
    for index in range(folds.shape[0]):
        _require(folds[index] < CODE_POINTS, "folds")
    for index in range(characters.shape[0]):
        _require(characters[index] < CODE_POINTS, "alphabet")
    tables.trie = open_trie(arrays, tables.size)
    tables.solitary = cython.cast(cython.pointer[uint8_t], _start(arrays, "solitary", tables.size))
    _require(tables.trie.roots[BOUNDARY] == BOUNDARY_WORD and tables.solitary[BOUNDARY], "trie")
    tables.spelling_costs = cython.cast(
        cython.pointer[uint16_t], _start(arrays, "spelling_costs", 2 * tables.size * PLACES)
    )
    tables.length_costs = cython.cast(
        cython.pointer[uint16_t], _start(arrays, "length_costs", 2 * LONGEST_UNKNOWN)
    )


@cython.cfunc
def _open_language_model(tables: Tables, order: cython.int) -> cython.void:
    arrays = tables.arrays
    _require(order in (2, 3), "order")
    tables.order = order
    tables.words = arrays["unigrams"].nbytes // cython.sizeof(Unigram)
    _require(FIRST_WORD <= tables.words <= 1 << WORD_BITS, "unigrams")
    tables.unigrams = cython.cast(
        cython.pointer[Unigram], _start(arrays, "unigrams", tables.words * cython.sizeof(Unigram))
    )
    tables.bigrams = _open_ngrams(arrays["bigrams"], arrays["bigram_pilots"])
    if order == 3:
        tables.trigrams = _open_ngrams(arrays["trigrams"], arrays["trigram_pilots"])
        tables.bigram_backoffs = cython.cast(
            cython.pointer[uint16_t],
            _start(arrays, "bigram_backoffs", 2 * tables.bigrams.index.slots),
        )


@cython.cfunc
def _open_ngrams(entries: cython.const[uint64_t][::1], pilots: object) -> Ngrams:
    index = open_index(pilots, len(entries))
    return Ngrams(entries=cython.address(entries[0]), index=index)


@cython.cfunc
def _start(arrays: dict, name: str, size: cython.size_t) -> cython.p_const_void:
    """The address of an array that must be `size` bytes long."""
    data: cython.const[uint8_t][::1] = arrays[name].cast("B")
    _require(len(data) == size, name)
    return cython.address(data[0])


@cython.cfunc
@cython.inline
def _require(condition: cython.bint, name: str) -> cython.void:
    if not condition:
        raise ValueError(f"the table {name!r} does not fit the others")
