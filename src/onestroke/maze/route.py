"""What a search of a maze comes to, and what can be worked out from a route."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.maze._tracks import Meter
from onestroke.maze.reach import nearest_cells
from onestroke.maze.width import places
from onestroke.model.grid import Cell, Grid
from onestroke.model.path import AS_LETTERS, Path, Reason
from onestroke.model.puzzle import Puzzle

if TYPE_CHECKING:
    from numpy.typing import NDArray

_AS_WAYS = bytes.maketrans(AS_LETTERS[:8], bytes(range(8)))


class Unfinished(NamedTuple):
    """What a search had when its budget ran out: a path to the cell nearest an end."""

    path: Path


class NoRoute(NamedTuple):
    reason: Reason
    nearest: Cell | None  # the reachable cell nearest an end
    onward: Path | Unfinished | None = None  # the way there, if it was found in passing


def outcome(maze: Puzzle, ways: bytes | None, clock: Clock, width: int = 1) -> Path | NoRoute:
    """Of a finished search, which found the route `ways` or that there is none."""
    assert maze.start is not None
    if ways is not None:
        return path_of(maze.start, ways)
    nearest = nearest_cells(places(maze.grid, width), [maze.start], maze.ends, clock)
    return no_route(maze.grid, maze.start, maze.ends, nearest.get(maze.start), width)


def path_of(start: Cell, ways: bytes) -> Path:
    return tuple.__new__(Path, (start, ways.translate(AS_LETTERS).decode()))  # half the time


def no_route(
    floor: Grid, start: Cell, ends: tuple[Cell, ...], nearest: Cell | None, width: int
) -> NoRoute:
    grid = places(floor, width)
    if not grid.cells[grid.index(start)]:
        why = _no_room(floor, width, start, Message("The start"))
        return NoRoute(Reason("disconnected", (start,), why), None)
    said: list[str] = []
    if not any(grid.cells[grid.index(end)] for end in ends):
        said.append(_no_room(floor, width, ends[0], Message("The end")))
    elif width > 1:
        said.append(Message("The way is barred to a {n}×{n} square.", n=width))
    if nearest:
        said.append(
            Message(
                "No route leads from {start} to the end. The nearest that one can get is {cell}.",
                start=start,
                cell=nearest,
            )
        )
    message = Message("{why} {then}", why=said[0], then=said[1]) if said[1:] else said[0]
    return NoRoute(Reason("disconnected", ends, message), nearest)


def _no_room(floor: Grid, width: int, cell: Cell, role: str) -> str:
    if not floor.cells[floor.index(cell)]:
        return Message("{role} {cell} is a wall, not a free cell.", role=role, cell=cell)
    return Message(
        "A {n}×{n} square does not fit with its top left cell on {cell}.", n=width, cell=cell
    )


def cost_of(grid: Grid, path: Path, width: int) -> float:
    """The sum of the cost of each cell entered (1 by default), times √2 on a diagonal."""
    with grid.lent(width) as floor:
        ways = path.moves.encode().translate(_AS_WAYS)
        return floor.prepared(Meter).cost(floor.index(path.start), ways)


def pulled_taut(grid: Grid, path: Path, width: int) -> list[Cell]:
    from onestroke.maze._taut import Taut

    route = index_array(grid, path)
    with grid.lent(width) as floor:
        taut = Taut(places(floor, width), route.data, width > 1)
        Clock().run(taut.advance, Message("Pulling the route taut"))
    return list(map(grid.cell, route[list(taut.corners[: taut.count])].tolist()))


def index_array(grid: Grid, path: Path) -> NDArray[Any]:
    cells = path.to_array()
    indices: NDArray[Any] = (cells[:, 0] + 1) * grid.stride + cells[:, 1] + 1
    return indices
