"""What a search found."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import sqrt
from typing import TYPE_CHECKING, Any, Literal

from onestroke.board import Board, Job
from onestroke.grid import DIAGONALS, STEPS, Cell

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Status = Literal["solved", "unsolvable", "unknown"]
Kind = Literal["disconnected", "dead_ends", "colours", "bottleneck", "crowded", "exhausted"]

_ALL_STEPS = STEPS | DIAGONALS
_SHIFTS = [  # from a step's letter to a signed byte: what it adds to the row, and to the column
    bytes.maketrans("".join(_ALL_STEPS).encode(), bytes(shift % 256 for shift in shifts))
    for shifts in zip(*_ALL_STEPS.values(), strict=True)
]


@dataclass(frozen=True)
class Reason:
    """Why a board has no solution: the kind of proof, the cells to look at, and a sentence."""

    kind: Kind
    cells: tuple[Cell, ...]
    message: str

    def to_dict(self) -> dict[str, Any]:
        cells = [list(cell) for cell in self.cells]
        return {"kind": self.kind, "cells": cells, "message": self.message}


@dataclass(frozen=True, repr=False)
class Result:
    """A path, a proof that there is none (`unsolvable`), or neither (`unknown`).

    >>> import onestroke
    >>> result = onestroke.solve(Board.parse("S.\\n#."))
    >>> result.status, result.moves, result.cells
    ('solved', 'RD', [(0, 0), (0, 1), (1, 1)])
    """

    board: Board
    status: Status
    start: Cell | None = None
    _steps: str | None = None  # letters of `STEPS` and `DIAGONALS`
    reason: Reason | None = None
    message: str | None = None  # why the status is `unknown`
    notes: tuple[str, ...] = ()  # what had to be assumed, such as a maze's ends
    attempts: int | None = None  # of the random method, the winning one included
    nearest: Cell | None = None  # with no route, the reachable cell nearest the end
    _job: Job = "stroke"
    _diagonal: bool = False
    _order: str | None = None  # of a depth-first search
    _dead_ends: bytes | None = None  # its dead ends: grid indices, as an `array("i")` packs them
    _seed: int | None = None  # of the random method, to replay its attempts

    @property
    def moves(self) -> str | None:
        """The path as the letters `UDLR`. A route that may go diagonally has only `cells`."""
        return None if self._diagonal else self._steps

    @property
    def cost(self) -> float | None:
        """The path's length: 1 for a move, and √2 for a diagonal one."""
        if self._steps is None:
            return None
        slanted = sum(map(self._steps.count, DIAGONALS)) if self._diagonal else 0
        return len(self._steps) - slanted + slanted * sqrt(2) if slanted else len(self._steps)

    @cached_property
    def cells(self) -> list[Cell]:
        """Every cell of the path, in order; empty if there is none. See also `to_array`."""
        if self.start is None or self._steps is None:
            return []
        rows, cols = (
            accumulate(memoryview(self._steps.encode().translate(shifts)).cast("b"), initial=first)
            for shifts, first in zip(_SHIFTS, self.start, strict=True)
        )
        return list(zip(rows, cols, strict=True))

    @cached_property
    def dead_ends(self) -> list[Cell]:
        """The cells that a depth-first search entered and had to leave again."""
        return [self.board._grid.cell(at) for at in memoryview(self._dead_ends or b"").cast("i")]

    def to_array(self) -> NDArray[np.int32]:
        """The path as an `n × 2` array of rows and columns, with no Python object for a cell."""
        import numpy as np

        if self.start is None or self._steps is None:
            return np.empty((0, 2), np.int32)
        steps = np.empty((len(self._steps) + 1, 2), np.int32)
        steps[0] = self.start
        for axis, shifts in enumerate(_SHIFTS):
            steps[1:, axis] = np.frombuffer(self._steps.encode().translate(shifts), np.int8)
        return np.cumsum(steps, axis=0, out=steps)

    def to_dict(self) -> dict[str, Any]:
        """The JSON object that `--json` prints."""
        route = self._diagonal and self._steps is not None
        found = {
            "id": self.board.id,
            "status": self.status,
            "start": self.start and list(self.start),
            "moves": self.moves,
            "cells": [list(cell) for cell in self.cells] if route else None,
            "cost": self.cost if route else None,
            "reason": self.reason and self.reason.to_dict(),
            "message": self.message,
            "attempts": self.attempts,
            "dead_ends": [list(cell) for cell in self.dead_ends] if self._order else None,
            "nearest": self.nearest and list(self.nearest),
        }
        return {key: value for key, value in found.items() if value is not None or key == "id"}

    def __repr__(self) -> str:
        if self._steps is not None:
            return f"<Result solved: {len(self._steps)} moves from {self.start}>"
        return f"<Result {self.status}: {self.reason.message if self.reason else self.message}>"

    def _repr_svg_(self) -> str | None:
        from onestroke.draw import notebook_svg

        return notebook_svg(self)
