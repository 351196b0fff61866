cimport cython

cdef double ROOT_TWO

@cython.final
cdef class Meter:
    cdef const unsigned char[::1] small
    cdef const double[::1] large
    cdef int[::1] offsets
    cdef int itemsize

    @cython.locals(straight=double, slanted=double, paid=double, total=double, way=cython.uchar)
    cpdef cost(self, Py_ssize_t at, bytes ways)

@cython.locals(ways=bytearray, way_of_step=bytes, down=int, right=int)
cpdef bytes follow(const signed char[::1] steps, Py_ssize_t stride, Py_ssize_t at)
