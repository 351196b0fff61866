cimport cython

@cython.final
cdef class UnionFind:
    cdef int[::1] above

    cdef int leader(self, int member) noexcept nogil
    cdef int size(self, int member) noexcept nogil
    cdef bint unite(self, int one, int other) noexcept nogil
