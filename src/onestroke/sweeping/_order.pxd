cimport cython
from libc.math cimport log

from onestroke.base._random cimport Random
from onestroke.sweeping._links cimport NEAR, Links

cdef enum:
    DEPTH = 6

cdef double NEVER

@cython.final
cdef class Order:
    cdef Links links
    cdef int[::1] tour, place, moved, cut, joined, far
    cdef double[::1] paid, price
    cdef Random random

    cpdef void measure(self, int end)
    @cython.locals(stop="long long")
    cpdef void anneal(self, long long steps, double heat)
    @cython.locals(first=int, size=int, end=int, loose=int, whole=bint, seconds=double, choice=int)
    cdef void _try(self, double gain) noexcept nogil
    @cython.locals(count=int)
    cdef inline int _choose(self, int end, double gain) noexcept nogil
    cdef inline bint _is_cut(self, int end, int size) noexcept nogil
    cdef inline void _join(self, int one, int other, double seconds) noexcept nogil
    @cython.locals(at=int)
    cdef inline int _partner(self, int end) noexcept nogil
    cdef inline int _span(self, int one, int other) noexcept nogil
    cdef inline int _wrapped(self, int at) noexcept nogil
    @cython.locals(one=int, other=int, nearest=int, pieces=int, at=int)
    cdef bint _is_one_tour(self, int size) noexcept nogil
    @cython.locals(kept=int, longest=int, one=int, count=int, piece=int, at=int, last=int, step=int)
    cdef void _move(self, int size) noexcept nogil
