cimport cython

from onestroke.maze._search cimport Search, cut

ctypedef Py_ssize_t index_t

cdef enum:
    LEAF = 32

cdef double WALL

@cython.final
cdef class Editor:
    cdef const unsigned char[::1] layout, layout_links, letters
    cdef readonly unsigned char[::1] cells, links, legal, small
    cdef readonly double[::1] large
    cdef double[::1] lows, highs, costs, olds
    cdef int[::1] offsets, blockers, ats
    cdef readonly index_t fractions, diagonals
    cdef index_t leaves, spacing, width, made
    cdef readonly bint is_sample_stale
    cdef readonly list searchers
    cdef Editor square

    @cython.locals(searched=Editor, least=double, most=double, diagonals=index_t,
                   fractions=index_t, at=index_t)
    cpdef bint wind_to(self, index_t count)
    @cython.locals(searched=Editor, first=index_t, last=index_t, place=index_t)
    cpdef str first_turn(self, Search search, int start, int end, int steps)
    @cython.locals(at=index_t, node=index_t)
    cdef void _survey(self, bint is_plain)
    @cython.locals(free=bint, was_free=bint, node=index_t)
    cdef void _set(self, index_t at, double cost) noexcept
    cdef inline void _price(self, index_t at, double cost) noexcept nogil
    @cython.locals(low=double, high=double, first=index_t, at=index_t, changed=bint)
    cdef bint _rank(self, index_t node) noexcept nogil
    @cython.locals(way=int, changed=int)
    cdef void _join_round(self, index_t at) noexcept
    @cython.locals(way=int, links=int)
    cdef inline void _link(self, index_t at) noexcept
    @cython.locals(way=int, legal=int, before=int, sides=int)
    cdef inline bint _slant(self, index_t at) noexcept
    @cython.locals(search=Search)
    cdef void _tell(self, index_t at) noexcept
    @cython.locals(stride=index_t, up=index_t, left=index_t, place=index_t)
    cdef void _count_blocker(self, Editor square, index_t at, int more) noexcept
