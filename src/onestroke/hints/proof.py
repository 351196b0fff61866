"""Of all the links that the deductions decided, those that one conclusion needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from onestroke.base.clock import Clock
from onestroke.base.errors import GaveUp
from onestroke.base.messages import Message
from onestroke.hints._deducer import Deducer
from onestroke.hints.budget import Budget
from onestroke.hints.deductions import RANK_OF, SETTLED
from onestroke.model.grid import Grid
from onestroke.model.pencil import Link, Pencil

PRUNING, STEP_WORK = 6_000_000, 10
"""The work allowed for leaving out needless steps, and the cost of taking one step again."""


class _Step(NamedTuple):
    rank: int
    cell: int


class Proof:
    """Follows a deducer from the state that it is in now."""

    def __init__(self, deducer: Deducer, grid: Grid) -> None:
        self.deducer, self.grid, self.beginning = deducer, grid, deducer.save()
        self.steps: list[_Step] = []  # those that `pencil` kept

    def pencil(self, deepest: int, is_shown: Callable[[], object], clock: Clock) -> Pencil:
        """The marks that lead to `is_shown`, by deductions up to the rank `deepest`.

        Runs of steps are left out, ever shorter ones, wherever the rest still show it. If the work
        or the time runs out, some marks are needless, but all are true.
        """
        steps = self._steps(deepest)
        budget, run = Budget(PRUNING, clock, Message("Looking for a reason")), len(steps)
        with suppress(GaveUp):
            while run := run // 2:
                for first in reversed(range(0, len(steps), run)):
                    fewer = steps[:first] + steps[first + run :]
                    self._replay(fewer, budget)
                    steps = fewer if is_shown() else steps
        self.steps = steps
        return self._marks(steps)

    def _steps(self, deepest: int) -> list[_Step]:
        """What the deducer has decided, as single deductions, each the plainest that serves."""
        deducer, steps = self.deducer, []
        decisions = deducer.decisions(self.beginning)
        deducer.restore(self.beginning)
        ranks = range(max(deepest, RANK_OF["number_order"]) + 1)  # that one bars a third link too
        for cell, way in decisions:
            for rank in ranks:
                if deducer.is_open(cell, way) and self._take(step := _Step(rank, cell)):
                    steps.append(step)
        return steps

    def _take(self, step: _Step) -> bool:
        decided = False
        while self.deducer.apply(*step):
            decided = True
        return decided

    def _replay(self, steps: list[_Step], budget: Budget) -> None:
        self.deducer.restore(self.beginning)
        trials = sum(step.rank > SETTLED or step.rank == RANK_OF["cut_off"] for step in steps)
        budget.spend(STEP_WORK * len(steps) + 4 * self.deducer.size * trials)
        for step in steps:
            self._take(step)

    def _marks(self, steps: list[_Step]) -> Pencil:
        """A third link of a cell that has its two needs no cross."""
        deducer, offsets = self.deducer, self.grid.offsets
        links, crossed = [], []
        deducer.restore(self.beginning)
        for step in steps:
            before = deducer.save()
            while deducer.apply(*step):
                for cell, way in deducer.decisions(before):
                    if way >= len(offsets):  # it says where the stroke may finish
                        continue
                    link = cell, cell + offsets[way]
                    if deducer.used(cell) >> way & 1:
                        links.append(link)
                    elif not any(map(deducer.is_full, link)):
                        crossed.append(link)
                before = deducer.save()
        return Pencil(self._as_cells(links), self._as_cells(crossed))

    def _as_cells(self, links: Iterable[tuple[int, int]]) -> tuple[Link, ...]:
        return tuple((self.grid.cell(min(link)), self.grid.cell(max(link))) for link in links)
