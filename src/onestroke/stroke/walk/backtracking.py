"""Plain backtracking: the random method's walker, who goes back one cell instead of starting over.

It tries right, down, left, up, and gives up a walk for the reasons that lose a random attempt.
Having tried every walk, it has proved that there is no stroke, which random attempts never can.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from onestroke.base.clock import Clock
from onestroke.base.errors import GaveUp
from onestroke.base.messages import Message
from onestroke.model.path import Path, Reason
from onestroke.model.puzzle import Puzzle
from onestroke.model.replay import Step
from onestroke.stroke.walk.random_walk import ENDLESS, outcome, walker_on


class Backtracking(NamedTuple):
    found: Path | Reason | GaveUp
    backtracks: int  # the moves that were taken back


def backtrack(board: Puzzle, clock: Clock, most: int | None) -> Backtracking:
    """Try every walk in turn, until one wins or `most` have been lost.

    >>> backtrack(Board.parse("S..\\n..E\\n..#"), Clock(), None)
    Backtracking(found=Path(start=(0, 0), moves='DDRUURD'), backtracks=31)
    """
    walker, most = walker_on(board, 0), most or ENDLESS

    def advance(steps: int) -> bool:
        return walker.explore(min(steps, most - walker.walks)) or walker.won or walker.walks == most

    try:
        clock.run(advance, Message("Backtracking"))
    except GaveUp as stop:
        return Backtracking(GaveUp(stop.message), walker.retreats)
    if walker.won or walker.walks == most:
        return Backtracking(outcome(board, walker), walker.retreats)
    reason = Reason("exhausted", (), Message("Every walk was tried, and none is a stroke."))
    return Backtracking(reason, walker.retreats)


def backtracking_steps(board: Puzzle, backtracks: int) -> Iterator[Step]:
    """The same search again, as far as it went."""
    walker, cell = walker_on(board, 0), board.grid.cell
    while not walker.won:
        head, depth = walker.path[walker.depth], walker.depth
        begun, retreats = walker.begun, walker.retreats
        if walker.explore(1) or walker.retreats > backtracks:
            return
        if walker.retreats > retreats:
            yield Step("leave", cell(head))
        if walker.begun > begun:
            yield Step("begin", cell(walker.path[0]))
        elif walker.depth >= depth:
            yield Step("enter", cell(walker.path[walker.depth]))
