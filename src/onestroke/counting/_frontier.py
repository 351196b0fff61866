"""The frontier sweep: count drawings cell by cell, merging those that look alike from ahead.

A *state* is one word. Its two lowest bits are the roles (the two ends of the stroke) already taken.
Then come two bits for each edge that crosses the frontier: 0 if unused, `OPEN` or `CLOSE` for the
two ends of one piece, which nest like brackets, and `TAIL` for a piece that leads to an end.

A *table* lists states, each followed by its count in limbs of 63 bits. Its first entry has no state,
and counts the finished drawings. A piece that leaves a cell with two ways out is listed once, as
taking the first; the next step reads it both ways, so that tables stay small.
"""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING

import cython

if TYPE_CHECKING:
    from onestroke.counting.memory import Memory

if not cython.compiled:
    from onestroke._bits import highest_bit, lowest_bit

    OPEN, CLOSE, TAIL = 1, 2, 3
    SPREAD = 3  # slots of the hash index for each entry

ONE = 1
WORD = 0xFFFFFFFFFFFFFFFF
LIMB = 0x7FFFFFFFFFFFFFFF
EVEN_BITS = 0x5555555555555554
GOLDEN = 0x9E3779B97F4A7C15


class Frontier:
    """A sweep by `plan`. With `cover` a drawing uses every cell; with `loop` it has no ends."""

    def __init__(self, plan: array[int], cover: bool, loop: bool, memory: Memory) -> None:
        self.plan, self.cover, self.loop, self.memory = plan, cover, loop, memory
        self.old = memoryview(array("Q", [0, 0, 0, 1]))
        self.new = memoryview(array("Q", [0]))
        self.old_size, self.old_span = 4, 2  # words in use, and words in an entry
        self.new_size, self.new_span = 0, 2
        self.capacity = self.forked = self.carry = 0
        self.step: int = 0
        self.read: int = 0
        self.cramped = True

    def advance(self, steps: int) -> bool:
        """Read about `steps` words of the tables. Say whether the sweep is over."""
        while steps > 0 and self.step < len(self.plan):
            if self.cramped:
                self._make_room()
            with cython.nogil:
                while steps > 0 and self.step < len(self.plan) and not self.cramped:
                    steps -= self._work(steps)
        return self.step == len(self.plan)

    def total(self) -> int:
        """How many drawings are finished."""
        limbs = [format(self.old[at], "063b") for at in range(self.old_span - 1, 0, -1)]
        return int("".join(limbs), 2)

    def _make_room(self) -> None:
        """Get a table that is longer, or has another limb, and begin the step again."""
        self.new_span += self.carry
        needed = max(self.capacity + (self.new_size == len(self.new)), 4)
        wanted = self.capacity if needed == self.capacity else max(needed * 3 // 2, 128)
        self.new = memoryview(array("Q", [0]))
        self.slots = memoryview(array("I", [0]))
        entry_bytes = 2 * 8 * self.new_span + 4 * SPREAD
        self.capacity = self.memory.fit(needed, wanted, entry_bytes)
        self.new = self.memory.block(8 * self.capacity * self.new_span).cast("Q")
        self.slots = self.memory.block(4 * self.capacity * SPREAD).cast("I")
        self.read = self.carry = 0
        self.cramped = False

    def _work(self, steps: int) -> int:
        if self.read == 0:
            self._begin_step()
        began = at = self.read
        stop, forked = min(self.old_size, at + steps), self.forked
        while at < stop:
            state = self.old[at]
            pair = state >> forked & 15
            self._visit(state, at)
            if forked and 0 < pair < 4:
                self._visit(state ^ (pair * 5) << forked, at)
            at += self.old_span
        self.read = at
        self.cramped |= self.carry != 0
        if at == self.old_size and not self.cramped:
            self._end_step()
        return at - began + 1

    def _begin_step(self) -> None:
        facts = self.plan[self.step]
        self.ins, self.outs = facts & 3, facts >> 2 & 3
        self.offered, self.due = facts >> 4 & 3, facts >> 6 & 3
        self.shift = 2 + 2 * (facts >> 8)
        # A state has at most 6 heirs, so that a short table needs only a part of the index.
        self.slot_count = min(len(self.slots), 8 * (self.old_size // self.old_span))
        for slot in range(self.slot_count):
            self.slots[slot] = 0
        for word in range(self.new_span):
            self.new[word] = 0
        self._add_count(0, 0)
        self.new_size, self.read = self.new_span, self.old_span

    def _end_step(self) -> None:
        self.old, self.new = self.new, self.old
        self.old_size, self.old_span = self.new_size, self.new_span
        self.new_size = self.read = 0
        self.forked = self.shift if self.outs == 2 else 0
        self.cramped = len(self.new) < len(self.old)
        self.step += 1

    def _visit(self, state: int, source: int) -> None:
        """Take the edges that come into the cell off the frontier, and try all that it can do."""
        later = state >> self.shift
        coming = later & (ONE << 2 * self.ins) - 1
        first, second = coming & 3, coming >> 2
        rest = state ^ later << self.shift | later >> 2 * self.ins << 2 * self.outs << self.shift
        if state & self.due == self.due:
            self._link(rest, first, second, source)
        role = self.offered & ~state
        if role and not (first and second):
            rest |= 1 if role & 1 else 2
            if rest & self.due == self.due:
                self._link(rest, first | second, TAIL, source)

    def _link(self, rest: int, first: int, second: int, source: int) -> None:
        if first and second:
            self._join(rest, first, second, source)
        elif first or second:
            if self.outs:
                self._add(rest | (first | second) << self.shift, source)
        else:
            if self.outs == 2:
                self._add(rest | (OPEN | CLOSE << 2) * (ONE << self.shift), source)
            if not self.cover:
                self._add(rest, source)

    def _join(self, rest: int, first: int, second: int, source: int) -> None:
        if first == CLOSE and second == OPEN:
            self._add(rest, source)
        elif first == OPEN and second == CLOSE:
            if self.loop:
                self._finish(rest, source)
        elif first == TAIL and second == TAIL:
            self._finish(rest, source)
        else:  # the far end of one piece takes over from the near end of the other
            bracket = first & second
            at = self._partner(rest, bracket)
            self._add(rest ^ (bracket ^ TAIL ^ (first | second)) << at, source)

    def _partner(self, rest: int, bracket: int) -> int:
        """Where the bracket is that matched one just taken from the cell's place."""
        brackets = (rest ^ rest >> 1) & EVEN_BITS
        before = brackets & (ONE << self.shift) - 1
        brackets = brackets ^ before if bracket == OPEN else before
        depth = 1
        while depth:
            at = lowest_bit(brackets) if bracket == OPEN else highest_bit(brackets)
            brackets ^= ONE << at
            depth += 1 if rest >> at & 3 == bracket else -1
        return at

    def _finish(self, rest: int, source: int) -> None:
        if rest < 4 and (not self.cover or self.step == len(self.plan) - 1):
            self._add_count(0, source)

    def _add(self, state: int, source: int) -> None:
        slot = ((state * GOLDEN & WORD) >> 32) * self.slot_count >> 32
        while entry := self.slots[slot]:
            if self.new[entry] == state:
                self._add_count(entry, source)
                return
            slot = slot + 1 if slot + 1 < self.slot_count else 0
        entry = self.new_size
        if entry == len(self.new):
            self.cramped = True
            return
        self.slots[slot] = entry
        self.new_size += self.new_span
        self.new[entry] = state
        for limb in range(1, self.new_span):
            self.new[entry + limb] = self.old[source + limb] if limb < self.old_span else 0

    def _add_count(self, entry: int, source: int) -> None:
        carry = 0
        for limb in range(1, self.new_span):
            carry += self.new[entry + limb]
            carry += self.old[source + limb] if limb < self.old_span else 0
            self.new[entry + limb] = carry & LIMB
            carry >>= 63
        self.carry |= carry
