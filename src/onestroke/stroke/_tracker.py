"""Follow moves over a board for the checker. It shares nothing with the solvers."""

from __future__ import annotations

import cython


class Tracker:
    """Walks until something needs a second look. `state` is 0 for a cell that is not new."""

    def __init__(self, cells: bytes, stride: int, start: int, moves: bytes) -> None:
        self.cells, self.stride, self.moves = cells, stride, moves
        self.state = bytearray(cells)
        self.at = start
        self.state[start] = self.made = 0
        self.walled = self.fresh = 0

    def watch(self, at: int) -> None:
        """Stop on entering this cell too."""
        self.state[at] = 0

    def advance(self) -> bool:
        """Go on until a move crosses a wall or enters no new cell. False after the last."""
        with cython.nogil:
            while self.made < len(self.moves):
                move = self.moves[self.made]
                upright = (move == 85) | (move == 68)  # U, D
                back = (move == 85) | (move == 76)  # U, L
                before = self.at
                self.at += (self.stride if upright else 1) * (1 - 2 * back)
                self.made += 1
                self.walled = self.cells[min(before, self.at)] >> (1 + upright) & 1
                self.fresh = self.state[self.at]
                self.state[self.at] = 0
                if self.walled or not self.fresh:
                    return True
        return False
