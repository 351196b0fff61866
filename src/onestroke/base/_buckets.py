"""The kernels' queue for small whole costs. Compiled kernels inline the twins in its `.pxd`."""

import cython

from onestroke.base.buffers import ints


class BucketQueue:
    """Gives the cheapest item, and of equals the newest. `cost` is that of the last one popped.

    At most `room` items may be `waiting`, and their costs must differ by less than `spread`.
    To push an item that is cheaper than `cost`, lower that first.
    """

    def __init__(self, room: int, spread: int) -> None:
        self.mask = (1 << (int(spread) - 1).bit_length()) - 1
        self.first = ints(self.mask + 1)  # a ring of buckets: the first slot of each, or 0
        self.item, self.later = ints(room + 1), ints(room + 1)  # for each slot
        self.cost = self.dearest = self.slots = self.spare = self.waiting = 0

    def clear(self) -> None:
        mask = self.mask
        for cost in range(self.cost, self.dearest + 1):
            self.first[cost & mask] = 0
        self.cost = self.dearest = self.slots = self.spare = self.waiting = 0

    if not cython.compiled:

        def push(self, item: int, cost: int) -> None:
            slot = self.spare
            if slot:
                self.spare = self.later[slot]
            else:
                self.slots = slot = self.slots + 1
            self.waiting += 1
            self.dearest = max(self.dearest, cost)
            self.item[slot], self.later[slot] = item, self.first[cost & self.mask]
            self.first[cost & self.mask] = slot

        def pop(self) -> int:
            cost = self.cost
            while not self.first[cost & self.mask]:
                cost += 1
            slot = self.first[cost & self.mask]
            self.first[cost & self.mask] = self.later[slot]
            self.later[slot], self.spare = self.spare, slot
            self.cost, self.waiting = cost, self.waiting - 1
            return self.item[slot]
