cimport cython

from onestroke.base._bits cimport lowest_bit
from onestroke.stroke._masks cimport HEAD, TAIL, WAYS, across, degree
from onestroke.stroke.deduce._chains cimport TO_HEAD, TO_TAIL, Chains
from onestroke.stroke.deduce._pockets cimport Pockets

cdef enum:
    ONLY_WAY, DEAD_END, CORRIDOR, NUMBER_ORDER, CUT_OFF
    COLOURS, EARLY_LOOP, CUT_CELL, LOOK_AHEAD, GUESS

cdef enum:
    SIGHT = 2

@cython.final
cdef class Deducer:
    cdef Chains chains
    cdef Pockets pockets
    cdef int stride, behind, ahead
    cdef readonly int size, start, head, cell_count

    @cython.locals(cell=int, anywhere=int, count=int, masks="unsigned char[::1]")
    cpdef void load(self, const unsigned char[::1] links, int start, ends, checkpoints)
    cpdef bint is_undecided(self, int cell)
    cpdef int possible(self, int cell)
    cpdef int used(self, int cell)
    cpdef int steps_from_start(self, int cell)
    cpdef bint is_open(self, int cell, int way)
    cpdef bint is_full(self, int cell)
    cpdef bint is_stuck(self, int cell)
    @cython.locals(at=int)
    cpdef list decisions(self, tuple saved)
    cpdef bint use(self, int cell, int way)
    cpdef bint settle(self, int rank, int radius)
    cpdef bint apply(self, int rank, int cell)
    @cython.locals(near=bint, by_number=bint, by_loop=bint)
    cdef bint _spread(self, int rank, int centre, int radius) noexcept nogil
    @cython.locals(case=int)
    cdef inline bint _use_last_two(self, int rank, int cell) noexcept nogil
    cdef inline void _forbid_wrong_colour(self, int cell) noexcept nogil
    @cython.locals(way=int, radius=int)
    cdef bint _trials(self, int rank, int cell) noexcept nogil
    @cython.locals(survives=bint)
    cdef bint _survives(self, int cell, int way, bint used, int radius) noexcept nogil
    cdef bint _pockets_nest(self) noexcept nogil
    cdef inline void _follow(self) noexcept nogil
    cdef inline int _steps(self, int a, int b) noexcept nogil
