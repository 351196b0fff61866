cimport cython

from onestroke.maze._heap cimport Heap
from onestroke.sweeping._motion cimport Motion, length, point_t, unit
from onestroke.sweeping._strip cimport Strip

@cython.locals(at=int, step=int, other=int, leg=point_t, sector=int, held=int)
cpdef void sight_lines(point_t[::1] points, Strip walls, double reach, int[::1] seen)

@cython.final
cdef class Roadmap:
    cdef readonly point_t[::1] points, heading
    cdef readonly double[::1] seconds
    cdef readonly int[::1] parent
    cdef int[::1] firsts, links
    cdef long long[::1] marks
    cdef Strip walls
    cdef Motion motion
    cdef Heap heap
    cdef long long mark, work
    cdef int goal

    cpdef void begin(self, int start, point_t heading, int goal) noexcept nogil
    @cython.locals(at=int, link=int)
    cpdef int settle(self, double limit) noexcept nogil
    cdef double arrival(self, int at, point_t onward) noexcept nogil
    @cython.locals(at=int)
    cpdef bint find(self, int start, point_t heading, int goal, double limit) noexcept nogil
    cpdef list route(self, int at)
    @cython.locals(before=int, seconds=double)
    cdef inline void _cut_corner(self, int at) noexcept nogil
    @cython.locals(seconds=double)
    cdef inline void _offer(self, int at, int to) noexcept nogil
    @cython.locals(leg=point_t, size=double)
    cdef inline double _via(self, int at, int to) noexcept nogil
    cdef inline void _arrive(self, int at, int to, double seconds) noexcept nogil
