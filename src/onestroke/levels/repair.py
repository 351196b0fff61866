"""The fewest edits that leave a level exactly one solution, or at least one.

Single edits are tried first. Failing those, a quick repair is shortened by seeking one edit to
replace any two, and then every smaller set is tried, for as long as the work allowed lasts.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from math import inf
from typing import NamedTuple

from onestroke.base.clock import Clock
from onestroke.base.dice import Dice
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message, sentences
from onestroke.board import Board
from onestroke.generate.keys import lasting_keys
from onestroke.generate.outline import MAX_UNIQUE_CELLS
from onestroke.hints.budget import Budget, OutOfWork
from onestroke.levels.audit import is_unique
from onestroke.levels.blocking import regrown, shortened
from onestroke.levels.editing import Action, Edited
from onestroke.levels.rerouting import PathSearch, changes_for
from onestroke.levels.search import (
    BOARD_WORK,
    MOST_SAMPLED,
    EditSearch,
    can_narrow,
    narrowed,
    walled,
)
from onestroke.model.costs import with_costs
from onestroke.model.edit import EDIT_KINDS, Edit, EditKind
from onestroke.model.grid import Cell
from onestroke.model.path import Path, Reason
from onestroke.model.puzzle import Puzzle
from onestroke.model.reading import Reading
from onestroke.stroke.solver import decide

BENDING, SHORTENING, PROVING = 6_000_000, 12_000_000, 20_000_000
"""The work allowed to each: up to about a second."""

SEARCH_SHARE = 0.6
"""Of a timeout, for seeking fewer edits. The rest is for a quick repair, and for drawing it."""

REPAIRING = Message("Repairing")


class Repaired(NamedTuple):
    board: Board
    solution: Path | Reason
    edits: tuple[Edit, ...] = ()
    least: int = 0  # no repair has fewer edits


def find_repair(
    board: Board, clock: Clock, unique: bool, allowed: frozenset[EditKind] | None
) -> Repaired:
    """By default, a level that has no walls or numbers gets no walls: its game may have none."""
    if board.rows * board.cols > MAX_UNIQUE_CELLS:
        raise BoardError(
            Message("Only boards of up to {n:,} cells are repaired.", n=MAX_UNIQUE_CELLS)
        )
    if allowed is None:
        has_walls = board.grid.has_walls or board.checkpoints
        allowed = frozenset(kind for kind in EDIT_KINDS.values() if has_walls or kind != "wall")
    result = decide(board, clock)
    if isinstance(result, Path) and (not unique or is_unique(board, result, clock)):
        return Repaired(board, result)
    kept = lasting_keys(board, clock, edited=True)
    found = _Repairs(Edited.unchanged(board, allowed), result, unique, clock)
    try:
        found.search()
    except GaveUp:  # out of time, the best so far is still a repair
        if not found.best:
            raise
    if not found.best:
        why: str = Message("No repair was found with the kinds of edit that are allowed.")
        if board.loop or (board.ends and not board.checkpoints):
            kept_rule = Message("A marked end and the loop rule are never changed.")
            why = sentences(why, kept_rule)
        raise GaveUp(why)
    new = Board.of(Reading(_with_costs_of(board, found.best.board), board.id, extras=kept))
    return Repaired(new, found.solution, found.best.edits(board), found.least)


def _with_costs_of(old: Puzzle, new: Puzzle) -> Puzzle:
    """A stroke pays none, but they are the user's. A cell that is unblocked costs 1."""
    if old.grid.costs is None:
        return new
    costs = old.grid.unpadded(old.grid.costs) + ~old.to_array()
    return replace(new, grid=with_costs(new.grid, costs))


class _Repairs:
    """The `best` repair so far with its `solution`, and the `least` edits that any can have."""

    def __init__(self, level: Edited, result: Path | Reason, unique: bool, clock: Clock) -> None:
        self.level, self.solution, self.unique, self.clock = level, result, unique, clock
        self.best: Edited | None = None
        self.least = 1
        self.sooner = clock.sooner(SEARCH_SHARE)

    def search(self) -> None:
        exact = EditSearch(self.unique, Budget(PROVING, self.sooner, REPAIRING))
        with suppress(GaveUp):
            self._try_all(1, exact)
        if not self.best:
            self._keep(self._quick())
            with suppress(OutOfWork):
                self._shorten()
        with suppress(OutOfWork):
            for edits in range(2, len(self.level.board.grid.cells)):
                if self.best and len(self.best.changes) <= edits:
                    break
                self._try_all(edits, exact)

    def _try_all(self, edits: int, exact: EditSearch) -> None:
        found = exact.mended(self.level, edits)
        self._keep(found)
        if self.least == edits and not (found or exact.missed):
            self.least = edits + 1

    def _quick(self) -> Edited | None:
        board, dice = self.level.board, Dice(0)
        search = PathSearch(board, self.level.allowed, dice, self.clock)
        is_solved = isinstance(self.solution, Path)
        path = (
            self.solution.cells if isinstance(self.solution, Path) else search.rerouted(self.least)
        )
        level = self.level if is_solved else self._drawn_by(path)
        if not level or not self.unique:
            return level
        if can_narrow(level):
            has_start = board.start or level.allows(Action.MOVE_START)
            is_large = level.board.free_count > MOST_SAMPLED and has_start and not board.loop
            narrow = walled if is_large and level.allows(Action.ADD_WALL) else narrowed
            return narrow(level, path, dice, Budget(inf, self.clock, REPAIRING))
        if not level.allows(Action.BLOCK):
            return None
        path = shortened(search, path, Budget(inf, self.clock, REPAIRING))
        return self._drawn_by(
            regrown(search, path, self.least, Budget(BENDING, self.sooner, REPAIRING))
        )

    def _drawn_by(self, path: list[Cell]) -> Edited | None:
        return self.level.after(changes_for(self.level.board, path)) if path else None

    def _shorten(self) -> None:
        exact = EditSearch(self.unique, Budget(SHORTENING, self.sooner, REPAIRING))
        while self.best and len(self.best.changes) > self.least:
            shorter = next(filter(None, self._shorter(self.best, exact)), None)
            if not shorter:
                break
            self._keep(shorter)

    def _shorter(self, level: Edited, exact: EditSearch) -> Iterator[Edited | None]:
        """Tries at doing without one change, and then at making one do the work of two."""
        for dropped in (1, 2):
            for some in combinations(level.changes, dropped):
                exact.budget.spend(len(level.changes) * BOARD_WORK)
                if rest := self.level.after(set(level.changes).difference(some)):
                    found = exact.mended(rest, dropped - 1)
                    # The new change may only make sense after the others, as one that undoes them.
                    anew = found and self.level.after(found.changes)
                    yield anew if anew and found and anew.board == found.board else None

    def _keep(self, level: Edited | None) -> None:
        if level:
            self.solution, self.best = decide(level.board, self.clock), level
