"""A few guesses first, which settle a game's level; then the engines."""

from __future__ import annotations

from onestroke.base.clock import Clock
from onestroke.model.path import Path, Reason
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.deduce.search import GAME_SIZE, SEARCHING, quick_stroke


def decide(
    board: Puzzle, clock: Clock, seed: int = 0, work: int | None = None, threads: int | None = None
) -> Path | Reason:
    """A stroke or a reason; `GaveUp` if the clock, or the engines' `work`, runs out first."""
    clock.tick(SEARCHING)
    if board.grid.free_count <= GAME_SIZE and (path := quick_stroke(board)):
        return path
    from onestroke.stroke.engines import decide_by_engines  # game levels never need them

    return decide_by_engines(board, clock, seed, work, threads)


def is_solvable(board: Puzzle, clock: Clock) -> bool:
    return isinstance(decide(board, clock), Path)
