cimport cython

from onestroke._bits cimport highest_bit, lowest_bit

ctypedef unsigned long long word_t

cdef enum:
    OPEN = 1
    CLOSE = 2
    TAIL = 3
    SPREAD = 3

cdef word_t ONE, WORD, LIMB, EVEN_BITS, GOLDEN

@cython.final
cdef class Frontier:
    cdef object memory
    cdef const unsigned short[::1] plan
    cdef word_t[::1] old, new
    cdef unsigned int[::1] slots
    cdef readonly Py_ssize_t step
    cdef Py_ssize_t old_size, old_span, new_size, new_span, capacity, read, slot_count
    cdef word_t offered, due
    cdef int ins, outs, shift, forked, carry
    cdef bint cover, loop, cramped

    cpdef bint advance(self, Py_ssize_t steps)
    @cython.locals(began=Py_ssize_t, at=Py_ssize_t, stop=Py_ssize_t, state=word_t, pair=word_t)
    cdef Py_ssize_t _work(self, Py_ssize_t steps) noexcept nogil
    @cython.locals(facts=int, slot=Py_ssize_t, word=Py_ssize_t)
    cdef void _begin_step(self) noexcept nogil
    cdef void _end_step(self) noexcept nogil
    @cython.locals(later=word_t, coming=word_t, first=word_t, second=word_t, rest=word_t, role=word_t)
    cdef inline void _visit(self, word_t state, Py_ssize_t source) noexcept nogil
    cdef inline void _link(self, word_t rest, word_t first, word_t second, Py_ssize_t source) noexcept nogil
    @cython.locals(bracket=word_t, at=int)
    cdef inline void _join(self, word_t rest, word_t first, word_t second, Py_ssize_t source) noexcept nogil
    @cython.locals(brackets=word_t, before=word_t, depth=int, at=int)
    cdef inline int _partner(self, word_t rest, word_t bracket) noexcept nogil
    cdef inline void _finish(self, word_t rest, Py_ssize_t source) noexcept nogil
    @cython.locals(slot=Py_ssize_t, entry=Py_ssize_t, limb=Py_ssize_t)
    cdef inline void _add(self, word_t state, Py_ssize_t source) noexcept nogil
    @cython.locals(carry=word_t, limb=Py_ssize_t)
    cdef inline void _add_count(self, Py_ssize_t entry, Py_ssize_t source) noexcept nogil
