"""The exact search, for game-sized boards, checkpoints, listing and uniqueness."""

from __future__ import annotations

from collections.abc import Iterator

from onestroke.board import Board
from onestroke.clock import SLICE, Clock
from onestroke.messages import Message
from onestroke.result import Result
from onestroke.stroke import _masks
from onestroke.stroke._chains import Chains
from onestroke.stroke._search import Search
from onestroke.stroke.cases import HEAD, TAIL, Case, cases, solution

SEARCHING = Message("Searching")
_NO_LIMIT = 1 << 62


def searches(case: Case) -> Iterator[Search]:
    """One search for each head. Between them they meet each line once."""
    masks, head = bytearray(case.masks), 0
    while (head := _masks.find(masks, HEAD, head + 1)) >= 0:
        yield Search(Chains(masks, case.stride, case.size, head, case.checkpoints))
        masks[head] &= ~TAIL


def strokes(board: Board, clock: Clock) -> Iterator[Result]:
    """Every solution, lazily. Those that draw the same line come once."""
    if board.free_count <= 1:
        yield from _single_cell(board)
        return
    for case in cases(board):
        for search in searches(case):
            clock.tick(SEARCHING)
            given = 0
            while not search.advance(SLICE // case.size + 1, given + 1):
                if search.found > given:
                    given += 1
                    yield solution(board, search.chains.used)
                clock.tick(SEARCHING)


def count_strokes(
    board: Board, clock: Clock, limit: int | None = None, work: int | None = None
) -> int | None:
    """How many solutions there are, up to `limit`; None if `work` guesses did not settle it."""
    wanted = _NO_LIMIT if limit is None else limit
    work = _NO_LIMIT if work is None else work
    if board.free_count <= 1:
        return min(len(_single_cell(board)), wanted)
    found = 0
    for case in cases(board):
        for search in searches(case):
            at_once = SLICE // case.size + 1
            while not search.advance(min(at_once, work + 1 - search.branchings), wanted - found):
                if found + search.found >= wanted:
                    return wanted
                if search.branchings > work:
                    return None
                clock.tick(SEARCHING)
            found += search.found
            work -= search.branchings
            clock.tick(SEARCHING)
    return found


def _single_cell(board: Board) -> list[Result]:
    if board.loop or not board.free_count:
        return []
    return [Result(board, "solved", board._grid.cell(_masks.find(board._grid.cells, 1, 0)), "")]
