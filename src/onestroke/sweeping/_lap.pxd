cimport cython

from onestroke.sweeping._motion cimport length, point_t, unit
from onestroke.sweeping._strip cimport Strip

cdef int MISSES

@cython.locals(first=int, final=int, last=int, probe=int, misses=int, stride=int)
cpdef list lap_corners(point_t[::1] ring, Strip walls, double stray)
@cython.locals(size=double, along=point_t, at=int, seen=point_t)
cdef bint _follows(point_t[::1] ring, int first, int last, Strip walls, double stray) noexcept nogil
