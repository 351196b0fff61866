cimport cython

from onestroke.base._bits cimport scramble

@cython.final
cdef class Random:
    cdef unsigned long long counter

    cdef inline unsigned long long word(self) noexcept nogil:
        self.counter += 1
        return scramble(self.counter)

    cdef inline int below(self, unsigned long long bound) noexcept nogil:
        return (self.word() >> 32) * bound >> 32
