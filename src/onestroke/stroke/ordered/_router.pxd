cimport cython

from onestroke.base._random cimport Random
from onestroke.stroke._masks cimport across, toggle, way_to
from onestroke.stroke.ordered._frontier cimport Frontier

cdef enum:
    STEP = 4
    GRUDGE = 3
    ROUNDS = 150

@cython.final
cdef class Router:
    cdef const unsigned char[::1] links
    cdef int[::1] checkpoints, load, history, order, routes, first, length
    cdef Frontier frontier
    cdef Random random
    cdef int stride, count, half, round, turn, written
    cdef readonly int shared
    cdef readonly long long work

    cpdef bint advance(self, long long steps)
    @cython.locals(stretch=int, index=int)
    cpdef void draw(self, unsigned char[::1] used)
    @cython.locals(pick=int, index=int, first=int, last=int, again=bint)
    cdef bint _take_turn(self) noexcept nogil
    cdef inline void _write(self, int at) noexcept nogil
    @cython.locals(way=int, towards=int, cost=int, pressure=int, goal_row=int, goal_col=int, row=int, col=int)
    cdef int _search(self, int source, int goal) noexcept nogil
    cdef void _end_round(self) noexcept nogil
