"""A `Pathfinder`'s usual change and its usual query: one cell, and a route from one to another.

They take microseconds, less than NumPy, `ask` or a dataclass's `__init__` would. So they are
compiled, and do without those. Anything unusual, faults included, is left to the caller.
"""

from __future__ import annotations

from math import inf
from operator import index
from threading import Lock
from typing import Any

import numpy as np

from onestroke.answers.routes import Route
from onestroke.board import Board
from onestroke.maze.changing import History, Snapshot
from onestroke.model._cells import cells_along
from onestroke.model.costs import DEAREST
from onestroke.model.path import SHIFTS, Path

FEW_MOVES = 32

_NUMBERS, _SEQUENCES = (float, int, np.integer), (tuple, list, np.ndarray)
_new, _new_tuple, _set = object.__new__, tuple.__new__, object.__setattr__


class Usual:
    """`history` is the latest, and whoever writes to it holds `writing`."""

    def __init__(self, history: History, board: dict[str, Any], route: dict[str, Any]) -> None:
        self.history, self.writing = history, Lock()
        self.rows, self.cols, _ = history.shape
        self.board_fields, self.route_fields = board, route

    def change(self, cell: Any, cost: Any) -> bool:
        """Say whether it was made."""
        at = self._index(cell) if type(cell) is tuple else 0
        if not at or not isinstance(cost, _NUMBERS) or cost is True:
            return False
        if not (0 < cost <= DEAREST or cost == inf):
            return False
        with self.writing:
            history = self.history
            count = history.count
            if count == history.room:
                return False
            history.ats[count], history.costs[count] = at, float(cost)
            history.count = count + 1
        return True

    def route(self, start: Any, end: Any) -> Route | Board | None:
        """The route or, if there is none, the maze, whose marks may lie on walls."""
        first, last = self._index(start), self._index(end)
        if not (first and last):
            return None
        history = self.history
        count = history.count
        moves = history.moves(count, first, last)
        start, fields = self._cell(first), self.board_fields.copy()
        fields["grid"], fields["start"] = Snapshot(history, count), start
        fields["ends"] = (self._cell(last),)
        board = _new(Board)
        _set(board, "__dict__", fields)
        if moves is None:
            return board
        route, fields = _new(Route), self.route_fields.copy()
        fields["board"], fields["path"] = board, _new_tuple(Path, (start, moves))
        if len(moves) <= FEW_MOVES:  # a game will want them, and asking takes longer than making
            fields["cells"] = cells_along(start[0], start[1], moves.encode(), SHIFTS[0], SHIFTS[1])
        _set(route, "__dict__", fields)
        return route

    def _index(self, cell: Any) -> int:
        """0 for anything but a cell of the map."""
        if not isinstance(cell, _SEQUENCES):  # an iterator of ends may be read only once
            return 0
        try:
            down, across = cell
            row, col = index(down), index(across)
        except (TypeError, ValueError, OverflowError):
            return 0
        if 0 <= row < self.rows and 0 <= col < self.cols:
            return (row + 1) * (self.cols + 2) + col + 1
        return 0

    def _cell(self, at: int) -> tuple[int, int]:
        return at // (self.cols + 2) - 1, at % (self.cols + 2) - 1
