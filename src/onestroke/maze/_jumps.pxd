cimport cython

from onestroke.base._bits cimport lowest_bit
from onestroke.maze._search cimport Search

ctypedef long long cost_t

cdef enum:
    STRAIGHT = 1311738121
    DIAGONAL = 1855077841
    BUCKET_SHIFT = 29
    LONGEST_JUMP = 64
    REACH = 5 * LONGEST_JUMP
    BLIND = 128
    ANY_WAY = 8
    AT = 0
    WAY = 1
    PARENT = 2
    NEXT = 3
    FIELDS = 4

cdef int _onward(int way, int legal) noexcept

@cython.locals(links="const unsigned char[::1]", corner=Py_ssize_t, at=Py_ssize_t)
cpdef bint has_diagonals(grid)

@cython.locals(at=Py_ssize_t, here=cython.uchar, facing=cython.uchar)
cdef void _fill_legal(const unsigned char[::1] links, Py_ssize_t stride, unsigned char[::1] legal)

cdef class Jumps(Search):
    cdef const unsigned char[::1] legal, onward
    cdef unsigned char[::1] runs
    cdef int[::1] downs, rights, buckets, nodes
    cdef cost_t[::1] costs, spent
    cdef int stride, goal_row, goal_col
    cdef readonly Py_ssize_t count
    cdef Py_ssize_t goal, arrival, bucket, last_bucket

    @cython.locals(way=int, offset=Py_ssize_t, near=Py_ssize_t, _=int)
    cdef void _mend(self, Py_ssize_t at, int links, int cost) noexcept nogil
    @cython.locals(node=Py_ssize_t, bucket=Py_ssize_t)
    cdef void _forget(self) noexcept nogil
    @cython.locals(place=Py_ssize_t, row=int, col=int)
    cdef void _aim(self) noexcept nogil
    cdef bint _has_room(self) noexcept nogil
    cdef _make_room(self)
    @cython.locals(node=Py_ssize_t)
    cdef bint _advance(self, long long steps) noexcept nogil
    @cython.locals(node=Py_ssize_t, length=Py_ssize_t)
    cdef Py_ssize_t _longest(self) noexcept nogil
    @cython.locals(node=Py_ssize_t, place=Py_ssize_t, first=Py_ssize_t, _=Py_ssize_t)
    cdef Py_ssize_t _write(self, unsigned char[::1] ways, Py_ssize_t last) noexcept nogil
    @cython.final
    cdef inline Py_ssize_t _run(self, Py_ssize_t node) noexcept nogil
    @cython.locals(at=int, cost=cost_t, row=int, col=int, ways=int, way=int,
                   length=cost_t)
    @cython.final
    cdef inline void _expand(self, Py_ssize_t node) noexcept nogil
    @cython.locals(at=Py_ssize_t, down=int, right=int, run=int, ahead=Py_ssize_t)
    @cython.final
    cdef inline int _jump(self, int row, int col, int way) noexcept nogil
    @cython.locals(offset=Py_ssize_t, length=int, ways=int)
    @cython.final
    cdef inline int _scan(self, Py_ssize_t at, int way) noexcept nogil
    @cython.locals(at=Py_ssize_t, node=Py_ssize_t, bucket=Py_ssize_t)
    @cython.final
    cdef inline void _offer(self, int row, int col, int way, cost_t cost,
                            Py_ssize_t parent) noexcept nogil
    @cython.locals(down=cost_t, across=cost_t)
    @cython.final
    cdef inline cost_t _estimate(self, int row, int col) noexcept nogil
