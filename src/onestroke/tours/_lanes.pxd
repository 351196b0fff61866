cimport cython

from onestroke.stroke._masks cimport across, degree, toggle

@cython.final
cdef class Lanes:
    cdef unsigned char[::1] loose, heading
    cdef int[::1] run
    cdef int stride

    @cython.locals(sweep=int, way=int, fits=bint, seen="unsigned char[::1]")
    cpdef void lay(self, unsigned char[::1] used, int start=*)
    @cython.locals(way=int)
    cdef int _wind(self, unsigned char[::1] used, unsigned char[::1] seen, int at) noexcept nogil
    @cython.locals(length=int, index=int, at=int)
    cdef void _measure(self, int first, int way) noexcept nogil
