"""Named tuples of a word, its offsets and a label, made faster than by calling their class."""

import cython
from cython.cimports.cpython.object import PyObject, PyTypeObject
from cython.cimports.cpython.ref import Py_INCREF
from cython.cimports.segmenter.output.records import Py_SET_TYPE, PyObject_GC_UnTrack

# Python itself shares only the integers up to 256.
OFFSETS = cython.declare(tuple, tuple(range(4096)))


@cython.cfunc
def make_record(
    kind: type, word: object, start: cython.int, end: cython.int, label: object
) -> object:
    # A named tuple is laid out as a tuple is, so it can start as one, whatever this Python's
    # tuples need at birth. It holds no container, so the collector can ignore it.
    record: tuple = (
        (word, OFFSETS[start], OFFSETS[end], label)
        if end < len(OFFSETS)
        else (word, start, end, label)
    )
    pointer = cython.cast(cython.pointer[PyObject], record)
    PyObject_GC_UnTrack(pointer)
    Py_INCREF(kind)
    Py_SET_TYPE(pointer, cython.cast(cython.pointer[PyTypeObject], kind))
    return record
