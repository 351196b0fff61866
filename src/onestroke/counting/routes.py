"""The self-avoiding routes of a maze, one at a time. A route may pass one end to reach another."""

from __future__ import annotations

from collections.abc import Iterator

from onestroke.base.clock import SLICE, Clock
from onestroke.base.messages import Message
from onestroke.counting._routes import Lister, Trimmer
from onestroke.model.grid import LETTERS, Grid
from onestroke.model.path import Path
from onestroke.model.puzzle import Puzzle

_ENDLESS = 1 << 62
_LISTING = Message("Listing routes")
_AS_LETTERS = bytes.maketrans(bytes(range(1, 5)), LETTERS.encode())


def trimmed(maze: Puzzle, clock: Clock) -> Puzzle:
    """The maze with every cell that lies on no route blocked.

    >>> print(trimmed(Board.parse("S.E.\\n#.##\\n...#\\n...#"), Clock()))
    S.E#
    ####
    ####
    ####
    """
    trimmer = Trimmer(*_as_arrays(maze))
    clock.run(trimmer.advance, _LISTING)
    cells = trimmer.only_kept(maze.grid.cells)
    ends = tuple(end for end in maze.ends if cells[maze.grid.index(end)])
    return Puzzle(Grid(maze.rows, maze.cols, cells), maze.start, ends)


def count_routes(maze: Puzzle, clock: Clock, work: int) -> int | None:
    """How many routes there are; None if `work` passes over the maze were too few."""
    lister = Lister(*_as_arrays(maze))
    for left in range(work * maze.free_count, 0, -SLICE):
        if lister.advance(min(left, SLICE), _ENDLESS):
            return lister.found
        clock.tick(_LISTING)
    return None


def each_route(maze: Puzzle, clock: Clock) -> Iterator[Path]:
    assert maze.start
    lister, given = Lister(*_as_arrays(trimmed(maze, clock))), 0
    while lister.depth >= 0:
        if lister.found > given:
            given += 1
            moves = bytes(lister.tried[: lister.depth]).translate(_AS_LETTERS).decode()
            yield Path(maze.start, moves)
        clock.tick(_LISTING)
        lister.advance(SLICE, given + 1)


def _as_arrays(maze: Puzzle) -> tuple[bytes, int, int, bytes, int]:
    assert maze.start
    grid = maze.grid
    ends = bytearray(len(grid.cells))
    for end in maze.ends:
        ends[grid.index(end)] = 1
    return grid.links, grid.stride, grid.index(maze.start), bytes(ends), grid.free_count
