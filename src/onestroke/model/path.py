"""What a search comes to: a path, or the reason why there is none."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, permutations
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from onestroke.model._cells import cells_along
from onestroke.model.grid import DIAGONALS, LETTERS, STEPS, Cell, Grid

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Status = Literal["solved", "unsolvable", "unknown"]
ReasonKind = Literal[
    "disconnected", "dead_ends", "colours", "bottleneck", "crossing", "crowded", "exhausted"
]

AS_LETTERS = bytes.maketrans(bytes(range(8)), "".join([*LETTERS, *DIAGONALS]).encode())
"""From a kernel's ways to the letters of `Path.moves`."""

_ALL_STEPS = STEPS | DIAGONALS
SHIFTS = [  # from a move's letter to 1 more than what it adds to the row, and to the column
    bytes.maketrans("".join(_ALL_STEPS).encode(), bytes(shift + 1 for shift in shifts))
    for shifts in zip(*_ALL_STEPS.values(), strict=True)
]


class Path(NamedTuple):
    """A first cell, and a letter of `STEPS` or `DIAGONALS` for each move.

    >>> path = Path((0, 0), "RRD")
    >>> path.cells, path.end, list(path.corners())
    ([(0, 0), (0, 1), (0, 2), (1, 2)], (1, 2), [(0, 0), (0, 2), (1, 2)])
    """

    start: Cell
    moves: str

    @property
    def cells(self) -> list[Cell]:
        (row, col), moves = self
        return cells_along(row, col, moves.encode(), SHIFTS[0], SHIFTS[1])

    @property
    def end(self) -> Cell:
        row, col = self.start
        for letter, (down, right) in _ALL_STEPS.items():
            row, col = row + down * (made := self.moves.count(letter)), col + right * made
        return row, col

    @property
    def turns(self) -> int:
        """How many moves differ from the one before."""
        letters = [letter for letter in _ALL_STEPS if letter in self.moves]
        return sum(self.moves.count(one + other) for one, other in permutations(letters, 2))

    def to_array(self) -> "NDArray[np.int32]":
        """The cells as an `n × 2` array, with no Python object for each."""
        import numpy as np

        steps = np.empty((len(self.moves) + 1, 2), np.int32)
        steps[0] = self.start
        for axis, shifts in enumerate(SHIFTS):
            steps[1:, axis] = np.frombuffer(self.moves.encode().translate(shifts), np.int8) - 1
        return np.cumsum(steps, axis=0, out=steps)

    def indices(self, grid: Grid) -> Iterator[int]:
        offsets = dict(zip(_ALL_STEPS, grid.eight_offsets, strict=True))
        return accumulate(map(offsets.__getitem__, self.moves), initial=grid.index(self.start))

    def corners(self) -> Iterator[Cell]:
        """The first cell, each cell where the path turns, and the last."""
        yield (cell := self.start)
        for _, run in groupby(self.moves):
            yield (cell := Path(cell, "".join(run)).end)

    def closed(self) -> "Path":
        """With one more move, from its end to its start, if those are neighbours."""
        (row, col), (top, left) = self.end, self.start
        home = [letter for letter, step in STEPS.items() if step == (top - row, left - col)]
        return Path(self.start, self.moves + "".join(home))


@dataclass(frozen=True)
class Reason:
    """Why a board has no solution: the kind of proof, the cells to look at, and a sentence."""

    kind: ReasonKind
    cells: tuple[Cell, ...]
    message: str

    def to_dict(self) -> dict[str, Any]:
        cells = [list(cell) for cell in self.cells]
        return {"kind": self.kind, "cells": cells, "message": self.message}
