"""The one rule for where a maze starts and ends, when its marks do not say.

`ask` applies it to every maze. A reader calls `through_gaps` for the gaps that only it can see:
those in a border of thin walls, or in a picture.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, groupby, product
from math import dist
from typing import NamedTuple, TypeVar

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.grid import Cell, Grid
from onestroke.model.puzzle import Ends, Puzzle
from onestroke.model.reading import Doubt, ReadOptions

MOST_GAPS = 8  # a border with more is no border
IGNORED_RULES = Message("Checkpoints and loops are rules of one stroke; a route ignores them.")

Gap = Sequence[Cell]
P = TypeVar("P", bound=Puzzle)


class Guess(NamedTuple):
    start: Cell
    end: Cell
    doubt: Doubt | None = None  # where another choice was as likely


def with_ends(
    board: P, start: Cell | None = None, end: Ends = None
) -> tuple[P, tuple[str, ...], Doubt | None]:
    """The board as a maze with a start and an end, what had to be assumed, and any doubt of it.

    >>> maze, notes, doubt = with_ends(Board.parse("#.##\\n#..#\\n##.#"))
    >>> maze.start, maze.ends
    ((0, 1), ((2, 2),))
    """
    notes: tuple[str, ...] = ()
    if board.checkpoints or board.loop:
        board = replace(board, checkpoints=(), loop=False)
        notes = (IGNORED_RULES,)
    board = board.replace(start=start, end=end)
    if board.start and board.ends:
        return board, notes, None
    guess, note = _missing_end(board) if board.start or board.ends else _both_ends(board)
    return (
        board.replace(start=guess.start, end=board.ends or guess.end),
        (*notes, note),
        guess.doubt,
    )


def through_gaps(
    gaps: Sequence[Gap], start: Cell | None, ends: Sequence[Cell], centre: Callable[[], Cell]
) -> Guess | None:
    """The missing start or end is the farthest gap or, with none left, the centre.

    >>> through_gaps([[(0, 1)], [(4, 2), (4, 3)]], None, (), lambda: (2, 2))
    Guess(start=(0, 1), end=(4, 3), doubt=None)
    """
    if not 0 < len(gaps) <= MOST_GAPS:
        return None
    marks: Gap = [start] if start else ends[:1]
    others = [gap for gap in gaps if {start, *ends}.isdisjoint(gap)]
    pairs = list(product([marks], others) if marks else combinations(others, 2))
    pairs.sort(key=lambda pair: dist(pair[0][0], pair[1][0]), reverse=True)
    doubt = Message(
        "The border has {n} gaps. The farthest was taken, but may be wrong.", n=len(gaps)
    )
    if not pairs:
        doubt = Message("The border has no other gap, so the centre was taken for an end.")
    ranked = pairs or [(marks or gaps[0], [centre()])]
    best, *rest = ((min(b), max(a)) if marks and not start else (min(a), max(b)) for a, b in ranked)
    if best[0] == best[1] and not pairs:
        return None
    options = ReadOptions(start=rest[0][0], ends=(rest[0][1],)) if rest else ReadOptions()
    return Guess(*best, None if len(pairs) == 1 else Doubt(doubt, options))


def _both_ends(board: Puzzle) -> tuple[Guess, str]:
    gaps, corners = _gaps(board.grid), Guess((0, 0), (board.rows - 1, board.cols - 1))
    open_corners = board.is_free(corners.start) and board.is_free(corners.end)
    guess: Guess | None = None
    if gaps == []:
        guess, where = _inside(board), Message("from the top left free cell to the bottom right")
    elif gaps and (len(gaps) == 2 or not open_corners):
        guess = through_gaps(gaps, None, (), lambda: centre(board))
        where = Message("from a gap in the border")
        where = Message("between the two gaps in the border") if len(gaps) == 2 else where
    if guess is None and open_corners:
        guess, where = corners, Message("from corner to corner")
    if guess is None:
        raise BoardError(
            Message(
                "The maze has no marks, and neither gaps in its border nor free corners to "
                "run between."
            ).with_tip(Message("Mark S and E, or give --start and --end."))
        )
    return guess, Message(
        "No start or end is marked, so the route runs {where}: {start} to {end}.",
        where=where,
        start=guess.start,
        end=guess.end,
    )


def _missing_end(board: Puzzle) -> tuple[Guess, str]:
    """One end is marked. The other is a gap or, with no gaps, its usual corner."""
    gaps = _gaps(board.grid)
    guess = through_gaps(gaps or (), board.start, board.ends, lambda: centre(board))
    guess = _inside(board) if gaps == [] else guess
    if board.start:
        if guess is None or guess.end == board.start:
            raise BoardError(
                Message("The maze has no end.").with_tip(
                    Message("Mark it E, or give --end ROW COL.")
                )
            )
        note = Message("No end is marked, so the route runs to {cell}.", cell=guess.end)
        return guess._replace(start=board.start), note
    if guess is None or guess.start in board.ends:
        raise BoardError(
            Message("The maze has no start.").with_tip(
                Message("Mark it S, or give --start ROW COL.")
            )
        )
    return guess, Message("No start is marked, so the route runs from {cell}.", cell=guess.start)


def _gaps(grid: Grid) -> list[Gap] | None:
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
    return [list(map(grid.cell, run)) for run in sorted(runs, key=min)]


def _inside(board: Puzzle) -> Guess | None:
    """The first and the last free cell, in reading order, within a border that has no gaps."""
    grid = board.grid
    first, last = grid.index((1, 0)), grid.index((grid.rows - 1, 0))
    inside = grid.cells[first:last]
    if not inside.strip(b"\0"):
        return None
    return Guess(
        grid.cell(last - len(inside.lstrip(b"\0"))),
        grid.cell(first + len(inside.rstrip(b"\0")) - 1),
    )


def centre(board: Puzzle) -> Cell:
    """The free cell nearest the middle. In each row, that is the first to either side of it."""
    middle = (board.rows - 1) / 2, (board.cols - 1) / 2
    half, cells = board.cols // 2, []
    for row in range(board.rows):
        line = board.grid.row(row)
        left, right = (
            len(line[:half].rstrip(b"\0")) - 1,
            board.cols - len(line[half:].lstrip(b"\0")),
        )
        cells += [(row, left), (row, right)]
    return min(filter(board.is_free, cells), key=lambda cell: dist(cell, middle))
