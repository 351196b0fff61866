cimport cython

from onestroke.base._bits cimport bit_count, lowest_bit
from onestroke.base._random cimport Random

@cython.final
cdef class Walker:
    cdef const unsigned char[::1] links, goals
    cdef const int[::1] starts, turns, offsets
    cdef unsigned char[::1] exits
    cdef readonly unsigned char[::1] ways, choices
    cdef readonly int[::1] path
    cdef readonly Py_ssize_t depth
    cdef readonly long long walks, begun, retreats
    cdef readonly bint won
    cdef Py_ssize_t last, passed
    cdef Random random
    cdef bint loop, stranded, over

    @cython.locals(ways=int, _=int)
    cpdef bint wander(self, long long steps, long long walks)
    @cython.locals(later=int)
    cpdef bint explore(self, long long steps)
    cdef inline void _begin(self, int cell) noexcept nogil
    @cython.locals(side=int, near=int, stranded=bint)
    cdef inline void _step(self, int way) noexcept nogil
    @cython.locals(side=int)
    cdef inline void _retreat(self) noexcept nogil
    @cython.locals(way=int, ways=int)
    cdef inline void _arrive(self, int cell, bint stranded) noexcept nogil
    @cython.locals(way=int, closed=bint)
    cdef inline bint _may_stop(self, int cell) noexcept nogil
