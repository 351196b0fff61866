cimport cython

@cython.final
cdef class Flood:
    cdef const unsigned char[::1] links
    cdef readonly int[::1] offsets, far, queue
    cdef readonly Py_ssize_t head, tail, goal

    @cython.locals(way=int, at=Py_ssize_t, near=Py_ssize_t)
    cpdef bint advance(self, long long steps)
