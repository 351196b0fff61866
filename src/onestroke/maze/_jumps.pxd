cimport cython
from libc.stdint cimport int64_t

from onestroke._bits cimport lowest_bit

cdef enum:
    STRAIGHT = 1311738121
    DIAGONAL = 1855077841
    BUCKET_SHIFT = 29
    LONGEST_JUMP = 63
    ANY_WAY = 8
    AT = 0
    WAY = 1
    PARENT = 2
    NEXT = 3
    FIELDS = 4

cdef int _onward(int way, int legal) noexcept

@cython.locals(at=Py_ssize_t, here=cython.uchar, facing=cython.uchar)
cpdef void fill_legal(const unsigned char[::1] links, Py_ssize_t stride, unsigned char[::1] legal)

@cython.final
cdef class Jumps:
    cdef const unsigned char[::1] legal, onward
    cdef int[::1] downs, rights, buckets, nodes
    cdef readonly long long[::1] costs, spent
    cdef int stride, goal_row, goal_col
    cdef Py_ssize_t goal, arrival, count, bucket, last_bucket

    @cython.locals(node=Py_ssize_t)
    cpdef bint advance(self, long long steps)
    @cython.locals(node=Py_ssize_t, parent=Py_ssize_t, way=int, length=Py_ssize_t)
    cpdef route(self)
    @cython.locals(node=Py_ssize_t, bucket=Py_ssize_t)
    cdef void _forget(self) noexcept
    cdef _make_room(self, Py_ssize_t more)
    @cython.locals(at=int, cost=int64_t, row=int, col=int, ways=int, way=int,
                   length=int64_t)
    cdef inline void _expand(self, Py_ssize_t node) noexcept nogil
    @cython.locals(offset=Py_ssize_t, length=int, ways=int)
    cdef inline int _jump(self, Py_ssize_t at, int way) noexcept nogil
    @cython.locals(at=Py_ssize_t, node=Py_ssize_t, bucket=Py_ssize_t)
    cdef inline void _offer(self, int row, int col, int way, int64_t cost,
                            Py_ssize_t parent) noexcept nogil
    @cython.locals(down=int64_t, across=int64_t)
    cdef inline int64_t _estimate(self, int row, int col) noexcept nogil
