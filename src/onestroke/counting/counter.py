"""`count`: a sweep, for boards that are narrow, in turns with a search, for those that are tight."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from onestroke.board import Board
from onestroke.clock import Clock
from onestroke.counting.memory import Memory, OutOfRoom
from onestroke.counting.routes import BYTES_A_CELL, count_routes, trimmed
from onestroke.counting.sweep import Sweep
from onestroke.errors import BoardError
from onestroke.grid import Cell
from onestroke.maze import with_ends
from onestroke.messages import Message
from onestroke.stroke.exact import count_strokes
from onestroke.stroke.reasons import quick_reason

Search = Callable[[int, int], int | None]
"""Counts one by one, up to a limit. None if the work allowed, in passes over the board, ran out."""

MAX_SEARCHED = 1_000_000
"""The most solutions that are counted one by one on a board that cannot be swept."""

_SEARCH_PER_SLICE = 20_000  # cells that the search may visit for each slice of the sweep
_LAST_SEARCH = 2_000_000_000  # and once the sweep has failed


def count(
    board: Board,
    *,
    routes: bool = False,
    start: Cell | None = None,
    end: Cell | None = None,
    loop: bool | None = None,
    timeout: float | None = None,
    memory: int | None = None,
) -> int:
    """How many solutions there are. Those that draw the same line count once.

    With `routes`, count the self-avoiding routes of any length from the start to an end.
    Raises `GaveUp` after `timeout` seconds, or rather than take more than `memory` bytes
    (by default, half of what the system can spare).

    >>> count(Board.parse("#S##\\n....\\n....\\n#..."))
    4
    >>> count(Board.parse("S..\\n...\\n..E"), routes=True)
    12
    """
    board = board.replace(start=start, end=end, loop=loop)
    clock, allowance = Clock(timeout), Memory(memory)
    if not board.free_count:
        raise BoardError(Message("The board has no free cell."))
    if routes:
        maze, _ = with_ends(board)
        allowance.require(BYTES_A_CELL * len(maze._grid.cells))
        maze = trimmed(maze, clock)
        sweep = Sweep(maze, clock, allowance, cover=False)
        return _in_turns(sweep, partial(count_routes, maze, clock))
    if quick_reason(board):
        return 0
    if len(board.checkpoints) > (0 if board.loop else 3):  # with fewer, any order is the right one
        return count_strokes(board, clock) or 0
    sweep = Sweep(board, clock, allowance, cover=True)
    return _in_turns(sweep, partial(count_strokes, board, clock))


def _in_turns(sweep: Sweep, search: Search) -> int:
    """Sweep, giving the search a try on a small share of the work each time that it has doubled."""
    cells = sweep.board.free_count
    try:
        for done, _ in enumerate(sweep.slices(), 1):
            if done.bit_count() == 1:
                found = search(MAX_SEARCHED + 1, done * _SEARCH_PER_SLICE // cells)
                if found is not None and found <= MAX_SEARCHED:
                    return found
        return sweep.total
    except OutOfRoom as failure:
        lack = failure.with_traceback(None)  # its frames hold the tables
    found = search(MAX_SEARCHED + 1, _LAST_SEARCH // cells)
    if found is None or found > MAX_SEARCHED:
        raise lack
    return found


def digits(number: int) -> str:
    """`str(number)`, which Python refuses past 4,300 digits. A long, thin board has more.

    >>> len(digits(10**5000))
    5001
    """
    from decimal import Decimal

    return str(Decimal(number))
