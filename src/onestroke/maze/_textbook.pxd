cimport cython

from onestroke.maze._heap cimport Heap
from onestroke.maze._search cimport Search

cdef enum:
    WAY = 7
    OPEN = 8
    CLOSED = 16
    END = 32
    CELL_BITS = 30

cdef double UNREACHED, ROOT_TWO

cdef class Textbook(Search):
    cdef const unsigned char[::1] legal
    cdef unsigned char[::1] state
    cdef readonly unsigned char[::1] opened
    cdef int[::1] offsets
    cdef readonly int[::1] log
    cdef double[::1] costs
    cdef readonly double[::1] spent
    cdef Heap heap
    cdef bint weighs, guesses
    cdef double least, slant
    cdef long long line
    cdef int stride, arrival
    cdef readonly int expanded

    @cython.locals(place=Py_ssize_t)
    cdef void _aim(self) noexcept nogil
    cdef bint _has_room(self) noexcept nogil
    cdef _make_room(self)
    @cython.locals(at=int)
    cdef bint _advance(self, long long steps) noexcept nogil
    @cython.locals(way=int, near=int, known=int, spent=double)
    @cython.final
    cdef inline void _expand(self, int at) noexcept nogil
    @cython.locals(total=double)
    @cython.final
    cdef inline void _open(self, int at, int way, double spent) noexcept nogil
    @cython.locals(nearest=double, place=Py_ssize_t, down=int, across=int)
    @cython.final
    cdef inline double _estimate(self, int at) noexcept nogil
    @cython.final
    cdef inline double _cost(self, int at, int way) noexcept nogil
    cdef Py_ssize_t _longest(self) noexcept nogil
    @cython.locals(at=Py_ssize_t)
    cdef Py_ssize_t _write(self, unsigned char[::1] ways, Py_ssize_t last) noexcept nogil
