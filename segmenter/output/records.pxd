from cpython.object cimport PyObject, PyTypeObject

cdef extern from "Python.h":
    void Py_SET_TYPE(PyObject* instance, PyTypeObject* type)
    PyTypeObject PyTuple_Type

cdef type as_record_class(type kind)
cdef object make_record(type kind, object word, int start, int end, object label)
