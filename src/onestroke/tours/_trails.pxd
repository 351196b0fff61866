cimport cython

from onestroke.base._bits cimport lowest_bit
from onestroke.base._buckets cimport BucketQueue
from onestroke.base._random cimport Random
from onestroke.stroke._masks cimport WAYS, across, degree

cdef enum:
    FAULT = 64
    SPREAD = 1024
    ROOT = 16

cdef inline int bends(int mask) noexcept nogil:
    return 0x0001001001001002ULL >> 4 * (mask & WAYS) & 3

@cython.final
cdef class Trails:
    cdef unsigned char[::1] used, came
    cdef int[::1] settled
    cdef BucketQueue queue
    cdef readonly int stride
    cdef int stiffness, count, price
    cdef readonly long long work
    cdef Random random

    @cython.locals(entry=int, state=int, at=int, back=int)
    cdef int find(
        self, unsigned char[::1] ways, int origin, int barred, int goal, int price, int limit
    ) noexcept nogil
    cdef int way_back(self, int state) noexcept nogil
    cdef int before(self, int state) noexcept nogil
    @cython.locals(at=int, is_used=int, after=int, cost=int, base=int, faults=int, now=int)
    cdef inline void _expand(self, int state, int mask, int ways) noexcept nogil
    cdef inline void _settle(self, int state, int came) noexcept nogil
    @cython.locals(index=int)
    cdef inline void _clear(self) noexcept nogil
