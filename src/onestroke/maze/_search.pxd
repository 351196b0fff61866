cimport cython

cdef extern from *:
    """
    #ifdef __GNUC__
    #define prefetch(item, ahead) __builtin_prefetch(&(item) + (ahead))
    #else
    #define prefetch(item, ahead)
    #endif
    """
    void prefetch(double item, Py_ssize_t ahead) noexcept nogil

cdef inline bytes cut(unsigned char[::1] items, Py_ssize_t first, Py_ssize_t last):
    return (<char *> &items[first])[:last - first]

cdef enum:
    TURN = 4096

cdef class Search:
    cdef int start, end_count
    cdef int[::1] ends
    cdef unsigned char[::1] ways

    @cython.locals(place=Py_ssize_t)
    cpdef begin(self, int start, list ends)
    cpdef spread(self, list starts)
    cpdef bint has_settled(self, Py_ssize_t at)
    cpdef route_to(self, Py_ssize_t at)
    @cython.locals(over=bint)
    cpdef bint advance(self, long long steps)
    @cython.locals(first=Py_ssize_t, last=Py_ssize_t)
    cpdef route(self)
    cdef bint _is_crawling(self) noexcept nogil
    cdef _make_way(self, Py_ssize_t length)
    cdef void _mend(self, Py_ssize_t at, int links, int cost) noexcept nogil
    cdef void _forget(self) noexcept nogil
    cdef void _aim(self) noexcept nogil
    cdef bint _advance(self, long long steps) noexcept nogil
    cdef bint _has_room(self) noexcept nogil
    cdef _make_room(self)
    cdef Py_ssize_t _longest(self) noexcept nogil
    cdef Py_ssize_t _write(self, unsigned char[::1] ways, Py_ssize_t last) noexcept nogil

@cython.final
cdef class Queries:
    cdef const int[::1] pairs
    cdef int[::1] lengths
    cdef unsigned char[::1] ways
    cdef Search search, spare
    cdef Py_ssize_t done, used, wanted
    cdef bint begun, crawled

    cpdef bint advance(self, long long steps)
    @cython.locals(ways=bytes, at=Py_ssize_t, query=Py_ssize_t, length=Py_ssize_t)
    cpdef list routes(self)
    cdef void _take_turn(self, Search search) noexcept nogil
    @cython.locals(length=Py_ssize_t, first=Py_ssize_t, place=Py_ssize_t)
    cdef void _keep_route(self, Search search) noexcept nogil
