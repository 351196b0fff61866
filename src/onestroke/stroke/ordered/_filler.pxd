cimport cython

from onestroke.base._bits cimport lowest_bit
from onestroke.base._random cimport Random
from onestroke.stroke._masks cimport WAYS, across, degree
from onestroke.stroke.ordered._frontier cimport Frontier
from onestroke.stroke.ordered._stretches cimport Stretches

cdef enum:
    REACH = 200
    FAR_REACH = 3200
    SLOPE = 4
    MIXING = 20

@cython.final
cdef class Filler:
    cdef Stretches path
    cdef Frontier frontier
    cdef int[::1] distance, queue, steered
    cdef Random random
    cdef int stride, steered_count, moves_left, colour
    cdef long long work
    cdef readonly int idle

    cpdef bint advance(self, long long steps)
    @cython.locals(at=int, way=int, queued=int, done=int)
    cdef void _take_bearings(self) noexcept nogil
    @cython.locals(each=int)
    cdef void _steer(self, int index) noexcept nogil
    cdef inline int _near(self, int empty) noexcept nogil
    @cython.locals(price=int, at=int, back=int)
    cdef bint _toggle_cycle(self, int start, int distance) noexcept nogil
    @cython.locals(used=int, ways=int, cost=int)
    cdef inline void _offer_links(self, int entry, int at, int back, int price) noexcept nogil
    cdef inline bint _is_steered(self, int at) noexcept nogil
    @cython.locals(ways=int)
    cdef inline int _random_way(self, int at) noexcept nogil
