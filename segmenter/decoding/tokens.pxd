from cpython.object cimport PyTypeObject

# Cython's own declaration passes a PyObject*, which newer C compilers refuse.
cdef extern from "Python.h":
    object PyType_GenericAlloc(PyTypeObject* type, Py_ssize_t size)
