cimport cython

from onestroke.base._bits cimport highest_bit, lowest_bit
from onestroke.base._random cimport Random
from onestroke.stroke._masks cimport HEAD, TAIL, WAYS, across

@cython.final
cdef class Cycles:
    cdef unsigned char[::1] used, loose
    cdef int[::1] seen, parent, queue, ends
    cdef readonly int[::1] nodes
    cdef int stride, stamp, at_terminal
    cdef readonly int length
    cdef readonly bint cut_short
    cdef long long work
    cdef Random random

    cpdef void begin(self, int one, int other) noexcept nogil
    cpdef bint insist_on_an_end(self) noexcept nogil
    cpdef bint find(self, int limit) noexcept nogil
    cdef inline bint _expand(self, int at, int side) noexcept nogil
    cdef inline bint _visit(self, int parent, int node, int side) noexcept nogil
    cdef void _trace(self, int from_one, int from_other) noexcept nogil
    cdef inline int _any(self, int ways) noexcept nogil
