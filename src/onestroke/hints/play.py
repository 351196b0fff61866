"""A stroke part drawn, and the smaller board that is left to solve."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate, compress, count, pairwise

from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError
from onestroke.model.grid import LETTERS, WALL_DOWN, WALL_RIGHT, Cell, Grid
from onestroke.model.path import Path
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.checker import faults
from onestroke.stroke.solver import decide

_IS_DEAD_END = bytes(links.bit_count() == 1 for links in range(256))


@dataclass(frozen=True)
class Play:
    """Legal moves on a board, as the grid indices of the cells that they visit."""

    board: Puzzle
    path: list[int]

    @classmethod
    def of(cls, board: Puzzle, start: Cell, moves: str) -> Play:
        """Raises `BoardError` at the first move that no game would let a player make."""
        grid = board.grid
        # The checker faults a short stroke at its last move, so give it one more, to blame instead.
        for fault in faults(Puzzle(grid), start, moves + "R") if moves else ():
            if fault.move <= len(moves):
                raise BoardError(fault.message)
        offsets = dict(zip(LETTERS, grid.offsets, strict=True))
        return cls(
            board, list(accumulate(map(offsets.__getitem__, moves), initial=grid.index(start)))
        )

    @property
    def head(self) -> Cell:
        return self.board.grid.cell(self.path[-1])

    def stroke(self) -> Path:
        letters = dict(zip(self.board.grid.offsets, LETTERS, strict=True))
        moves = "".join(letters[to - at] for at, to in pairwise(self.path))
        return Path(self.board.grid.cell(self.path[0]), moves)

    def up_to(self, moves: int) -> Play:
        return Play(self.board, self.path[: moves + 1])

    def then(self, way: int) -> Play:
        return Play(self.board, [*self.path, self.path[-1] + self.board.grid.offsets[way]])

    def remaining(self) -> Puzzle | None:
        """The board, never a loop, that starts at the head; None if a rule is already broken."""
        board, grid = self.board, self.board.grid
        *behind, head = self.path
        left = without(grid, behind)
        numbers = [grid.index(cell) for cell in board.checkpoints]
        marked = set(numbers)
        passed = [cell for cell in behind if cell in marked]
        ahead = numbers[len(passed) :]
        if passed != numbers[: len(passed)] or head in ahead[1:]:
            return None
        ends = [grid.index(cell) for cell in board.checkpoints[-1:] or board.ends]
        if board.loop:
            first = self.path[0]
            beside = [first + grid.offsets[way] for way in ways_in(grid.links[first])]
            ends = [cell for cell in beside if (cell in ends or not ends) and board.free_count >= 4]
        open_ends = tuple(grid.cell(cell) for cell in ends if left.cells[cell])
        if (ends or board.loop) and not open_ends:
            return None
        checkpoints = dict.fromkeys([head, *ahead]) if ahead else {}
        return Puzzle(left, grid.cell(head), open_ends, tuple(map(grid.cell, checkpoints)))

    def finish(self, clock: Clock) -> str | None:
        """Moves that complete the stroke, or None if there are none."""
        board = self.remaining()
        found = board and decide(board, clock)
        return found.moves if isinstance(found, Path) else None

    def ways_on(self) -> list[int]:
        """The ways in which a legal move leads from the head."""
        grid, head = self.board.grid, self.path[-1]
        return [
            way for way in ways_in(grid.links[head]) if head + grid.offsets[way] not in self.path
        ]


def dead_ends(board: Puzzle) -> tuple[Cell, ...]:
    """The cells with one neighbour, but for the start."""
    grid = board.grid
    cells = map(grid.cell, compress(count(), grid.links.translate(_IS_DEAD_END)))
    return tuple(cell for cell in cells if cell != board.start)


def ways_in(bits: int) -> list[int]:
    return [way for way in range(len(LETTERS)) if bits >> way & 1]


def without(grid: Grid, used: list[int]) -> Grid:
    """`grid` with these cells blocked."""
    cells = bytearray(grid.cells)
    for cell in used:
        cells[cell] = 0
        cells[cell - 1] &= ~WALL_RIGHT
        cells[cell - grid.stride] &= ~WALL_DOWN
    return Grid(grid.rows, grid.cols, bytes(cells))
