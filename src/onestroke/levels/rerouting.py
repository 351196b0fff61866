"""Edits by way of a path: seek the one that breaks the fewest of a board's rules.

Any path within the board's rectangle is a solution, once the cells that it misses are blocked,
the holes and walls in its way are removed, and the start and the numbers are put right.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import pairwise, product

from onestroke.base.clock import Clock
from onestroke.base.dice import Dice
from onestroke.base.messages import Message
from onestroke.generate._random_path import RandomPath
from onestroke.generate.draft import AS_FREE, SavedPath
from onestroke.generate.planting import one_random_path
from onestroke.levels.editing import Action, Change
from onestroke.model.edit import EditKind
from onestroke.model.grid import FREE, Cell, Grid
from onestroke.model.puzzle import Puzzle

BEGINNINGS = 8
"""Long paths on the board as it is. The search starts from the best."""

STEPS, STEPS_PER_CELL = 4_000, 60
ODDS = 30
"""Against keeping a path that needs one more edit."""

FAULT = 2
"""The price of what no edit may put right, such as each step from a tip to where it must be."""


class PathSearch:
    """Bends a path at random, and prefers the bends that need fewer of the edits `allowed`."""

    def __init__(
        self, board: Puzzle, allowed: frozenset[EditKind], dice: Dice, clock: Clock
    ) -> None:
        self.board, self.allowed, self.dice, self.clock = board, allowed, dice, clock
        self.grid = grid = board.grid
        self.whole = Grid.padded(grid.rows, grid.cols, bytes([FREE]) * (grid.rows * grid.cols))
        self.path = RandomPath(self.whole.links, grid.stride, grid.index((0, 0)), dice.fork())
        self._free = int.from_bytes(grid.cells.translate(AS_FREE))
        self._walls = int.from_bytes(bytes(byte >> 1 for byte in grid.cells))  # as bits of ways
        self._renumbers = bool(board.checkpoints) and "number" in allowed

    def rerouted(self, least: int) -> list[Cell]:
        """A path that edits can make a solution, or none. It stops at one that needs `least`."""
        grid, found = self.grid, list[Cell]()
        paths = [
            one_random_path(grid, grid.free_count, self.dice, self.clock) for _ in range(BEGINNINGS)
        ]
        first = min(paths, key=lambda path: _total(*self.price(path)))
        for edits, better in self.improvements(SavedPath(*first.saved()), ODDS):
            found = better
            if edits <= least:
                break
        return found

    def improvements(
        self, kept: SavedPath, odds: int, is_sound: Callable[[SavedPath], bool] | None = None
    ) -> Iterator[tuple[int, list[Cell]]]:
        """Each path that needs fewer edits than all before, and how many.

        With `is_sound`, the search keeps to the paths that have no fault and pass that test.
        """
        path, best = self.path, len(self.grid.cells) * 4
        here = best * FAULT
        for step in range(STEPS + STEPS_PER_CELL * self.grid.free_count):
            if step % 64 == 0:
                self.clock.tick(Message("Repairing"))
            path.restore(*kept)
            if step % 3 == 2 or path.length < 2:
                path.wander(1, path.length + (path.length < 2))
            elif step:
                path.twitch()
            edits, faults = self.price(path)
            price, new = _total(edits, faults), SavedPath(*path.saved())
            is_kept = price <= here or not self.dice.below(odds ** (price - here))
            if is_sound and step and not (is_kept and not faults and new != kept and is_sound(new)):
                continue
            if edits < best and not faults:
                best = edits
                yield edits, list(map(self.grid.cell, path.path()))
            if is_kept:
                here, kept = price, new

    def price(self, path: RandomPath) -> tuple[int, int]:
        """The edits that would make the path a solution, and the faults that none may mend."""
        saved, board, grid = SavedPath(*path.saved()), self.board, self.grid
        first, last = grid.cell(saved.start), grid.cell(saved.end)
        needs: dict[EditKind, int] = {
            "hole": (int.from_bytes(saved.lines.translate(AS_FREE)) ^ self._free).bit_count(),
            "wall": (int.from_bytes(saved.lines) & self._walls).bit_count(),
        }
        faults = 0
        if board.loop:
            faults += abs(_steps(first, last) - 1) + max(0, 4 - saved.length) * 2
            needs["wall"] += grid.has_walls and (min(first, last), max(first, last)) in board.walls
        elif not self._renumbers:
            faults += min((_steps(last, end) for end in board.ends), default=0)
        if board.checkpoints:
            needs["number"] = len(_renumbering(board, list(map(grid.cell, path.path()))))
        elif board.start and board.loop:
            needs["start"] = not saved.lines[grid.index(board.start)]
        elif board.start:
            away = _steps(first, board.start)
            needs["start"] = min(away, 1) if "start" in self.allowed else away
        edits = sum(count for kind, count in needs.items() if kind in self.allowed)
        return edits, faults + sum(needs.values()) - edits


def changes_for(board: Puzzle, path: list[Cell]) -> list[Change]:
    """Those that make `path` a solution."""
    on_path, walls = set(path), set(board.walls)
    changes = _renumbering(board, path) if board.checkpoints else []
    for cell in product(range(board.rows), range(board.cols)):
        if board.is_free(cell) != (cell in on_path):
            changes.append(Change(Action.UNBLOCK if cell in on_path else Action.BLOCK, (cell,)))
    steps = pairwise([*path, path[0]] if board.loop else path)
    crossed = walls.intersection((min(step), max(step)) for step in steps)
    changes += [Change(Action.REMOVE_WALL, wall) for wall in crossed]
    starts = on_path if board.loop else {path[0]}
    if board.start and not board.checkpoints and board.start not in starts:
        changes.append(Change(Action.MOVE_START, (path[0],)))
    return changes


def _renumbering(board: Puzzle, path: list[Cell]) -> list[Change]:
    """Keep the longest run of numbers that the path takes in order, and number both its tips."""
    numbers = {cell: number for number, cell in enumerate(board.checkpoints, 1)}
    runs: list[tuple[int, ...]] = [(0,)]  # for each length, the run with the lowest last number
    for number in filter(None, map(numbers.get, path)):
        length = bisect_left(runs, number, key=lambda run: run[-1])
        runs[length : length + 1] = [(*runs[length - 1], number)]
    kept = {cell for cell, number in numbers.items() if number in runs[-1]}
    tips = (path[0], 0), (path[-1], len(numbers) + 1)
    return [Change(Action.REMOVE_NUMBER, (cell,)) for cell in numbers if cell not in kept] + [
        Change(Action.ADD_END_NUMBER, (cell,), place) for cell, place in tips if cell not in kept
    ]


def _total(edits: int, faults: int) -> int:
    return edits + FAULT * faults


def _steps(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
