"""Boards with exactly one solution, by a random walk that never leaves such boards.

The walk begins with a board that is plainly unique: two cells, or a path with every possible
number or wall. It makes small changes, and keeps one only if the deductions of the grade asked for
still draw the whole stroke, which proves that there is no other. Of those changes it prefers the
ones that bring the counts nearer the request, or leave the grades below with more to draw.

Neither the clock, floating point nor the solver's way of searching has a say in any choice, so
a seed always gives the same board.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from onestroke.base._links import fill_links
from onestroke.base.clock import Clock
from onestroke.base.dice import Dice
from onestroke.base.messages import Message
from onestroke.generate.draft import Draft, GenerateRequest
from onestroke.generate.mutations import Mutations
from onestroke.generate.planting import NoPath
from onestroke.hints._deducer import Deducer
from onestroke.hints.budget import Budget, OutOfWork
from onestroke.hints.deductions import RANKS, SETTLED, undrawn_links
from onestroke.model.grid import Grid
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.deduce.search import count_strokes

ODDS = 6
"""Against keeping a change that takes a count one further from the request."""

WARMTH = 4
"""A change that makes a board easier by `n` is kept `WARMTH` times in `WARMTH + n * n`."""

PATIENCE, PATIENCE_PER_CELL = 3_000, 30
"""Steps with no gain, after which the walk settles for its best, eases its aim or starts again."""

RESISTANCE = 40
"""The walk goes on until the grade below leaves this many sides to draw, or a quarter of them."""

STEP_WORK, TRIAL_WORK = 300, 20
"""What is charged for a step, and for each cell of a board that needs trials."""

EASINGS, QUICK_GUESSES = 8, 1_000


class Fitness(NamedTuple):
    """How a draft compares with the request. The least is the best."""

    distance: int  # cells, walls and numbers still to add or take away
    ease: int  # minus what the grade below leaves to draw
    lower_ease: int  # the same for the grade below that, which must stall first

    @property
    def hardness(self) -> int:
        return -3 * self.ease - self.lower_ease


def design_budget(outline: Grid, clock: Clock) -> Budget:
    """The work allowed to one board."""
    size = len(outline.cells)
    failure = Message(
        "No board with these options was found. "
        "Try a larger size, more holes, walls or numbers, or another difficulty."
    )
    return Budget(size * (3_000_000 + 1_000 * size), clock, Message("Designing a board"), failure)


def unique_board(requests: Iterable[GenerateRequest], dice: Dice, budget: Budget) -> Puzzle:
    """Walk for each request in turn, until one is met by a board with one solution."""
    for walk in finished_walks(requests, dice, budget):
        return walk.draft.board(walk.request.outline, marks_end=walk.request.marks_end)
    raise OutOfWork(budget.message)


def finished_walks(
    requests: Iterable[GenerateRequest], dice: Dice, budget: Budget
) -> Iterator[Walk]:
    """A walk for each request, if it meets that."""
    for attempt, request in enumerate(requests):
        # Either beginning may suit a level with walls.
        full_length = bool(request.numbers or (request.walls and attempt % 2 == 0))
        try:
            walk = Walk(request, full_length, dice, budget)
        except NoPath:
            if not request.outline.has_walls:
                raise
            budget.spend(STEP_WORK * PATIENCE)  # among walls, a path is hard to come upon
            continue
        if walk.run():
            yield walk


class Walk:
    def __init__(
        self, request: GenerateRequest, full_length: bool, dice: Dice, budget: Budget
    ) -> None:
        outline = request.outline
        self.dice, self.budget = dice, budget
        self.unmetered = budget.unmetered()
        self.deducer = Deducer(len(outline.cells), outline.stride)
        self.links = bytearray(len(outline.cells))
        self.mutations = Mutations(request, full_length, dice, budget.clock)
        self.draft = self.mutations.first(request)
        self.request = replace(request, length=self.draft.path.length) if full_length else request

    def run(self) -> bool:
        """Walk until the request is met (True), or until it seems better to start again."""
        wanted = self.request.difficulty
        # The counts come first, with the deductions that keep each step cheap.
        counted = not self._climb([min(RANKS[wanted or "expert"], SETTLED)]).distance
        if wanted:
            ranks = [rank for rank in RANKS.values() if rank <= RANKS[wanted]]
        else:
            ranks = [RANKS["easy"], SETTLED] if counted else [RANKS["expert"]]
        for _ in range(EASINGS):
            reached = self._climb(ranks)
            if not reached.distance and (reached.ease or wanted in (None, "easy")):
                return True
            self.request, before = self.request.eased(self.draft), self.request
            if self.request == before:
                break
        return False

    def yields(self, draft: Draft, rank: int) -> bool:
        """Whether the deductions up to `rank` draw its whole stroke. It leaves its `links` here."""
        return self._fitness(draft, [rank]) is not None

    def _climb(self, ranks: list[int]) -> Fitness:
        """Move to the best draft found that yields to the last of `ranks` and resists the rest."""
        enough = min(self.request.length // 4, RESISTANCE) if ranks[1:] else 0
        draft, here = self.draft, self._fitness(self.draft, ranks)
        assert here is not None  # no walk goes on to fewer deductions
        best, idle, patience = here, 0, PATIENCE + PATIENCE_PER_CELL * len(self.links)
        while (best.distance or -best.ease < enough) and idle < patience:
            idle += 1
            self.budget.spend(STEP_WORK)
            new = self.mutations.mutated(draft, self.request)
            further = 0 if new is None else self.request.distance(new) - here.distance
            if new is None or (further > 0 and self.dice.below(ODDS**further)):
                continue
            there = self._fitness(new, ranks)
            if there is None or (further >= 0 and self._too_easy(here, there)):
                continue
            draft, here = new, there
            if here < best:
                self.draft, best, idle = draft, here, 0
        return best

    def _too_easy(self, here: Fitness, there: Fitness) -> bool:
        loss = here.hardness - there.hardness
        return loss > 0 and self.dice.below(WARMTH + loss * loss) >= WARMTH

    def _fitness(self, draft: Draft, ranks: list[int]) -> Fitness | None:
        """None if the deductions up to the last of `ranks` cannot finish the draft."""
        deducer, outline, stalls = self.deducer, self.request.outline, [0, 0]
        marks_end = self.request.marks_end
        ends = (draft.path.end,) if marks_end else draft.numbers[-1:]
        fill_links(draft.cells(outline), outline.stride, self.links)
        deducer.load(self.links, draft.path.start, ends, draft.numbers)
        self.budget.spend(2 * deducer.size)
        for before, rank in pairwise([0, *ranks]):
            if before <= SETTLED < rank and undrawn_links(deducer, SETTLED, self.unmetered):
                self.budget.spend(TRIAL_WORK * deducer.size)
                # This only saves time: trials would not finish a board with two solutions either.
                board = draft.board(outline, marks_end=marks_end)
                if count_strokes(board, self.budget.clock, 2, QUICK_GUESSES) == 2:
                    return None
            stalls.append(undrawn_links(deducer, rank, self.unmetered))
        if stalls[-1]:
            return None
        return Fitness(self.request.distance(draft), -stalls[-2], -stalls[-3])
