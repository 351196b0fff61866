cimport cython
from libc.math cimport sqrt

ctypedef double complex point_t

cdef double HALF_TURN

cdef double length(point_t leg) noexcept nogil
cdef point_t unit(point_t leg) noexcept nogil

@cython.final
cdef class Motion:
    cdef readonly double pace, spin

    @cython.locals(cosine=double, x=double, angle=double)
    cdef double turn(self, point_t heading, point_t onward) noexcept nogil
    @cython.locals(size=double, along=point_t)
    cdef double link(self, point_t heading, point_t leg, point_t onward) noexcept nogil
