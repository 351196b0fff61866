"""Number a layout whose cells, walls and number positions are all fixed.

Any stroke from one position to another gives an order. The search moves the stroke's tips from
position to position, and prefers the orders that leave the deductions less to draw.
"""

from __future__ import annotations

from itertools import pairwise

from onestroke.base.dice import Dice
from onestroke.generate.draft import Draft, GenerateRequest, SavedPath
from onestroke.generate.planting import one_random_path
from onestroke.generate.unique import QUICK_GUESSES, STEP_WORK, TRIAL_WORK
from onestroke.hints._deducer import Deducer
from onestroke.hints.budget import Budget
from onestroke.hints.deductions import GRADES, RANKS, SETTLED, undrawn_links
from onestroke.stroke.deduce.search import count_strokes

WARMTH = 3
"""An order that leaves `n` more links to draw is kept `WARMTH` times in `WARMTH + n * n`."""

BITES = 400
"""Tries to bring the tips onto positions. A layout that needs more may allow no such stroke."""

STALE = 60
"""Moves in a row that give no new order, after which the layout has shown all that it has."""


def numbered(
    request: GenerateRequest, moves: int, giveaways: int, dice: Dice, budget: Budget
) -> Draft | None:
    """A draft with its numbers on the pinned cells, and one solution; None if `moves` gave none.

    At most `giveaways` of the numbers may lie right beside the next.
    """
    outline, pinned = request.outline, request.pinned
    budget.spend(STEP_WORK * len(outline.cells))
    path = one_random_path(outline, request.length, dice, budget.clock)
    marks = bytes(cell in pinned for cell in range(len(outline.cells)))
    if path.length < request.length or not path.rove(marks, BITES):
        return None
    judge, scores = _Judge(request, giveaways, budget), dict[tuple[int, ...], int]()
    kept, here, stale = path.saved(), len(marks), 0
    for _ in range(moves):
        order = tuple(filter(pinned.__contains__, path.path()))
        stale += 1
        if order not in scores:
            draft = Draft(SavedPath(*path.saved()), (), order)
            scores[order], stale = judge.shortfall(draft), 0
            if not scores[order]:
                return draft
        loss = scores[order] - here
        if loss <= 0 or dice.below(WARMTH + loss * loss) < WARMTH:
            kept, here = path.saved(), scores[order]
        path.restore(*kept)
        if stale == STALE or not path.rove(marks, BITES):
            break
    return None


class _Judge:
    def __init__(self, request: GenerateRequest, giveaways: int, budget: Budget) -> None:
        self.outline, self.giveaways, self.budget = request.outline, giveaways, budget
        self.deducer = Deducer(len(self.outline.cells), self.outline.stride)
        self.rank = RANKS[request.difficulty or "expert"]
        easier = GRADES[: GRADES.index(request.difficulty or "easy")]
        self.rank_below = RANKS[easier[-1]] if easier else None

    def shortfall(self, draft: Draft) -> int:
        """0 for a draft of the grade asked for; else what the cheap deductions leave, and 1."""
        budget = self.budget
        budget.spend(STEP_WORK + 2 * self.deducer.size)
        left = self._undrawn(draft, min(self.rank, SETTLED))
        steps = (abs(a - b) in (1, self.outline.stride) for a, b in pairwise(draft.numbers))
        if (giveaways := sum(steps) - self.giveaways) > 0:
            return left + 1 + giveaways
        if left:
            # The count only saves time: trials would not finish a board with two solutions either.
            board = draft.board(self.outline)
            if self.rank <= SETTLED or count_strokes(board, budget.clock, 2, QUICK_GUESSES) == 2:
                return left + 1
            budget.spend(TRIAL_WORK * self.deducer.size)
            if self._undrawn(draft, self.rank):
                return left + 1
        return int(self.rank_below is not None and not self._undrawn(draft, self.rank_below))

    def _undrawn(self, draft: Draft, rank: int) -> int:
        self.deducer.load(self.outline.links, draft.path.start, draft.numbers[-1:], draft.numbers)
        return undrawn_links(self.deducer, rank, self.budget.unmetered())
