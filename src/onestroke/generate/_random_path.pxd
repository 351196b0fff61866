cimport cython
from onestroke.base._bits cimport lowest_bit
from onestroke.base._random cimport Random

cdef enum:
    WAYS = 15
    ON = 16

@cython.final
cdef class RandomPath:
    cdef const unsigned char[::1] links
    cdef unsigned char[::1] lines
    cdef int[::1] offsets, tips
    cdef int stride
    cdef readonly int length
    cdef Random random

    @cython.locals(cell=Py_ssize_t)
    cpdef void restore(self, const unsigned char[::1] lines, int start, int end, int length)
    @cython.locals(cell=int, way=int)
    cpdef list path(self)
    @cython.locals(border=cython.int[::1], size=int, pick=int, cell=int, way=int, reached=int, _=int)
    cpdef void flood(self)
    @cython.locals(corner=int, change=int, astray=bint, _=int)
    cpdef void shake(self, int steps, int goal)
    @cython.locals(tip=int, way=int)
    cpdef void wander(self, int steps, int goal)
    @cython.locals(tip=int, way=int, corner=int, last=int, near=int, _=Py_ssize_t)
    cpdef void twitch(self)
    @cython.locals(moved=bint, tip=int, _=int)
    cpdef bint rove(self, const unsigned char[::1] marks, int bites)

    @cython.locals(row=int, col=int, corner=int)
    cdef int _annex(self, int cell, int way) noexcept nogil
    cdef inline bint _grow(self, int corner) noexcept nogil
    @cython.locals(across=int, down=int)
    cdef inline bint _hand_over(self, int corner) noexcept nogil
    @cython.locals(before=int, cell=int, way=int)
    cdef inline int _flip(self, int corner) noexcept nogil
    @cython.locals(sides=int, cell=int, way=int)
    cdef inline bint _can_flip(self, int corner) noexcept nogil
    @cython.locals(above=int, below=int)
    cdef inline int _holes(self, int corner) noexcept nogil
    @cython.locals(cell=int)
    cdef bint _extend(self, int tip, int way) noexcept nogil
    @cython.locals(cell=int, way=int)
    cdef void _retract(self, int tip) noexcept nogil
    @cython.locals(cell=int, bitten=int, ring=int, last_way=int)
    cdef int _bite(self, int tip, int way) noexcept nogil
    @cython.locals(back=int)
    cdef inline int _onward(self, int cell, int came) noexcept nogil
    cdef inline void _toggle(self, int cell, int way) noexcept nogil
    @cython.locals(ways=int)
    cdef inline void _tidy(self, int cell) noexcept nogil
