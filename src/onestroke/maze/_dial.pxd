cimport cython

from onestroke.base._bits cimport lowest_bit
from onestroke.maze._search cimport Search, prefetch

ctypedef unsigned long long word_t

cdef enum:
    COST = 255
    LINKS_SHIFT = 8
    WAY_SHIFT = 12
    END = 1 << 14
    SEEN_SHIFT = 15
    GROUND = (1 << WAY_SHIFT) - 1
    SEEN = 1 << SEEN_SHIFT
    RING = 512
    BATCH = 64

cdef class Dial(Search):
    cdef unsigned short[::1] words
    cdef unsigned char[::1] put_off
    cdef int[::1] offsets, log, marks, buckets, spare, nodes
    cdef double per_row
    cdef long long time
    cdef Py_ssize_t stride, usual_pull, pull, goal_row, goal_col
    cdef Py_ssize_t sources, count, waiting, stepped, strayed, arrival

    @cython.locals(place=Py_ssize_t, start=Py_ssize_t)
    cpdef spread(self, list starts)
    cpdef bint has_settled(self, Py_ssize_t at)
    cpdef route_to(self, Py_ssize_t at)
    cdef void _mend(self, Py_ssize_t at, int links, int cost) noexcept nogil
    @cython.locals(place=Py_ssize_t, at=Py_ssize_t)
    cpdef fill_distances(self, double[::1] spent)
    @cython.locals(place=Py_ssize_t)
    cdef void _forget(self) noexcept nogil
    @cython.locals(place=Py_ssize_t)
    cdef void _aim(self) noexcept nogil
    @cython.locals(last=Py_ssize_t)
    cdef bint _advance(self, long long steps) noexcept nogil
    @cython.final
    @cython.locals(then=cython.longlong)
    cdef inline Py_ssize_t _due(self) noexcept nogil
    @cython.final
    @cython.locals(node=Py_ssize_t, count=Py_ssize_t, waiting=Py_ssize_t, at=Py_ssize_t, row=int)
    cdef inline void _draw(self) noexcept nogil
    @cython.final
    @cython.locals(steps=word_t, ways=word_t, place=Py_ssize_t, at=Py_ssize_t, seen=int)
    cdef inline word_t _steps_on(self, Py_ssize_t first, Py_ssize_t last) noexcept nogil
    @cython.final
    @cython.locals(steps=word_t, place=Py_ssize_t)
    cdef inline word_t _steps_away(self, Py_ssize_t first, Py_ssize_t last) noexcept nogil
    @cython.final
    @cython.locals(at=Py_ssize_t, waiting=Py_ssize_t, now=cython.longlong, step=Py_ssize_t, word=int,
                   bucket=Py_ssize_t, node=Py_ssize_t)
    cdef inline void _take(self, Py_ssize_t first, word_t steps) noexcept nogil
    @cython.final
    @cython.locals(row=Py_ssize_t, down=Py_ssize_t, right=Py_ssize_t)
    cdef inline int _towards(self, Py_ssize_t at) noexcept nogil
    @cython.final
    cdef inline int _seen(self, Py_ssize_t at) noexcept nogil
    @cython.final
    cdef inline int _way(self, Py_ssize_t at) noexcept nogil
    @cython.locals(at=Py_ssize_t, length=Py_ssize_t)
    cdef Py_ssize_t _longest(self) noexcept nogil
    @cython.locals(at=Py_ssize_t)
    cdef Py_ssize_t _write(self, unsigned char[::1] ways, Py_ssize_t last) noexcept nogil

@cython.locals(at=Py_ssize_t)
cdef _pack(const unsigned char[::1] costs, const unsigned char[::1] links,
           unsigned short[::1] words)
