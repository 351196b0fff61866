"""A path as points in its map's frame."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from onestroke.answers.answer import Record
from onestroke.board import Board
from onestroke.model.grid import Cell

COLUMNS = ("x", "y", "row", "col", "id")


def rows(board: Board, cells: Iterable[Cell], width: int = 1) -> Iterator[Record]:
    """`x` and `y` are metres on a ROS map, pixels on a plan, and else the column and the row."""
    frame = board.frame
    for row, col in cells:
        x, y = frame.centre((row, col), width) if frame else (col, row)
        yield {"x": x, "y": y, "row": row, "col": col, "id": board.id}
