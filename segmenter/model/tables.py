"""Typed pointers into the arrays of a model's words: its dictionary, n-grams and evidence."""

import cython
from cython.cimports.libc.stdint import uint8_t, uint16_t, uint32_t, uint64_t
from cython.cimports.segmenter.model.hashing import open_index
from cython.cimports.segmenter.model.layout import (
    BOUNDARY,
    BOUNDARY_WORD,
    CODE_BITS,
    FIRST_CHARACTER,
    FIRST_WORD,
    INVISIBLE,
    LANES,
    LONGEST_UNKNOWN,
    PAGE_BITS,
    PLACES,
    SHAPE_ROWS,
    SHAPES,
    WORD_BITS,
)
from cython.cimports.segmenter.model.mapped import Mapped, require, start_of
from cython.cimports.segmenter.model.tables import (
    CodeRow,
    Ngrams,
    Pair,
    Unigram,
    Votes,
    raised_votes,
)
from cython.cimports.segmenter.model.trie import open_trie

CODE_POINTS = cython.declare(uint32_t, 0x110000)


@cython.cclass
class Alphabet(Mapped):
    """What the scanner needs: each character's category and code."""

    def __init__(self, arrays, size: cython.size_t, version: cython.int):
        self.size = size
        self.characters.has_bare_urls = version > 1
        super().__init__(arrays)

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def open(self, arrays: object) -> cython.int:
        size = self.size
        pages: cython.const[uint16_t][::1] = arrays["character_pages"]
        entries: cython.const[uint32_t][::1] = arrays["characters"]
        require(len(pages) << PAGE_BITS == CODE_POINTS and size >= FIRST_CHARACTER, "alphabet")
        for page in range(pages.shape[0]):
            require(pages[page] < entries.shape[0] >> PAGE_BITS, "character_pages")
        for entry in range(entries.shape[0]):
            require(entries[entry] & ((1 << CODE_BITS) - 1) < size, "characters")
            require(entries[entry] >> CODE_BITS <= INVISIBLE, "characters")
        self.characters.pages = cython.address(pages[0])
        self.characters.entries = cython.address(entries[0])
        return 0


@cython.final
@cython.cclass
class Tables(Alphabet):
    """Everything that the decoder reads."""

    def __init__(self, arrays, order: cython.int, version: cython.int):
        require(order in (2, 3), "order")
        self.order = order
        super().__init__(arrays, len(arrays["shapes"]), version)

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def open(self, arrays: object) -> cython.int:
        Alphabet.open(self, arrays)
        _open_evidence(self, arrays)
        _open_dictionary(self, arrays)
        _open_language_model(self, arrays)
        return 0


@cython.cfunc
def _open_evidence(tables: Tables, arrays: object) -> cython.void:
    if tables.row_storage is None:  # Another thread may be reading them.
        _fill_rows(tables, arrays)
    slots: cython.size_t = arrays["pairs"].nbytes // cython.sizeof(Pair)
    tables.pair_index = open_index(arrays["pair_pilots"], slots)
    tables.pairs = cython.cast(
        cython.pointer[Pair], start_of(arrays, "pairs", slots * cython.sizeof(Pair))
    )


@cython.cfunc
def _fill_rows(tables: Tables, arrays: object) -> cython.void:
    shapes = cython.cast(cython.pointer[uint8_t], start_of(arrays, "shapes", tables.size))
    solitary = cython.cast(cython.pointer[uint8_t], start_of(arrays, "solitary", tables.size))
    by_code = cython.cast(
        cython.pointer[uint64_t], start_of(arrays, "code_weights", tables.size * LANES)
    )
    by_shapes = cython.cast(
        cython.pointer[uint64_t], start_of(arrays, "shape_weights", SHAPE_ROWS * LANES)
    )
    require(solitary[BOUNDARY], "solitary")
    tables.row_storage = bytearray(tables.size * cython.sizeof(CodeRow))
    rows = cython.cast(cython.pointer[CodeRow], cython.cast(cython.p_char, tables.row_storage))
    for code in range(tables.size):
        require(shapes[code] < SHAPES, "shapes")
        votes = _lowered(by_code[code], 2)
        rows[code] = CodeRow(votes=votes, shape=shapes[code], is_solitary=solitary[code] & 1)
    for row in range(SHAPE_ROWS):
        tables.shape_votes[row] = _lowered(by_shapes[row], 1)
    tables.code_rows = rows


@cython.cfunc
@cython.exceptval(check=False)
def _lowered(weights: uint64_t, times: cython.int) -> Votes:
    """Once gives the weights as they are."""
    votes, excess = raised_votes(weights), raised_votes(0)
    return Votes(cut=votes.cut - times * excess.cut, alone=votes.alone - times * excess.alone)


@cython.cfunc
def _open_dictionary(tables: Tables, arrays: object) -> cython.void:
    folds: cython.const[uint32_t][::1] = arrays["folds"]
    characters: cython.const[uint32_t][::1] = arrays["alphabet"]
    require(len(folds) % 2 == 0 and len(characters) + FIRST_CHARACTER == tables.size, "alphabet")
    for index in range(folds.shape[0]):
        require(folds[index] < CODE_POINTS, "folds")
    for index in range(characters.shape[0]):
        require(characters[index] < CODE_POINTS, "alphabet")
    tables.trie = open_trie(arrays, tables.size)
    require(tables.trie.roots[BOUNDARY] == BOUNDARY_WORD, "trie")
    tables.spelling_costs = cython.cast(
        cython.pointer[uint16_t], start_of(arrays, "spelling_costs", 2 * tables.size * PLACES)
    )
    tables.length_costs = cython.cast(
        cython.pointer[uint16_t], start_of(arrays, "length_costs", 2 * LONGEST_UNKNOWN)
    )


@cython.cfunc
def _open_language_model(tables: Tables, arrays: object) -> cython.void:
    tables.words = arrays["unigrams"].nbytes // cython.sizeof(Unigram)
    require(FIRST_WORD <= tables.words <= 1 << WORD_BITS, "unigrams")
    tables.unigrams = cython.cast(
        cython.pointer[Unigram], start_of(arrays, "unigrams", tables.words * cython.sizeof(Unigram))
    )
    tables.bigrams = _open_ngrams(arrays["bigrams"], arrays["bigram_pilots"])
    if tables.order == 3:
        tables.trigrams = _open_ngrams(arrays["trigrams"], arrays["trigram_pilots"])
        tables.bigram_backoffs = cython.cast(
            cython.pointer[uint16_t],
            start_of(arrays, "bigram_backoffs", 2 * tables.bigrams.index.slots),
        )


@cython.cfunc
def _open_ngrams(entries: cython.const[uint64_t][::1], pilots: object) -> Ngrams:
    index = open_index(pilots, len(entries))
    return Ngrams(entries=cython.address(entries[0]), index=index)
