"""Counting: a sweep, for narrow boards, in turns with a search, for tight ones."""

from __future__ import annotations

from collections.abc import Callable

from onestroke.base.clock import Clock
from onestroke.counting.memory import Memory, OutOfRoom
from onestroke.counting.routes import count_routes, trimmed
from onestroke.counting.sweep import Sweep
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.deduce.search import count_strokes
from onestroke.stroke.reasons import quick_reason

Search = Callable[[int], int | None]
"""Counts one by one. None if the work allowed, in passes over the board, ran out."""

_SEARCH_PER_SLICE = 20_000  # cells that the search may visit for each slice of the sweep
_LAST_SEARCH = 400_000_000  # and once the sweep has failed: a few seconds
_GUESS_COST = 5  # one guess at a stroke takes as long as several plain passes
_ROUTE_BYTES, _STROKE_BYTES = 32, 128  # for each cell, beside the tables of the sweep


def count_solutions(
    board: Puzzle, clock: Clock, *, routes: bool = False, memory: int | None = None
) -> int:
    allowance = Memory(memory)
    allowance.require((_ROUTE_BYTES if routes else _STROKE_BYTES) * len(board.grid.cells))
    if routes:
        maze = trimmed(board, clock)
        sweep = Sweep(maze, clock, allowance, cover=False)
        return _in_turns(sweep, lambda work: count_routes(maze, clock, work))
    if quick_reason(board):
        return 0
    if len(board.checkpoints) > (0 if board.loop else 3):  # with fewer, any order is the right one
        return count_strokes(board, clock) or 0
    sweep = Sweep(board, clock, allowance, cover=True)
    return _in_turns(sweep, lambda work: count_strokes(board, clock, work=work // _GUESS_COST))


def _in_turns(sweep: Sweep, search: Search) -> int:
    """Sweep, giving the search a try on a small share of the work each time that it has doubled."""
    cells = sweep.board.free_count
    try:
        for done, _ in enumerate(sweep.slices(), 1):
            work = done * _SEARCH_PER_SLICE // cells
            if done.bit_count() == 1 and work >= _GUESS_COST:
                found = search(work)
                if found is not None:
                    return found
        return sweep.total
    except OutOfRoom as failure:
        lack = failure.with_traceback(None)  # its frames hold the tables
    found = search(_LAST_SEARCH // cells)
    if found is None:
        raise lack
    return found


def digits(number: int) -> str:
    """`str(number)`, which Python refuses past 4,300 digits. A long, thin board has more.

    >>> len(digits(10**5000))
    5001
    """
    from decimal import Decimal

    return str(Decimal(number))
