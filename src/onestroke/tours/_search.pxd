cimport cython

from onestroke.base._bits cimport lowest_bit
from onestroke.base._random cimport Random
from onestroke.stroke._masks cimport HEAD, TAIL, WAYS, across, degree, toggle
from onestroke.tours._curves cimport Curves, successor
from onestroke.tours._trails cimport FAULT, Trails, bends

cdef enum:
    JOURNAL = 1 << 14
    NEAR = 300
    FAR = 3000
    STRAIGHTENING = 100
    STIFFNESS = 12
    SLACK = 6
    PATROL = 60

@cython.final
cdef class LocalSearch:
    cdef unsigned char[::1] used, ways, links, marks
    cdef int[::1] journal
    cdef Curves curves
    cdef Trails trails
    cdef int stride, first, last, at, length, traced, repeats, faults, turns
    cdef int tip, barred, price, limit
    cdef readonly int gained
    cdef public bint is_straightening
    cdef Random random

    @cython.locals(stop="long long", at=int)
    cpdef void advance(self, long long steps, int enough)
    cdef inline bint _is_due(self, int at) noexcept nogil
    cdef bint _is_faulty(self, int at) noexcept nogil
    cdef inline int _free_end(self, int at) noexcept nogil
    cdef bint _parts_rings(self, int at, int way) noexcept nogil
    @cython.locals(slack=int)
    cdef void _attempt(self, int at) noexcept nogil
    @cython.locals(terminal=int, may_stop=int, stops=bint, _=int)
    cdef bint _propose(self, int at) noexcept nogil
    cdef inline int _detours(self, int terminal) noexcept nogil
    cdef bint _follow(self, int terminal, int goal) noexcept nogil
    @cython.locals(index=int, at=int, way=int, has_split=bint, is_gap=bint)
    cdef void _rejoin(self) noexcept nogil
    @cython.locals(_=int)
    cdef bint _flip_along(self, int first) noexcept nogil
    @cython.locals(side=int)
    cdef inline bint _flip_beside(self, int at, int way) noexcept nogil
    cdef inline void _toggle(self, int at, int way) noexcept nogil
    @cython.locals(before=int, after=int)
    cdef inline void _count(self, int at, int way) noexcept nogil
    @cython.locals(index=int)
    cdef void _trace(self) noexcept nogil
    @cython.locals(index=int, at=int, way=int)
    cdef void _undo(self) noexcept nogil
    @cython.locals(index=int, at=int, way=int)
    cdef void _keep(self) noexcept nogil
    cdef inline int _any(self, int ways) noexcept nogil
