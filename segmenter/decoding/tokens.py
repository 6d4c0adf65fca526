"""The decoded words with their offsets and kinds."""

import cython
from cython.cimports.cpython.object import PyTypeObject
from cython.cimports.cpython.ref import Py_INCREF
from cython.cimports.cpython.tuple import PyTuple_SET_ITEM
from cython.cimports.libc.stdint import int32_t
from cython.cimports.segmenter.decoding.decoder import Decoder
from cython.cimports.segmenter.decoding.dictionary import word_at
from cython.cimports.segmenter.decoding.scan import scan, source_of
from cython.cimports.segmenter.decoding.strings import make_word
from cython.cimports.segmenter.decoding.tokens import PyType_GenericAlloc
from cython.cimports.segmenter.decoding.user import is_users_word
from cython.cimports.segmenter.decoding.workspace import (
    MAY_JOIN,
    Workspace,
    borrow_workspace,
    return_workspace,
)
from cython.cimports.segmenter.model import layout
from cython.cimports.segmenter.model.tables import Tables, entry_of

from segmenter.tokens import Kind, Token

TOKEN = cython.declare(type, Token)
# Kinds by their place in `Kind`. A word of several units has the first kind that any of them has.
KINDS = cython.declare(tuple, tuple(Kind))
USER = cython.declare(cython.int, KINDS.index(Kind.USER))
WORD = cython.declare(cython.int, KINDS.index(Kind.WORD))
NEW = cython.declare(cython.int, KINDS.index(Kind.NEW))
KIND_OF_CATEGORY = cython.declare(cython.int[16])
KIND_OF_CODE = cython.declare(cython.int[4])
for category, name in {
    layout.HAN: Kind.WORD,
    layout.PUNCTUATION: Kind.PUNCTUATION,
    layout.SYMBOL: Kind.SYMBOL,
    layout.MARK: Kind.SYMBOL,
    layout.DIGIT: Kind.NUMBER,
    layout.LETTER: Kind.LATIN,
}.items():
    KIND_OF_CATEGORY[category] = KINDS.index(name)
for code, name in {
    layout.BOUNDARY: Kind.SPACE,
    layout.URL: Kind.URL,
    layout.EMAIL: Kind.EMAIL,
    layout.EMOJI: Kind.EMOJI,
}.items():
    KIND_OF_CODE[code] = KINDS.index(name)
SPACE = cython.declare(cython.int, KINDS.index(Kind.SPACE))
PUNCTUATION = cython.declare(cython.int, KINDS.index(Kind.PUNCTUATION))


def list_tokens(
    decoder: Decoder, text, keep_whitespace: cython.bint, keep_punctuation: cython.bint, find_parts
) -> list:
    """`find_parts` gives the tokens inside a long word, or is None."""
    work = decoder.decoded(text)
    tokens = []
    start: int32_t = 1
    for end in work.stops[2 : work.stop_count - 1]:
        if work.units[end].gap & MAY_JOIN:
            continue
        is_users: cython.bint = is_users_word(decoder.user, work, start, end)
        kind = USER if is_users else _kind(decoder.tables, work, start, end)
        offset = work.units[start].offset
        length = work.units[end].offset - offset
        start = end
        if (kind == SPACE and not keep_whitespace) or (
            kind == PUNCTUATION and not keep_punctuation
        ):
            continue
        word = make_word(work.characters + offset, length)
        token = _token(word, offset, offset + length, KINDS[kind])
        if find_parts is not None and length > 2 and kind in (USER, WORD, NEW):
            _add_with_parts(tokens, token, offset, find_parts(word))
        else:
            tokens.append(token)
    return_workspace(work)
    return tokens


@cython.cfunc
def _add_with_parts(tokens: list, token: object, offset: int32_t, parts: tuple) -> cython.void:
    """The whole word follows the shorter ones that start with it."""
    place = len(tokens)
    start: int32_t
    end: int32_t
    for word, start, end, kind in parts:
        tokens.append(_token(word, offset + start, offset + end, kind))
        place += start == 0
    tokens.insert(place, token)


@cython.cfunc
def _token(word: object, start: object, end: object, kind: object) -> object:
    # Several times faster than calling the class.
    token = PyType_GenericAlloc(cython.cast(cython.pointer[PyTypeObject], TOKEN), 4)
    _set(token, 0, word)
    _set(token, 1, start)
    _set(token, 2, end)
    _set(token, 3, kind)
    return token


def kind_of(tables: Tables, word) -> object:
    """The kind of a word by itself."""
    source = source_of(word)
    work = borrow_workspace()
    scan(tables, source, work)
    kind = _kind(tables, work, 1, work.unit_count - 1)
    return_workspace(work)
    return KINDS[kind]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _set(token: object, place: cython.Py_ssize_t, value: object) -> cython.void:
    Py_INCREF(value)
    PyTuple_SET_ITEM(token, place, value)


@cython.cfunc
@cython.exceptval(check=False)
def _kind(tables: Tables, work: Workspace, start: int32_t, end: int32_t) -> cython.int:
    kind = SPACE
    for unit in work.units[start:end]:
        if unit.code <= layout.EMOJI:
            kind = min(kind, KIND_OF_CODE[unit.code])
        else:
            entry = entry_of(cython.address(tables.characters), work.characters[unit.offset])
            kind = min(kind, KIND_OF_CATEGORY[entry >> layout.CODE_BITS & 15])
    if kind == WORD and word_at(tables, work.units + start, end - start) == layout.UNKNOWN_WORD:
        return NEW
    return kind
