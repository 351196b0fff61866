cimport cython

from onestroke._bits cimport lowest_bit, scramble
from onestroke.stroke._cycles cimport Cycles
from onestroke.stroke._masks cimport WAYS, across
from onestroke.stroke._rings cimport Rings
from onestroke.stroke._score cimport Score

cdef enum:
    NO_MOVE = 1 << 30
    EXITS = 4
    SMALL_RING = 200
    COSTLY = 1000

@cython.final
cdef class Proposer:
    cdef Cycles cycles
    cdef Rings rings
    cdef Score score
    cdef unsigned char[::1] used, loose, inside
    cdef int[::1] best, members, exits
    cdef int stride, exit_count, change, length, ties
    cdef bint cut_short
    cdef long long work, work_before
    cdef unsigned long long counter

    cdef int below(self, int bound) noexcept nogil
    cdef int find_exits(self, int ring) noexcept nogil
    cdef void propose(self, int exits, int variants, int limit) noexcept nogil
    cdef void propose_end(self) noexcept nogil
    cdef bint is_costly(self) noexcept nogil
    cdef void _begin(self) noexcept nogil
    cdef inline void _add_exits(self, int at, int ring) noexcept nogil
    cdef void _draw_exit(self, int index) noexcept nogil
    cdef bint _try_exit(self, int one, int other, int variants, int limit) noexcept nogil
    cdef void _consider(self) noexcept nogil
