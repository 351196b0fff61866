cimport cython

cdef enum:
    OPEN = 0
    ON_PATH = 1
    CUT_OFF = 2

@cython.final
cdef class Trimmer:
    cdef const unsigned char[::1] links, ends
    cdef unsigned char[::1] tried
    cdef int[::1] offsets, rank, kept, path, low
    cdef int size
    cdef Py_ssize_t depth

    @cython.locals(cell=int, way=int, near=int)
    cpdef bint advance(self, long long steps)
    @cython.locals(rank=int)
    cpdef bytes only_kept(self, const unsigned char[::1] cells)
    cdef inline void _enter(self, int cell) noexcept nogil
    @cython.locals(low=int)
    cdef inline void _leave(self, int cell) noexcept nogil

@cython.final
cdef class Lister:
    cdef const unsigned char[::1] links, ends
    cdef unsigned char[::1] state
    cdef int[::1] offsets, path, flood
    cdef readonly unsigned char[::1] tried
    cdef readonly Py_ssize_t depth
    cdef readonly long long found
    cdef Py_ssize_t fruitful

    @cython.locals(cell=int, way=int)
    cpdef bint advance(self, long long steps, long long limit)
    cdef inline void _enter(self, int cell) noexcept nogil
    @cython.locals(done=Py_ssize_t, size=Py_ssize_t, way=int, near=int)
    cdef inline Py_ssize_t _leave(self, int cell) noexcept nogil
