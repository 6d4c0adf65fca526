"""Named tuples of a word, its offsets and a label, at the cost of plain tuples.

A named tuple is laid out as a tuple is. So it is born as one, from Python's free list and with
whatever this Python's tuples need, and it goes back there as one.
"""

import cython
from cython.cimports.cpython.object import PyObject, PyTypeObject
from cython.cimports.cpython.ref import Py_DECREF, Py_INCREF
from cython.cimports.segmenter.output.records import Py_SET_TYPE, PyTuple_Type

# Python itself shares only the integers up to 256.
OFFSETS = cython.declare(tuple, tuple(range(4096)))


def as_record_class(kind: type) -> type:
    cython.cast(cython.pointer[PyTypeObject], kind).tp_dealloc = _free_record
    return kind


def make_record(
    kind: type, word: object, start: cython.int, end: cython.int, label: object
) -> object:
    if end < len(OFFSETS):
        record: tuple = word, OFFSETS[start], OFFSETS[end], label
    else:
        record = word, start, end, label
    Py_INCREF(kind)
    Py_SET_TYPE(
        cython.cast(cython.pointer[PyObject], record),
        cython.cast(cython.pointer[PyTypeObject], kind),
    )
    return record


@cython.cfunc
@cython.exceptval(check=False)
def _free_record(record: cython.pointer[PyObject]) -> cython.void:
    kind = record.ob_type
    if kind.tp_dealloc == _free_record:  # A subclass may have another layout.
        Py_SET_TYPE(record, cython.address(PyTuple_Type))
    PyTuple_Type.tp_dealloc(record)
    Py_DECREF(cython.cast(object, kind))
