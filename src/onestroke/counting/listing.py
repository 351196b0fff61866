"""`solutions`: each distinct solution in turn, made only when it is asked for."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from itertools import count, pairwise

from onestroke.board import Board
from onestroke.clock import Clock
from onestroke.counting.routes import each_route
from onestroke.errors import BoardError
from onestroke.grid import Cell
from onestroke.messages import Message
from onestroke.result import Result
from onestroke.stroke.exact import strokes
from onestroke.stroke.reasons import quick_reason
from onestroke.stroke.solver import decide

_GAME_SIZED = 400  # free cells
_REPEATS = 3


def solutions(
    board: Board,
    *,
    routes: bool = False,
    start: Cell | None = None,
    end: Cell | None = None,
    loop: bool | None = None,
    timeout: float | None = None,
) -> Iterator[Result]:
    """Yield what `count` counts, lazily and always in the same order.

    The iterator raises `GaveUp` once `timeout` seconds have passed since this call.

    >>> sorted(result.moves for result in solutions(Board.parse("S..\\n...")))
    ['DRRUL', 'DRURD', 'RRDLL']
    """
    board, clock = board.replace(start=start, end=end, loop=loop), Clock(timeout)
    if not board.free_count:
        raise BoardError(Message("The board has no free cell."))
    if routes:
        return each_route(board, clock)
    if board.free_count > _GAME_SIZED:
        return _large_strokes(board, clock)
    return iter(()) if quick_reason(board) else strokes(board, clock)


def _large_strokes(board: Board, clock: Clock) -> Iterator[Result]:
    """Solve with one seed after another while that finds new lines, and then search for the rest.

    The search is complete, but on a large board it can be slow to find even one.
    """
    seen: set[bytes] = set()
    for seed in count():
        result = decide(board, clock, seed)
        if result.status != "solved":
            return
        if (line := _fingerprint(result)) not in seen:
            seen.add(line)
            yield result
        elif seed + 1 - len(seen) == _REPEATS:
            break
    yield from (result for result in strokes(board, clock) if _fingerprint(result) not in seen)


def _fingerprint(result: Result) -> bytes:
    """A digest of the line drawn: the midpoints of its moves, in reading order."""
    from hashlib import sha256

    places = [2 * result.board.cols * row + col for row, col in result.cells]
    places += places[:1] if result.board.loop else []
    return sha256(array("q", sorted(map(sum, pairwise(places))))).digest()
