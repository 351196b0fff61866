cimport cython

cdef object _NUMBERS, _SEQUENCES, _new, _new_tuple, _set

@cython.final
cdef class Usual:
    cdef public object history
    cdef readonly object writing
    cdef dict board_fields, route_fields
    cdef Py_ssize_t rows, cols

    @cython.locals(at=Py_ssize_t)
    cpdef bint change(self, cell, cost)
    @cython.locals(first=Py_ssize_t, last=Py_ssize_t, fields=dict, moves=str)
    cpdef route(self, start, end)
    @cython.locals(row=Py_ssize_t, col=Py_ssize_t)
    cdef Py_ssize_t _index(self, cell)
    cdef tuple _cell(self, Py_ssize_t at)
