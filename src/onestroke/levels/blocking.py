"""One solution by holes alone.

A wall only ever takes solutions away, but a hole changes them all. So the stroke takes shortcuts,
and the cells that it skips are blocked, until no other stroke is left. Then it is bent at random,
among boards with one solution, to win back as many cells as it can.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate, pairwise

from onestroke.base.errors import GaveUp
from onestroke.generate.draft import ON_PATH, Draft, SavedPath
from onestroke.hints.budget import Budget
from onestroke.hints.deductions import SETTLED, deducer_for, undrawn_links
from onestroke.levels.rerouting import PathSearch
from onestroke.levels.search import BOARD_WORK, MOST_SAMPLED, Sample
from onestroke.model.grid import Cell, Grid
from onestroke.model.puzzle import Puzzle, with_walls

ODDS = 6
"""Against keeping a path that needs one more edit."""


def shortened(search: PathSearch, solution: list[Cell], budget: Budget) -> list[Cell]:
    """A path that is the one solution once all other cells are blocked.

    A path that touches itself nowhere is such a one, so only numbers in the way leave none.
    """
    carver, path = _Carver(search), list(map(search.grid.index, solution))
    while not carver.is_unique(carver.saved(path), budget):
        shortcuts = list(carver.shortcuts(path))
        if not shortcuts:
            return []
        shortest = min(to - at for at, to in shortcuts)
        at, to = search.dice.pick([(at, to) for at, to in shortcuts if to - at == shortest])
        path = path[: at + 1] + path[to:]
    return list(map(search.grid.cell, path))


def regrown(search: PathSearch, path: list[Cell], least: int, budget: Budget) -> list[Cell]:
    """Another such path, that needs fewer edits if the `budget` finds one, down to `least`."""
    if len(path) < 2:
        return path
    carver = _Carver(search)
    first = carver.saved(list(map(search.grid.index, path)))
    with suppress(GaveUp):
        for edits, better in search.improvements(
            first, ODDS, partial(carver.is_unique, budget=budget)
        ):
            path = better
            if edits <= least:
                break
    return path


class _Carver:
    """Makes the boards that have the cells of a path, and the rules of the board searched."""

    def __init__(self, search: PathSearch) -> None:
        self.board = board = search.board
        self.outline = with_walls(search.whole, board.walls)
        self.is_large = board.free_count > MOST_SAMPLED and not board.loop

    def is_unique(self, path: SavedPath, budget: Budget) -> bool:
        board = self._carved(path)
        if not (self.is_large and board.start):
            return Sample.of(board, 2, budget).is_one
        budget.spend(BOARD_WORK + len(board.grid.cells) // 2)
        return not undrawn_links(deducer_for(board, board.start), SETTLED, budget)

    def saved(self, path: list[int]) -> SavedPath:
        lines, offsets = bytearray(len(self.outline.cells)), self.outline.offsets
        lines[path[0]] = ON_PATH
        for at, to in pairwise(path):
            lines[at] |= 1 << offsets.index(to - at)
            lines[to] = ON_PATH | 1 << offsets.index(at - to)
        return SavedPath(bytes(lines), path[0], path[-1], len(path))

    def _carved(self, path: SavedPath) -> Puzzle:
        board, outline = self.board, self.outline
        grid = Grid(outline.rows, outline.cols, Draft(path).cells(outline))
        ends = tuple(end for end in board.ends if path.lines[grid.index(end)])
        start = board.start and grid.cell(path.start)
        return Puzzle(grid, start, ends, board.checkpoints, board.loop)

    def shortcuts(self, path: list[int]) -> Iterator[tuple[int, int]]:
        """Two places on the path that touch, with no number between.

        On a large board, only where the deductions leave a choice.
        """
        board = self._carved(self.saved(path))
        grid, place = board.grid, {cell: at for at, cell in enumerate(path)}
        numbers = set(map(grid.index, board.checkpoints))
        passed = list(accumulate(cell in numbers for cell in path))
        ways: Callable[[int], int] = grid.links.__getitem__
        if self.is_large and board.start:
            deducer = deducer_for(board, board.start)
            deducer.settle(SETTLED, deducer.size)
            ways = deducer.possible
        for at, cell in enumerate(path):
            for way, offset in enumerate(grid.offsets):
                to = place[cell + offset] if ways(cell) >> way & 1 else at
                closes_loop = board.loop and to - at == len(path) - 1
                if to > at + 1 and passed[at] == passed[to - 1] and not closes_loop:
                    yield at, to
