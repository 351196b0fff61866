cimport cython

@cython.final
cdef class BucketQueue:
    cdef int[::1] first, item, later
    cdef int mask, cost, dearest, slots, spare, waiting

    @cython.locals(mask=int, cost=int)
    cdef void clear(self) noexcept nogil

    cdef inline void push(self, int item, int cost) noexcept nogil:
        cdef int slot = self.spare
        if slot:
            self.spare = self.later[slot]
        else:
            self.slots = slot = self.slots + 1
        self.waiting += 1
        self.dearest = max(self.dearest, cost)
        self.item[slot], self.later[slot] = item, self.first[cost & self.mask]
        self.first[cost & self.mask] = slot

    cdef inline int pop(self) noexcept nogil:
        cdef int cost = self.cost
        while not self.first[cost & self.mask]:
            cost += 1
        cdef int slot = self.first[cost & self.mask]
        self.first[cost & self.mask] = self.later[slot]
        self.later[slot], self.spare = self.spare, slot
        self.cost, self.waiting = cost, self.waiting - 1
        return self.item[slot]
