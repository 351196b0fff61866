cimport cython

cdef enum:
    MAX_WIDTH = 31

@cython.locals(
    rows=Py_ssize_t, to_line=Py_ssize_t, to_cell=Py_ssize_t, lines=Py_ssize_t, length=Py_ssize_t,
    corner=Py_ssize_t, step=Py_ssize_t, began=Py_ssize_t, last_first=Py_ssize_t,
    last_second=Py_ssize_t, line=Py_ssize_t, cell=Py_ssize_t, at=Py_ssize_t, along=int, width=int,
    offered=int, place=int, ways=int, role=int, ins=int, onward=int, sideways=int, work=double)
cpdef double lay_out(const unsigned char[::1] roles, const unsigned char[::1] links,
                     Py_ssize_t stride, int ahead, bint slant, unsigned short[::1] plan)
