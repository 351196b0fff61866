cimport cython

from onestroke.stroke._rings cimport Rings

@cython.final
cdef class Score:
    cdef Rings rings
    cdef long long[::1] key
    cdef int[::1] before, mate

    @cython.locals(change=int)
    cpdef int change(self, int[::1] cycle, int length) noexcept nogil
    @cython.locals(forwards=bint)
    cdef inline void _place(self, int cut, int[::1] cycle, int length) noexcept nogil
    cdef void _sort(self, int cuts) noexcept nogil
