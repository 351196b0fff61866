cimport cython

from onestroke.base._bits cimport lowest_bit
from onestroke.base._buckets cimport BucketQueue
from onestroke.stroke._masks cimport WAYS, across, degree, find_short, toggle

cdef enum:
    ROOT = 16
    FIRST_REACH = 8
    EFFORT = 64

@cython.final
cdef class Pairing:
    cdef unsigned char[::1] used, loose, back
    cdef int[::1] seekers, partners, met
    cdef BucketQueue queue
    cdef int stride, seeker_count, partner_count, turn, window, scanned, reach, patience
    cdef int row, col, size, last_reach

    cpdef bint advance(self, long long steps)
    cpdef bint has_pairs(self) noexcept nogil
    cdef bint _is_over(self) noexcept nogil
    cdef void _end_round(self) noexcept nogil
    @cython.locals(count=int, at=int)
    cdef int _count_short_cells(self)
    @cython.locals(at=int)
    cdef void _list_short_cells(self) noexcept nogil
    @cython.locals(kept=int)
    cdef int _keep_short(self, int[::1] cells, int count) noexcept nogil
    cdef int _serve(self, int seeker) noexcept nogil
    @cython.locals(nearest=int, least=int, down=int, distance=int)
    cdef int _nearest(self, int row, int col) noexcept nogil
    @cython.locals(found=int)
    cdef int _search(self, int seeker, int limit) noexcept nogil
    @cython.locals(spare=int, held=int, other=int)
    cdef inline int _expand(self, int at) noexcept nogil
    cdef inline int _step(self, int at, int way) noexcept nogil
    @cython.locals(distance=int)
    cdef inline void _enqueue(self, int at) noexcept nogil
