"""The search's deductions one at a time, for hints to name and for grades to leave out.

A decided link never hides a deduction, so what a set of deductions can decide does not depend on
the order in which they are applied.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython

if not cython.compiled:
    from onestroke.base._bits import lowest_bit
    from onestroke.stroke._masks import HEAD, TAIL, WAYS, across, degree
    from onestroke.stroke.deduce._chains import TO_HEAD, TO_TAIL, Chains
    from onestroke.stroke.deduce._pockets import Pockets

    ONLY_WAY, DEAD_END, CORRIDOR, NUMBER_ORDER, CUT_OFF = range(5)
    COLOURS, EARLY_LOOP, CUT_CELL, LOOK_AHEAD, GUESS = range(5, 10)
    SIGHT = 2  # how many steps from its cell a look ahead follows what is forced


class Deducer:
    """Serves boards of one size. Deductions are known by their rank in `DEDUCTIONS`."""

    def __init__(self, size: int, stride: int) -> None:
        self.size, self.stride = size, stride
        self.chains = Chains(bytearray(size), stride, size, ())
        self.pockets = Pockets(self.chains.possible, stride, size)

    def load(
        self, links: bytes | bytearray, start: int, ends: Sequence[int], checkpoints: Sequence[int]
    ) -> None:
        """Take a new board of two or more cells, all in one piece. No `ends` means any."""
        self.start = self.head = start  # the head is where the start's chain stopped at last look
        self.behind = 0  # the bit of the way back from the head
        masks, anywhere, count = self.chains.possible, 0 if ends else TAIL, 0
        for cell in range(len(links)):
            masks[cell] = links[cell] | anywhere if links[cell] else 0
            count += links[cell] != 0
        for cell in ends:
            masks[cell] |= TAIL
        masks[start] = links[start] | HEAD
        self.cell_count = self.ahead = count  # `ahead` counts from the head on
        self.chains.restart(count, checkpoints)
        self.use(start, TO_HEAD)
        if len(ends) == 1:
            self.use(ends[0], TO_TAIL)

    @property
    def missing(self) -> int:
        """How many links are still to be used."""
        return self.chains.missing

    @property
    def culprit(self) -> int:
        """The cell at which `settle` met a contradiction."""
        return self.chains.culprit

    def is_undecided(self, cell: int) -> bool:
        return self.chains.undecided(cell) != 0

    def undecided_cells(self) -> list[int]:
        return [cell for cell in range(self.size) if self.chains.undecided(cell)]

    def possible(self, cell: int) -> int:
        """The bits of the ways from `cell` that are not forbidden."""
        return self.chains.possible[cell] & WAYS

    def used(self, cell: int) -> int:
        return self.chains.used[cell] & WAYS

    def steps_from_start(self, cell: int) -> int:
        return self._steps(self.start, cell)

    def is_open(self, cell: int, way: int) -> bool:
        """Whether a link is neither used nor forbidden."""
        return self.chains.undecided(cell) >> way & 1 != 0

    def is_full(self, cell: int) -> bool:
        return degree(self.chains.used[cell]) == 2

    def is_stuck(self, cell: int) -> bool:
        """Whether a cell can no longer get its two links."""
        return degree(self.chains.possible[cell]) < 2

    def decisions(self, saved: tuple[int, int, int, int]) -> list[tuple[int, int]]:
        """The cell and the way of each link that was decided since `save`, in order."""
        found = []
        for at in range(saved[0], self.chains.trail_size, 2):
            found.append((self.chains.trail[at], self.chains.trail[at + 1] >> 1))
        return found

    def use(self, cell: int, way: int) -> bool:
        """Put an undecided link into the stroke, if it can be. What follows waits for `settle`."""
        return self.chains.use(cell, way)

    def save(self) -> tuple[int, int, int, int]:
        """A point for `restore` to go back to."""
        return self.chains.trail_size, self.head, self.behind, self.ahead

    def restore(self, saved: tuple[int, int, int, int]) -> None:
        trail_size, self.head, self.behind, self.ahead = saved
        self.chains.undo(trail_size)

    def settle(self, rank: int, radius: int) -> bool:
        """Exhaust the deductions up to `rank`, below `CUT_CELL`, within `radius` of the start.

        False at a contradiction, which proves that there is no solution with the links used.
        """
        with cython.nogil:
            self.chains.pending_size = 0
            for cell in range(self.size):
                if self.chains.undecided(cell):
                    self.chains.revisit(cell)
            while self._spread(rank, self.start, radius):
                self._follow()
                if self.chains.missing > 1 and self.chains.undecided(self.head) & TAIL:
                    self.chains.forbid(self.head, TO_TAIL)
                elif rank < CUT_OFF or not self._trials(CUT_OFF, self.head):
                    return True
        return False

    def apply(self, rank: int, cell: int) -> bool:
        """Apply one deduction at one cell; say whether it decided a link."""
        before = self.chains.trail_size
        with cython.nogil:
            if rank >= CUT_CELL or (rank == CUT_OFF and cell == self.head):
                self._trials(rank, cell)
            elif rank <= CORRIDOR:
                self._use_last_two(rank, cell)
            elif rank == COLOURS:
                self._forbid_wrong_colour(cell)
            else:
                self.chains.forbid_joins(cell, rank == NUMBER_ORDER, rank == EARLY_LOOP)
        return self.chains.trail_size > before

    def _spread(self, rank: int, centre: int, radius: int) -> bool:
        """Look again at the cells that changed, within `radius`. False at a contradiction."""
        done = 0
        while done < self.chains.pending_size:
            cell = self.chains.culprit = self.chains.pending[done]
            done += 1
            if self.chains.undecided(cell):
                near = radius >= self.size or self._steps(centre, cell) <= radius
                by_number, by_loop = near and rank >= NUMBER_ORDER, near and rank >= EARLY_LOOP
                self.chains.forbid_joins(cell, by_number, by_loop)
                if near and rank >= COLOURS:
                    self._forbid_wrong_colour(cell)
                if near and not self._use_last_two(rank, cell):
                    return False
            if degree(self.chains.possible[cell]) < 2:
                return False
        self.chains.pending_size = 0
        return True

    def _use_last_two(self, rank: int, cell: int) -> bool:
        """The first three deductions are the cases of this one. False at a contradiction."""
        case = ONLY_WAY if self.chains.used[cell] else CORRIDOR
        if (DEAD_END if self.chains.possible[cell] & TAIL else case) > rank:
            return True
        return self.chains.use_last_two(cell)

    def _forbid_wrong_colour(self, cell: int) -> None:
        if self.chains.undecided(cell) & TAIL:  # noqa: SIM102 (the division is slow)
            if (self._steps(self.start, cell) + self.cell_count) % 2 == 0:
                self.chains.forbid(cell, TO_TAIL)

    def _trials(self, rank: int, cell: int) -> bool:
        """Try each link of a cell both ways. Decide the first that leads to a contradiction."""
        radius = -1 if rank <= CUT_CELL else SIGHT if rank == LOOK_AHEAD else self.size
        for way in range(TO_TAIL + 1):
            if self.chains.undecided(cell) >> way & 1:
                if not self._survives(cell, way, True, radius):
                    self.chains.forbid(cell, way)
                    return True
                if not self._survives(cell, way, False, radius):
                    self.chains.use(cell, way)
                    return True
        return False

    def _survives(self, cell: int, way: int, used: bool, radius: int) -> bool:
        before, self.chains.pending_size = self.chains.trail_size, 0
        if not used:
            self.chains.forbid(cell, way)
        elif not self.chains.use(cell, way):
            return False
        survives = self._spread(EARLY_LOOP, cell, radius) and self._pockets_nest()
        self.chains.undo(before)
        return survives

    def _pockets_nest(self) -> bool:
        """Whether all is in reach, and the pockets nest round a cell where the stroke may end."""
        self.chains.possible[self.head] ^= self.behind  # what is behind needs no look
        self.pockets.begin(self.head)
        self.pockets.explore(2 * self.size)
        self.chains.possible[self.head] ^= self.behind
        if self.pockets.reached() == self.ahead and self.pockets.nest():
            for index in range(self.chains.end_count):
                end = self.chains.ends[index]
                if self.chains.possible[end] & TAIL and self.pockets.is_far(end):
                    return True
        return False

    def _follow(self) -> None:
        while self.chains.used[self.head] & WAYS & ~self.behind:
            way = lowest_bit(self.chains.used[self.head] & WAYS & ~self.behind)
            self.head, self.behind = across(self.head, way, self.stride), 1 << (way ^ 2)
            self.ahead -= 1

    def _steps(self, a: int, b: int) -> int:
        rows, cols = a // self.stride - b // self.stride, a % self.stride - b % self.stride
        return max(rows, -rows) + max(cols, -cols)
