cimport cython

from onestroke.maze._search cimport Search, prefetch

cdef enum:
    LINKS = 15
    BACK_SHIFT = 4
    SEEN = 64
    END = 128

cdef class Flood(Search):
    cdef unsigned char[::1] state
    cdef int[::1] offsets, onward
    cdef readonly int[::1] queue
    cdef readonly Py_ssize_t count
    cdef Py_ssize_t sources, tail, arrival

    @cython.locals(place=Py_ssize_t)
    cpdef spread(self, list starts)
    cpdef bint has_settled(self, Py_ssize_t at)
    cpdef route_to(self, Py_ssize_t at)
    cdef void _mend(self, Py_ssize_t at, int links, int cost) noexcept nogil
    @cython.locals(place=Py_ssize_t)
    cdef void _forget(self) noexcept nogil
    @cython.locals(place=Py_ssize_t)
    cdef void _aim(self) noexcept nogil
    @cython.locals(place=Py_ssize_t, at=Py_ssize_t, near=Py_ssize_t, way=int)
    @cython.final
    cdef void _set_out(self, Py_ssize_t sources) noexcept nogil
    @cython.locals(state="unsigned char[::1]", queue="int[::1]", onward="int[::1]",
                   ahead=Py_ssize_t, count=Py_ssize_t, head=Py_ssize_t, tail=Py_ssize_t,
                   step=Py_ssize_t, at=Py_ssize_t, byte=Py_ssize_t, place=Py_ssize_t)
    cdef bint _advance(self, long long steps) noexcept nogil
    cdef Py_ssize_t _longest(self) noexcept nogil
    @cython.locals(state="unsigned char[::1]", offsets="int[::1]", at=Py_ssize_t, start=Py_ssize_t,
                   ahead=Py_ssize_t, back=Py_ssize_t)
    cdef Py_ssize_t _write(self, unsigned char[::1] ways, Py_ssize_t last) noexcept nogil
    @cython.locals(place=Py_ssize_t, at=Py_ssize_t)
    cpdef fill_distances(self, int[::1] moves)
    @cython.locals(place=Py_ssize_t, at=Py_ssize_t, back=Py_ssize_t)
    cpdef fill_field(self, double[::1] spent, short[::1] steps, const short[::1] backs)
    @cython.locals(stride=int, row=int, col=int, place=Py_ssize_t,
                   least=cython.longlong, down=cython.longlong, across=cython.longlong)
    cpdef squared_gap(self, int end)
    cpdef Py_ssize_t source_of(self, Py_ssize_t at)
