"""Python strings for the decoded words. Short ones are reused, which beats making them."""

import cython
from cython.cimports.cpython.list import PyList_New, PyList_SET_ITEM
from cython.cimports.cpython.object import PyObject
from cython.cimports.cpython.ref import Py_INCREF, Py_XDECREF
from cython.cimports.cpython.unicode import PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from cython.cimports.libc.stdint import int32_t, uint32_t, uint64_t
from cython.cimports.segmenter.decoding.result import Result
from cython.cimports.segmenter.model.hashing import prefetch, scramble
from cython.cimports.segmenter.output.strings import short_key

Cached = cython.struct(key=uint64_t, word=cython.pointer[PyObject])

# Direct-mapped on the word's own characters, so it is the same for every model. The GIL guards it.
_cache = cython.declare(Cached[16384])


@cython.cfunc
@cython.exceptval(check=False)
def prefetch_words(result: Result, first: int32_t, end: int32_t) -> cython.void:
    characters, offsets = result.characters, result.offsets
    for index in range(first, end):
        length = offsets[index + 1] - offsets[index]
        prefetch(_slot(short_key(characters + offsets[index], min(length, 3))).word)


@cython.cfunc
@cython.exceptval(check=False)
def prefetch_characters(result: Result) -> cython.void:
    for position in range(result.length):
        prefetch(_slot(short_key(result.characters + position, 1)).word)


@cython.cfunc
def make_words(result: Result, first: int32_t, end: int32_t) -> list:
    characters, offsets, count = result.characters, result.offsets + first, end - first
    prefetch_words(result, first, end)
    words: list = PyList_New(count)
    for index in range(count):
        word = make_word(characters + offsets[index], offsets[index + 1] - offsets[index])
        Py_INCREF(word)
        PyList_SET_ITEM(words, index, word)
    return words


@cython.cfunc
@cython.inline
def make_word(characters: cython.pointer[cython.const[uint32_t]], length: int32_t) -> str:
    """`characters` must be readable for three places, whatever the length."""
    if length > 3:
        return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, characters, length)
    key = short_key(characters, length)
    cached = _slot(key)
    if cached.key != key:
        word = PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, characters, length)
        Py_INCREF(word)
        Py_XDECREF(cached.word)
        cached.key, cached.word = key, cython.cast(cython.pointer[PyObject], word)
    return cython.cast(str, cached.word)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _slot(key: uint64_t) -> cython.pointer[Cached]:
    return cython.address(
        _cache[(scramble(key) >> 32) * (cython.sizeof(_cache) // cython.sizeof(Cached)) >> 32]
    )
