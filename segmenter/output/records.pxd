from cpython.object cimport PyObject, PyTypeObject

cdef extern from "Python.h":
    void Py_SET_TYPE(PyObject* instance, PyTypeObject* type)
    void PyObject_GC_UnTrack(void* instance)

cdef object make_record(type kind, object word, int start, int end, object label)
