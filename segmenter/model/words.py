"""One word by itself: its units, its key, and what the model knows of it."""

import cython
from cython.cimports.cpython.mem import PyMem_Free
from cython.cimports.cpython.unicode import (
    PyUnicode_4BYTE_KIND,
    PyUnicode_AsUCS4Copy,
    PyUnicode_FromKindAndData,
)
from cython.cimports.libc.math import exp
from cython.cimports.libc.stdint import int32_t, uint16_t, uint32_t, uint64_t
from cython.cimports.segmenter.model.characters import Text
from cython.cimports.segmenter.model.hashing import scramble
from cython.cimports.segmenter.model.layout import COST_SCALE, FIRST_WORD, NO_NODE, UNKNOWN_WORD
from cython.cimports.segmenter.model.runs import NO_CODE, read_unit
from cython.cimports.segmenter.model.tables import Alphabet, Tables
from cython.cimports.segmenter.model.trie import child_of
from cython.cimports.segmenter.model.words import (
    MOST_GAPS,
    MOST_UNITS,
    Spelling,
    extend_key,
    node_of_pair,
)

# A key times POWERS[n], plus the key of a word of n units, is the key of the two joined.
POWERS = cython.declare(uint64_t[MOST_GAPS])
POWERS[0] = 1
for _length in range(1, MOST_GAPS):
    POWERS[_length] = scramble(POWERS[_length - 1])


def joined_key(key: uint64_t, following: uint64_t, units: int32_t) -> uint64_t:
    return key * POWERS[units] + following


def spell(
    text: cython.pointer[Text], start: int32_t, end: int32_t, spelling: cython.pointer[Spelling]
) -> cython.bint:
    """Read the units between two offsets. False if there are none, or too many."""
    length: int32_t = 0
    while start < end and length < MOST_UNITS:
        unit = read_unit(text, start)
        if unit.code != NO_CODE:
            spelling.offsets[length], spelling.codes[length] = start, unit.code
            length += 1
        start = unit.end
    spelling.offsets[length], spelling.length = end, length
    return length > 0 and start >= end


def word_id(
    tables: Tables, codes: cython.pointer[cython.const[uint16_t]], length: int32_t
) -> int32_t:
    """The id of the word that some codes spell, or UNKNOWN_WORD."""
    node: uint32_t = (
        node_of_pair(tables, codes[0], codes[1]) if length > 1 else tables.trie.roots[codes[0]]
    )
    for unit in range(2, length):
        if node == NO_NODE:
            break
        node = child_of(cython.address(tables.trie), node, codes[unit])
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


def encode(alphabet: Alphabet, word) -> str:
    """The word's units, as a string with one character for each code."""
    return _units(alphabet, word, None)


def unit_offsets(alphabet: Alphabet, text) -> list:
    """Where each of the text's units starts, and then where the last ends."""
    offsets: list = []
    _units(alphabet, text, offsets)
    return [*offsets, len(text)]


def word_key(alphabet: Alphabet, word) -> int:
    """A hash that is the same for all the forms of a word."""
    key: uint64_t = 0
    for code in _units(alphabet, word, None):
        key = extend_key(key, ord(code))
    return key


@cython.cfunc
def _look_up(tables: Tables, word: object) -> int32_t:
    codes = cython.declare(uint16_t[MOST_UNITS])
    units = _units(tables, word, None)
    if not 0 < len(units) <= MOST_UNITS:
        return UNKNOWN_WORD
    for place in range(len(units)):
        codes[place] = ord(units[place])
    return word_id(tables, codes, len(units))


@cython.cfunc
def _units(alphabet: Alphabet, word: object, offsets: list | None) -> str:
    """Their codes, as characters. Their offsets are added to the list, unless that is None."""
    if not isinstance(word, str):
        raise TypeError(f"a word must be a str, not {type(word).__name__}")
    characters = PyUnicode_AsUCS4Copy(word)
    text = Text(
        characters=cython.cast(cython.pointer[uint32_t], characters), table=alphabet.characters
    )
    # The scanner may look back, so the codes cannot take the characters' place.
    codes = PyUnicode_AsUCS4Copy(word)
    position: int32_t = 0
    count: int32_t = 0
    try:
        while position < len(word):
            unit = read_unit(cython.address(text), position)
            if unit.code != NO_CODE:
                codes[count] = unit.code
                count += 1
                if offsets is not None:
                    offsets.append(position)
            position = unit.end
        return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, codes, count)
    finally:
        PyMem_Free(characters)
        PyMem_Free(codes)
