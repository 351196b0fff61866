"""Where a maze starts and ends, when its marks do not say."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from onestroke.board import Board
from onestroke.errors import BoardError
from onestroke.grid import Cell, Grid
from onestroke.messages import Message


def with_ends(
    board: Board, start: Cell | None = None, end: Cell | Iterable[Cell] | None = None
) -> tuple[Board, tuple[str, ...]]:
    """The board as a maze with a start and an end, and a note of whatever had to be assumed.

    >>> maze, notes = with_ends(Board.parse("#.##\\n#..#\\n##.#"))
    >>> maze.start, maze.ends
    ((0, 1), ((2, 2),))
    """
    notes: tuple[str, ...] = ()
    if board.checkpoints or board.loop:
        board = replace(board, checkpoints=(), loop=False)
        notes = (Message("Checkpoints and loops are rules of one stroke; a route ignores them."),)
    board = board.replace(start=start, end=end)
    if board.start and board.ends:
        return board, notes
    if not board.free_count:
        raise BoardError(Message("The board has no free cell."))
    start, end, note = _missing_end(board) if board.start or board.ends else _both_ends(board)
    return board.replace(start=start, end=end), (*notes, note)


def indices(maze: Board) -> tuple[int, list[int]]:
    """The start and the ends of a board that has been through `with_ends`, as kernels take them."""
    assert maze.start is not None
    return maze._grid.index(maze.start), [maze._grid.index(end) for end in maze.ends]


def _both_ends(board: Board) -> tuple[Cell, Cell, str]:
    grid = board._grid
    gaps = _gaps(grid)
    if gaps and len(gaps) == 2:
        start, end = grid.cell(min(gaps[0])), grid.cell(max(gaps[1]))
        where = Message("between the two gaps in the border")
    elif gaps == [] and (inside := _first_and_last_inside(grid)):
        start, end = inside
        where = Message("from the top left free cell to the bottom right")
    else:
        start, end = (0, 0), (board.rows - 1, board.cols - 1)
        where = Message("from corner to corner")
        if not (board.is_free(start) and board.is_free(end)):
            raise BoardError(
                Message(
                    "The maze has no marks, and neither two gaps in its border nor free corners "
                    "to run between. Mark S and E, or give --start and --end."
                )
            )
    note = Message(
        "No start or end is marked, so the route runs {where}: {start} to {end}.",
        where=where,
        start=start,
        end=end,
    )
    return start, end, note


def _missing_end(board: Board) -> tuple[Cell | None, Cell | None, str]:
    """One end is marked. The other is the only other gap or, with no gaps, its usual corner."""
    grid = board._grid
    marks = {grid.index(cell) for cell in ([board.start] if board.start else board.ends)}
    gaps = _gaps(grid)
    others = [gap for gap in gaps or [] if marks.isdisjoint(gap)]
    cell = None
    if len(others) == 1:
        cell = grid.cell(max(others[0]) if board.start else min(others[0]))
    elif gaps == [] and (inside := _first_and_last_inside(grid)):
        cell = inside[1] if board.start else inside[0]
    if cell is None or grid.index(cell) in marks:
        raise BoardError(
            Message("The maze has no end. Mark it E, or give --end ROW COL.")
            if board.start
            else Message("The maze has no start. Mark it S, or give --start ROW COL.")
        )
    if board.start:
        return None, cell, Message("No end is marked, so the route runs to {cell}.", cell=cell)
    return cell, None, Message("No start is marked, so the route runs from {cell}.", cell=cell)


def _gaps(grid: Grid) -> list[list[int]] | None:
    """Each run of free cells round the edge, in reading order; None unless most of it is wall."""
    if min(grid.rows, grid.cols) < 3:
        return None
    bottom, right = grid.rows - 1, grid.cols - 1
    corners = [grid.index(cell) for cell in ((0, 0), (0, right), (bottom, right), (bottom, 0))]
    sides = zip(corners, corners[1:] + corners[:1], grid.offsets, strict=True)
    edge = [at for side in sides for at in range(*side)]
    runs = [list(run) for free, run in groupby(edge, lambda at: grid.cells[at] != 0) if free]
    if 2 * sum(map(len, runs)) > len(edge):
        return None
    if len(runs) > 1 and grid.cells[edge[0]] and grid.cells[edge[-1]]:
        runs[0] += runs.pop()
    if all([corner] in runs for corner in corners):  # a border drawn with rounded corners
        runs = [run for run in runs if run[0] not in corners]
    return sorted(runs, key=min)


def _first_and_last_inside(grid: Grid) -> tuple[Cell, Cell] | None:
    """The first and the last free cell, in reading order, within a border that has no gaps."""
    first, last = grid.index((1, 0)), grid.index((grid.rows - 1, 0))
    inside = grid.cells[first:last]
    if not inside.strip(b"\0"):
        return None
    return (
        grid.cell(last - len(inside.lstrip(b"\0"))),
        grid.cell(first + len(inside.rstrip(b"\0")) - 1),
    )
