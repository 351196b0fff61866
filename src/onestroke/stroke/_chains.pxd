cimport cython

from onestroke._bits cimport bit_count, lowest_bit
from onestroke.stroke._masks cimport HEAD, TAIL, WAYS

cdef enum:
    TO_TAIL = 5

@cython.final
cdef class Chains:
    cdef readonly unsigned char[::1] possible, used
    cdef int[::1] mate, nearest, numbers, tails, trail, pending
    cdef readonly int stride, head, missing
    cdef int trail_size, pending_size, tail_count, tails_left, culprit
    cdef bint ordered

    cpdef bint propagate(self) noexcept nogil
    cpdef bint use(self, int at, int way) noexcept nogil
    cpdef void forbid(self, int at, int way) noexcept nogil
    cdef void undo(self, int trail_size) noexcept nogil
    cdef inline int undecided(self, int at) noexcept nogil
    cdef void _list_cells(self) noexcept nogil
    cdef inline bint _settle(self, int at) noexcept nogil
    cdef inline void _forbid_bad_joins(self, int at) noexcept nogil
    cdef inline bint _may_join(self, int at, int other) noexcept nogil
    cdef inline bint _is_full(self, int at) noexcept nogil
    cdef inline int _across(self, int at, int way) noexcept nogil
    cdef inline void _toggle_used(self, int at, int way) noexcept nogil
    cdef inline void _toggle_possible(self, int at, int way) noexcept nogil
    cdef inline void _record(self, int at, int way, int used) noexcept nogil
    cdef inline void _revisit(self, int at) noexcept nogil
    cdef inline void _part(self, int at) noexcept nogil
