"""Levels that hide their finish.

A level with one solution and a free end finishes in a dead end: if the last cell had a second
neighbour, the stroke could go from that neighbour to it, and draw its own tail backwards. So a
hidden end costs a second solution at least. The walk of `unique.py` goes on among levels with one
solution, until one change opens up the end and leaves only a few.
"""

from __future__ import annotations

from itertools import repeat

from onestroke.base.dice import Dice
from onestroke.generate.draft import Draft, GenerateRequest
from onestroke.generate.unique import ODDS, PATIENCE, STEP_WORK, Walk, finished_walks
from onestroke.hints.budget import Budget, OutOfWork
from onestroke.hints.deductions import RANKS, SETTLED
from onestroke.hints.grading import find_grade
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.deduce._pockets import Pockets
from onestroke.stroke.deduce.search import count_strokes

MOST_SOLUTIONS = 4

ROOM = 12
"""A pocket of fewer cells, with one way in, would show the finish as plainly as a dead end."""


def hidden_end_board(request: GenerateRequest, dice: Dice, budget: Budget) -> tuple[Puzzle, int]:
    """A level with no dead end, unless that is its start, and the count of its solutions."""
    for walk in finished_walks(repeat(request), dice, budget):
        if found := _opened_up(walk):
            return found
    raise OutOfWork(budget.message)


def _opened_up(walk: Walk) -> tuple[Puzzle, int] | None:
    request, clock, draft = walk.request, walk.budget.clock, walk.draft
    pockets = Pockets(walk.links, request.outline.stride, len(walk.links))
    room = max(2, min(ROOM, request.length // 2))
    rank = min(RANKS[request.difficulty or "expert"], SETTLED)
    for _ in range(PATIENCE):
        walk.budget.spend(STEP_WORK)
        new = walk.mutations.mutated(draft, request)
        further = 0 if new is None else request.distance(new) - request.distance(draft)
        if new is None or (further > 0 and walk.dice.below(ODDS**further)):
            continue
        if walk.yields(new, rank):
            draft = new
        elif not request.distance(new) and _room_to_finish(new, pockets, len(walk.links)) >= room:
            board = new.board(request.outline)
            count = count_strokes(board, clock, MOST_SOLUTIONS + 1) or 0
            if count <= MOST_SOLUTIONS and (
                not request.difficulty or find_grade(board, clock) == request.difficulty
            ):
                return board, count
    return None


def _room_to_finish(draft: Draft, pockets: Pockets, size: int) -> int:
    """The cells of the innermost pocket, where the stroke must end: 1 for a dead end."""
    pockets.begin(draft.path.start)
    pockets.advance(2 * size)
    return sum(map(pockets.is_far, range(size)))
