cimport cython

from onestroke.base._bits cimport bit_count, lowest_bit
from onestroke.base._random cimport Random
from onestroke.base._union_find cimport UnionFind

cdef enum:
    FREE = 1
    WALL_RIGHT = 2
    WALL_DOWN = 4
    OUTSIDE = 0
    APART = 1
    BESIDE = 2
    JOINED = 3
    DEPTH_FIRST = 0
    PRIM = 1
    KRUSKAL = 2
    WILSON = 3
    BRAID = 4

@cython.final
cdef class Carver:
    cdef readonly unsigned char[::1] cells
    cdef unsigned char[::1] state
    cdef int[::1] offsets, pile
    cdef UnionFind trees
    cdef int stage, stride, root, cursor, count, walker
    cdef Random random
    cdef double braid

    cpdef bint advance(self, long long steps)
    cdef inline bint _step(self) noexcept nogil
    @cython.locals(at=int, ways=int, near=int)
    cdef inline bint _depth_first(self) noexcept nogil
    @cython.locals(at=int, way=int, near=int)
    cdef inline bint _prim(self) noexcept nogil
    @cython.locals(wall=int, at=int, way=int)
    cdef inline bint _kruskal(self) noexcept nogil
    @cython.locals(at=int, way=int)
    cdef inline bint _wilson(self) noexcept nogil
    @cython.locals(at=int, walled=int, best=int, way=int)
    cdef inline bint _braid(self) noexcept nogil
    @cython.locals(at=int, way=int)
    cdef void _pile_walls(self) noexcept nogil
    @cython.locals(near=int)
    cdef inline int _open(self, int at, int way) noexcept nogil
    @cython.locals(ways=int, way=int)
    cdef inline int _ways_to(self, int at, int state) noexcept nogil
    @cython.locals(ways=int, way=int, near=int)
    cdef inline int _doors(self, int at) noexcept nogil
    cdef inline bint _is_dead_end(self, int at) noexcept nogil
    cdef inline void _push(self, int item) noexcept nogil
    @cython.locals(place=int, item=int)
    cdef inline int _take_any(self) noexcept nogil
    cdef inline int _pick(self, int ways) noexcept nogil
    cdef inline int _below(self, unsigned long long bound) noexcept nogil
