"""Links that are decided, the chains that they form, and what follows from them.

Every cell needs two links. A link that would close a chain before the last cell is forbidden, and so
is one that would join checkpoints out of order. Each decision can be undone.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython

from onestroke.buffers import ints

if not cython.compiled:
    from onestroke._bits import bit_count, lowest_bit
    from onestroke.stroke._masks import HEAD, TAIL, WAYS

    TO_TAIL = 5  # the way whose bit is TAIL


class Chains:
    """A stroke from `head`, partly known: `used` links are in it, `possible` ones may be."""

    def __init__(
        self, masks: bytes | bytearray, stride: int, size: int, head: int, checkpoints: Sequence[int]
    ) -> None:
        self.possible = bytearray(masks)
        self.used = bytearray(len(masks))
        self.stride, self.head = stride, head
        self.missing = size  # links still to be used, the one to the tail included
        self.mate = ints(len(masks))  # at each end of a chain, its other end
        self.nearest = ints(len(masks))  # and the number of its first checkpoint from there, or 0
        self.numbers = ints(len(masks))
        self.tails = ints(size)
        self.trail = ints(6 * size)  # for each decision: the cell, and 2 * way + used
        self.pending = ints(12 * size)
        self.trail_size = self.pending_size = self.tail_count = self.tails_left = self.culprit = 0
        self.ordered = len(checkpoints) > 2
        if self.ordered:
            for number, checkpoint in enumerate(checkpoints):
                self.nearest[checkpoint] = self.numbers[checkpoint] = number + 1
            self.nearest[1] = len(checkpoints) + 1
        with cython.nogil:
            self._list_cells()

    def _list_cells(self) -> None:
        self.possible[self.head] &= WAYS
        for at in range(len(self.possible)):
            self.mate[at] = at
            self.possible[at] &= WAYS | TAIL
            if self.possible[at]:
                self._revisit(at)
            if self.possible[at] & TAIL:
                self.tails[self.tail_count] = at
                self.tail_count += 1
        self.tails_left = self.tail_count
        self.possible[self.head] |= HEAD
        self.used[self.head] = HEAD
        self.mate[self.head], self.mate[1] = 1, self.head

    def propagate(self) -> bool:
        """Draw every local consequence. False if there is a contradiction, at `culprit`."""
        while self.pending_size:
            self.pending_size -= 1
            self.culprit = self.pending[self.pending_size]
            if not self._settle(self.culprit) or not self.tails_left:
                self.pending_size = 0
                return False
        return True

    def use(self, at: int, way: int) -> bool:
        """Put an undecided link into the stroke; False, and no change, if it cannot be."""
        other = self._across(at, way)
        if self._is_full(at) or self._is_full(other) or not self._may_join(at, other):
            return False
        self._record(at, way, 1)
        self._toggle_used(at, way)
        self.missing -= 1
        one_end, other_end = self.mate[at], self.mate[other]
        self.mate[one_end], self.mate[other_end] = other_end, one_end
        if self.ordered:
            one, two = self.nearest[at], self.nearest[other]
            self.nearest[one_end] = self.nearest[one_end] if one else two
            self.nearest[other_end] = self.nearest[other_end] if two else one
        self._revisit(one_end)
        self._revisit(other_end)
        if way == TO_TAIL:
            for index in range(self.tail_count):
                if self.undecided(self.tails[index]) & TAIL:
                    self.forbid(self.tails[index], TO_TAIL)
        return True

    def forbid(self, at: int, way: int) -> None:
        """Rule an undecided link out."""
        self._record(at, way, 0)
        self._toggle_possible(at, way)
        self.tails_left -= way == TO_TAIL

    def undo(self, trail_size: int) -> None:
        """Go back to when the trail had this size."""
        self.pending_size = 0
        while self.trail_size > trail_size:
            self.trail_size -= 2
            at, entry = self.trail[self.trail_size], self.trail[self.trail_size + 1]
            way = entry >> 1
            if entry & 1:
                self._toggle_used(at, way)
                self.missing += 1
                self._part(at)
                self._part(self._across(at, way))
            else:
                self._toggle_possible(at, way)
                self.tails_left += way == TO_TAIL

    def undecided(self, at: int) -> int:
        return self.possible[at] & ~self.used[at]

    def _settle(self, at: int) -> bool:
        if self.ordered or self.used[at]:
            self._forbid_bad_joins(at)
        count = bit_count(self.possible[at])
        while count == 2 and self.undecided(at):
            if not self.use(at, lowest_bit(self.undecided(at))):
                return False
        return count >= 2

    def _forbid_bad_joins(self, at: int) -> None:
        ways, full = self.undecided(at), self._is_full(at)
        while ways:
            way = lowest_bit(ways)
            ways &= ways - 1
            if full or not self._may_join(at, self._across(at, way)):
                self.forbid(at, way)

    def _may_join(self, at: int, other: int) -> bool:
        if self.mate[at] == other:
            return self.missing == 1
        gap = self.nearest[at] - self.nearest[other]
        return abs(gap) == 1 or not self.nearest[at] or not self.nearest[other]

    def _is_full(self, at: int) -> bool:
        return self.used[at] & (self.used[at] - 1) != 0

    def _across(self, at: int, way: int) -> int:
        return 1 if way == TO_TAIL else at + (self.stride if way & 1 else 1) * (1 - (way & 2))

    def _toggle_used(self, at: int, way: int) -> None:
        self.used[at] ^= 1 << way
        self.used[self._across(at, way)] ^= 1 << (way ^ 2) & WAYS

    def _toggle_possible(self, at: int, way: int) -> None:
        self.possible[at] ^= 1 << way
        self.possible[self._across(at, way)] ^= 1 << (way ^ 2) & WAYS

    def _record(self, at: int, way: int, used: int) -> None:
        self.trail[self.trail_size], self.trail[self.trail_size + 1] = at, 2 * way + used
        self.trail_size += 2
        self._revisit(at)
        self._revisit(self._across(at, way))

    def _revisit(self, at: int) -> None:
        if at != 1:
            self.pending[self.pending_size] = at
            self.pending_size += 1

    def _part(self, at: int) -> None:
        """Make `at` the end of a chain again. Inside the chain it kept its old mate."""
        if at != 1 and not self.used[at]:
            self.mate[at] = at
            self.nearest[at] = self.numbers[at]
        else:
            self.mate[self.mate[at]] = at
            if not self.nearest[at]:
                self.nearest[self.mate[at]] = 0
