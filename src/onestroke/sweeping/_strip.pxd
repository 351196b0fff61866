cimport cython
from libc.math cimport sqrt

from onestroke.base._bits cimport bit_count
from onestroke.sweeping._motion cimport point_t, unit

ctypedef unsigned long long word_t

cdef extern from *:
    int whole "(int)"(double x) noexcept nogil

cdef word_t WORD

@cython.final
cdef class Strip:
    cdef word_t[::1] bits, log_bits
    cdef unsigned short[::1] counts
    cdef int[::1] left, right
    cdef long long[::1] log_places
    cdef Py_ssize_t words, logged
    cdef int top, bottom
    cdef double radius
    cdef point_t scale, shift
    cdef readonly long long work

    @cython.locals(row=int, word=int)
    cpdef bint touches(self, point_t start, point_t end) noexcept nogil
    @cython.locals(row=int, word=int, taken=int, logged=Py_ssize_t, place=Py_ssize_t, found=word_t)
    cdef int take(self, point_t start, point_t end) noexcept nogil
    cdef void put_back(self) noexcept nogil
    @cython.locals(row=int, word=int, first=Py_ssize_t, at=Py_ssize_t)
    cpdef void lay(self, point_t start, point_t end) noexcept nogil
    @cython.locals(row=int, first=Py_ssize_t, at=Py_ssize_t, count=int, bare=word_t, bared=int)
    cpdef int lift(self, point_t start, point_t end) noexcept nogil
    @cython.locals(first=int, beyond=int)
    cdef inline word_t _mask(self, int row, int word) noexcept nogil
    @cython.locals(upper=point_t, lower=point_t, drop=point_t, slope=double)
    cdef void _outline(self, point_t start, point_t end) noexcept nogil
    @cython.locals(aside=double, rise=double, straight=int, curved=int, squared=double, row=int,
                   down=double)
    cdef inline void _side(self, point_t upper, point_t lower, point_t drop, double slope,
                           int side) noexcept nogil
    cdef inline void _bound(self, int side, int row, double x) noexcept nogil
