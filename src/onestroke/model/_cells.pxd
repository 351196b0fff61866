cimport cython

@cython.locals(move=cython.uchar)
cpdef list cells_along(long long row, long long col, bytes moves, bytes downs, bytes rights)
