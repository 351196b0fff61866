"""A start or an end as it is typed: a row and a column, or a point of a map in metres."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.frame import measure
from onestroke.model.grid import Cell

if TYPE_CHECKING:
    from onestroke.board import Board


class Point(NamedTuple):
    x: float
    y: float


def parsed(words: tuple[str, str], option: str) -> Cell | Point:
    """Whole numbers keep their meaning on any board; lengths need their unit.

    >>> parsed(("1", "2"), "--end"), parsed(("-1.5m", "20cm"), "--end")
    ((1, 2), Point(x=-1.5, y=0.2))
    """
    with suppress(ValueError):
        return int(words[0]), int(words[1])
    match measure(words[0]), measure(words[1]):
        case (x, "m"), (y, "m"):
            return Point(x, y)
    what = Message("two whole numbers, a row and a column; or a map's x and y, as in 1.5m 2m")
    raise BoardError(Message("{option} takes {what}.", option=option, what=what))


def without_points(marks: dict[str, Any]) -> dict[str, Any]:
    """The marks that need no board."""
    ends = tuple(end for end in marks.get("end") or () if not isinstance(end, Point))
    start = None if isinstance(marks.get("start"), Point) else marks.get("start")
    return marks | {"start": start, "end": ends or None}


def on_board(marks: dict[str, Any], board: Board, width: int) -> dict[str, Any]:
    """The marks as cells. A point gives the middle of a square that is `width` cells wide."""

    def cell(mark: Cell | Point) -> Cell:
        return _cell_at(mark, board, width) if isinstance(mark, Point) else mark

    placed = marks.copy()
    if marks.get("start"):
        placed["start"] = cell(marks["start"])
    if marks.get("end"):
        placed["end"] = tuple(map(cell, marks["end"]))
    return placed


def _cell_at(point: Point, board: Board, width: int) -> Cell:
    frame, typed = board.frame, f"{point.x:.12g}m {point.y:.12g}m"
    if frame is None or frame.unit != "m":
        raise BoardError(Message("Only a ROS map has metres. Give a row and a column."))
    if board.is_free(cell := frame.cell_at(*point, width)):
        return cell
    fault = Message("The point {point} lies in a cell that is not wholly floor.", point=typed)
    if not board.grid.holds(cell):
        fault = Message("The point {point} is off the map.", point=typed)
    raise BoardError(fault, doubts=board.doubts)
