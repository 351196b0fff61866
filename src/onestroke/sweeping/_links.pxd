cimport cython

from onestroke.base._bits cimport scramble
from onestroke.sweeping._motion cimport point_t
from onestroke.sweeping._roadmap cimport Roadmap

cdef enum:
    NEAR = 12

cdef double NEVER

@cython.final
cdef class Links:
    cdef Roadmap roadmap
    cdef int[::1] spot, first_end, next_end, near
    cdef point_t[::1] outward
    cdef double[::1] near_seconds
    cdef long long[::1] keys
    cdef float[::1] known

    @cython.locals(last=int, at=int, other=int, seconds=double, place=int)
    cpdef void survey(self, int end) noexcept nogil
    @cython.locals(leg=point_t)
    cdef double straight(self, int end, int other) noexcept nogil
    @cython.locals(key="long long", slot=Py_ssize_t)
    cdef double seconds(self, int end, int other, double limit) noexcept nogil
    @cython.locals(start=point_t, goal=point_t)
    cpdef bint is_straight(self, int end, int other) noexcept nogil
    @cython.locals(place=int, at=int, other=int)
    cpdef int nearest(self, int end, unsigned char[::1] done)
