cimport cython
from libc.math cimport log

from onestroke.base._random cimport Random
from onestroke.sweeping._motion cimport Motion, length, point_t, unit
from onestroke.sweeping._strip cimport Strip

cdef enum:
    ROOM = 10
    TRIES = 24

@cython.final
cdef class Polish:
    cdef Strip walls, floor
    cdef Motion motion
    cdef point_t[::1] path, now, trial, axes
    cdef point_t limit
    cdef double worth, fee, reach, skew, heat
    cdef Random random
    cdef Py_ssize_t rows, head, tail, size, trial_size

    @cython.locals(stop="long long")
    cpdef bint advance(self, long long steps)
    @cython.locals(loose=Py_ssize_t, at=Py_ssize_t)
    cdef void _visit(self) noexcept nogil
    @cython.locals(value=double, new_value=double, stop="long long")
    cdef void _anneal(self) noexcept nogil
    cdef inline void _copy(self) noexcept nogil
    @cython.locals(kind=int, loose=int, far=double, across=double, shift=point_t, at=int,
                   between=point_t)
    cdef bint _change(self) noexcept nogil
    @cython.locals(back=point_t, on=point_t)
    cdef bint _change_corner(self, int at, int kind, point_t shift) noexcept nogil
    @cython.locals(first=point_t, second=point_t, back=point_t, on=point_t, along=point_t,
                   leaving=double, joining=double)
    cdef bint _change_leg(self, int at, int kind, point_t shift) noexcept nogil
    cdef bint _insert(self, Py_ssize_t at, point_t corner) noexcept nogil
    cdef void _delete(self, Py_ssize_t at) noexcept nogil
    @cython.locals(corner=point_t)
    cdef bint _is_inside(self) noexcept nogil
    cdef bint _is_clear(self) noexcept nogil
    @cython.locals(seconds=double, heading=point_t, leg=point_t, size=double, onward=point_t)
    cdef double _seconds(self) noexcept nogil
    @cython.locals(slant=double, seen=point_t)
    cdef inline double _slant(self, point_t heading) noexcept nogil
    @cython.locals(points=int)
    cdef double _swept(self) noexcept nogil
    cdef inline double _uniform(self) noexcept nogil

cdef double _cross(point_t one, point_t other) noexcept nogil
