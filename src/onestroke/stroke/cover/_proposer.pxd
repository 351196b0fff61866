cimport cython

from onestroke.base._bits cimport lowest_bit
from onestroke.base._random cimport Random
from onestroke.stroke.cover._cycles cimport Cycles
from onestroke.stroke._masks cimport WAYS, across
from onestroke.stroke.cover._rings cimport Rings

cdef enum:
    EXITS = 4
    FAR = 3000
    SMALL_RING = 200
    TRIES = 16

@cython.final
cdef class Proposer:
    cdef Cycles cycles
    cdef Rings rings
    cdef unsigned char[::1] used, loose, inside
    cdef int[::1] members, exits
    cdef int stride, exit_count
    cdef bint cut_short
    cdef long long work
    cdef Random random

    cdef void find_exits(self, int ring) noexcept nogil
    cdef bint propose(self, int limit) noexcept nogil
    cdef bint propose_end(self) noexcept nogil
    cdef inline void _add_exits(self, int at, int ring) noexcept nogil
    cdef void _draw_exit(self, int index) noexcept nogil
