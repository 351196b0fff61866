"""The exact search, for game-sized boards, checkpoints, listing and uniqueness.

It decides one link at a time, both ways, and guesses at the cell that has been in the most
contradictions. The links that are left must keep the board in one piece.
"""

from __future__ import annotations

from collections.abc import Iterator

from onestroke.base.clock import SLICE, Clock
from onestroke.base.messages import Message
from onestroke.model.path import Path
from onestroke.model.puzzle import Puzzle
from onestroke.stroke import _masks
from onestroke.stroke.cases import HEAD, TAIL, Case, cases, solution
from onestroke.stroke.deduce._chains import Chains
from onestroke.stroke.deduce._search import ExactSearch
from onestroke.stroke.turns import Engine

SEARCHING = Message("Searching")
GAME_SIZE = 150  # free cells, up to which this search is tried before all else
_NO_LIMIT = 1 << 62
_WITHOUT_HEAD = bytes(mask & ~HEAD for mask in range(256))


def searches(case: Case) -> Iterator[ExactSearch]:
    """One search for each head. Between them they meet each line once."""
    masks, head = case.masks.translate(_WITHOUT_HEAD), 0
    while (head := _masks.find(case.masks, HEAD, head + 1)) >= 0:
        masks[head] = masks[head] & ~TAIL | HEAD
        yield ExactSearch(Chains(masks, case.stride, case.size, case.checkpoints))
        masks[head] &= ~HEAD


def quick_stroke(board: Puzzle) -> Path | None:
    """A solution, if a few guesses find one."""
    if board.free_count == 1:
        return next(iter(_single_cell(board)), None)
    guesses = 2 * board.free_count
    for case in cases(board):
        for attempt in searches(case):
            attempt.advance(guesses, 1)
            if attempt.found:
                return solution(board, attempt.chains.used)
            if (guesses := guesses - attempt.branchings - 1) <= 0:
                return None
    return None


def search(case: Case, clock: Clock) -> Engine:
    guesses = 20_000 // case.size + 1
    for attempt in searches(case):
        while not attempt.advance(guesses, 1):
            if attempt.found:
                return bytearray(attempt.chains.used)
            clock.tick(SEARCHING)
            yield 2 * guesses * case.size
        clock.tick(SEARCHING)
        yield 2 * case.size
    return None


def strokes(board: Puzzle, clock: Clock) -> Iterator[Path]:
    """Every solution, lazily. Those that draw the same line come once."""
    if board.free_count <= 1:
        yield from _single_cell(board)
        return
    for case in cases(board):
        for attempt in searches(case):
            clock.tick(SEARCHING)
            given = 0
            while not attempt.advance(SLICE // case.size + 1, given + 1):
                if attempt.found > given:
                    given += 1
                    yield solution(board, attempt.chains.used)
                clock.tick(SEARCHING)


def count_strokes(
    board: Puzzle, clock: Clock, limit: int | None = None, work: int | None = None
) -> int | None:
    """How many solutions there are, up to `limit`; None if `work` guesses did not settle it."""
    wanted = _NO_LIMIT if limit is None else limit
    work = _NO_LIMIT if work is None else work
    if board.free_count <= 1:
        return min(len(_single_cell(board)), wanted)
    found = 0
    for case in cases(board):
        for attempt in searches(case):
            if work < 0:
                return None
            at_once = SLICE // case.size + 1
            while not attempt.advance(min(at_once, work + 1 - attempt.branchings), wanted - found):
                if found + attempt.found >= wanted:
                    return wanted
                if attempt.branchings > work:
                    return None
                clock.tick(SEARCHING)
            found += attempt.found
            work -= attempt.branchings + 1
            clock.tick(SEARCHING)
    return found


def _single_cell(board: Puzzle) -> list[Path]:
    if board.loop or not board.free_count:
        return []
    return [Path(board.grid.cell(_masks.find(board.grid.cells, 1, 0)), "")]
