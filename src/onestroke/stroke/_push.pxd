cimport cython

from onestroke.stroke._masks cimport WAYS, across, degree, toggle

cdef enum:
    UNREACHABLE = 1 << 28

@cython.final
cdef class Push:
    cdef unsigned char[::1] used, loose, unlabelled
    cdef int[::1] label, queue, lacking, sinks
    cdef int stride, pushing, short_count, sink_count, pushes, period, horizon
    cdef int level, level_first, level_end, found
    cdef readonly int relabels

    cpdef bint advance(self, long long steps)
    cdef void _list_short_cells(self) noexcept nogil
    cdef void _begin_relabel(self) noexcept nogil
    cdef int _label_level(self) noexcept nogil
    cdef int _push_round(self) noexcept nogil
    cdef inline int _step(self, int at, int flip) noexcept nogil
