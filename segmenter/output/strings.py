"""Python strings for the decoded words. Short ones are reused, which beats making them."""

import cython
from cython.cimports.cpython.list import PyList_New, PyList_SET_ITEM
from cython.cimports.cpython.object import PyObject
from cython.cimports.cpython.ref import Py_INCREF, Py_XDECREF
from cython.cimports.cpython.unicode import PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from cython.cimports.libc.stdint import int32_t, uint32_t, uint64_t
from cython.cimports.segmenter.decoding.result import Result
from cython.cimports.segmenter.model.hashing import prefetch, scramble
from cython.cimports.segmenter.output.strings import CACHE_BITS, CACHED_STRINGS, short_key

Cached = cython.struct(key=uint64_t, word=cython.pointer[PyObject])
CachedPointer = cython.typedef(cython.pointer[Cached])
# By a word's length: the part of a key of three characters that is its own. A longer word has none.
KEY_MASKS = cython.declare(uint64_t[5], [0, (1 << 21) - 1, (1 << 42) - 1, (1 << 63) - 1, 0])

# Direct-mapped on the word's own characters, so it is the same for every model. The GIL guards it.
_cache = cython.declare(Cached[CACHED_STRINGS])


def prefetch_words(result: Result, first: int32_t, end: int32_t) -> cython.void:
    characters, offsets = result.characters, result.offsets
    for index in range(first, end):
        length = offsets[index + 1] - offsets[index]
        prefetch(_slot(short_key(characters + offsets[index], min(length, 3))).word)


def make_words(result: Result, first: int32_t, end: int32_t) -> list:
    # A word's key and its slot, for so many words at a time.
    keys = cython.declare(uint64_t[256])
    slots = cython.declare(CachedPointer[256])
    words: list = PyList_New(end - first)
    characters, offsets = result.characters, result.offsets + first
    done: cython.Py_ssize_t = 0
    while done < end - first:
        count = min(end - first - done, 256)
        for index in range(count):
            length = min(offsets[index + 1] - offsets[index], 4)
            keys[index] = key = short_key(characters + offsets[index], 3) & KEY_MASKS[length]
            slots[index] = _slot(key)
            prefetch(slots[index].word)
        for index in range(count):
            if keys[index] and slots[index].key == keys[index]:
                _put(words, done + index, cython.cast(object, slots[index].word))
            else:
                length = offsets[index + 1] - offsets[index]
                _put(words, done + index, make_word(characters + offsets[index], length))
        done, offsets = done + count, offsets + count
    return words


@cython.cfunc
@cython.exceptval(check=False)
def _put(words: list, place: cython.Py_ssize_t, word: object) -> cython.void:
    Py_INCREF(word)
    PyList_SET_ITEM(words, place, word)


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
@cython.exceptval(check=False)
def _slot(key: uint64_t) -> cython.pointer[Cached]:
    return _cache + (scramble(key) >> (64 - CACHE_BITS))
