cimport cython

from onestroke.base._union_find cimport UnionFind
from onestroke.stroke._masks cimport WAYS, across, degree, is_flippable, toggle
from onestroke.tours._trails cimport bends

@cython.final
cdef class Pieces:
    cdef unsigned char[::1] used
    cdef UnionFind sets
    cdef int stride

    cpdef int size(self, int at)
    @cython.locals(found=int, most=int)
    cpdef int largest(self, const unsigned char[::1] cells)
    cpdef void keep(self, unsigned char[::1] masks, int cell)
    @cython.locals(at=int, way=int)
    cpdef void flip_squares(self, unsigned char[::1] ways, int turns)
    @cython.locals(way=int)
    cpdef void mark_faults(self, unsigned char[::1] ways, unsigned char[::1] marks)
    @cython.locals(way=int, spare=int)
    cpdef void connect(self, unsigned char[::1] links, unsigned char[::1] twice)
    @cython.locals(added=int)
    cdef inline int _added_turns(self, int at) noexcept nogil
    cdef inline int _change(self, int at, int ways) noexcept nogil
