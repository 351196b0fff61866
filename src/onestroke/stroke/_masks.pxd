cimport cython

from onestroke._bits cimport lowest_bit

cdef enum:
    WAYS = 15
    HEAD = 16
    TAIL = 32

cpdef Py_ssize_t count_colour(const unsigned char[::1] cells, Py_ssize_t stride, int colour)
cpdef void allow(unsigned char[::1] masks, Py_ssize_t stride, int colour, unsigned char terminal)
cpdef Py_ssize_t find(const unsigned char[::1] masks, int bits, Py_ssize_t first)

@cython.locals(letters="const unsigned char *")
cpdef void spell(const unsigned char[::1] used, int stride, int head, unsigned char[::1] moves)
