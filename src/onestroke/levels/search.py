"""Searches among edits: one that misses nothing, and quick ones for a board with solutions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from onestroke.base.dice import Dice
from onestroke.hints._deducer import Deducer
from onestroke.hints.budget import Budget
from onestroke.hints.deductions import SETTLED, undrawn_links
from onestroke.levels.editing import Action, Change, Edited
from onestroke.model.grid import Cell
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.cases import cases, solution
from onestroke.stroke.deduce.search import searches

BOARD_WORK = 300
"""What is charged for making a board, beside its cells."""

GUESSES = 3_000
"""What the exact search may spend on one board. Past that, nothing is known of it."""

FEW = 12
"""The solutions that are sampled to rule out cuts in an exact search."""

MOST_SAMPLED = 200
"""On a board of more cells, a sample of its solutions says too little of the rest."""

GREEDY_CELLS = 8_000
"""The cells of all the solutions that are sampled for one greedy choice."""


class Sample(NamedTuple):
    """Some solutions of a board, as the links that the search used."""

    board: Puzzle
    found: list[bytes]
    is_all: bool

    @classmethod
    def of(cls, board: Puzzle, limit: int, budget: Budget) -> Sample:
        size = len(board.grid.cells)
        budget.spend(BOARD_WORK + size)
        if board.free_count == 1:
            return cls(board, [] if board.loop else [b""], True)
        found: list[bytes] = []
        guesses = GUESSES
        for search in (search for case in cases(board) for search in searches(case)):
            before = len(found)
            while not search.advance(guesses - search.branchings, len(found) - before + 1):
                if search.found == len(found) - before:
                    budget.spend(GUESSES * size // 8)
                    return cls(board, found, False)
                found.append(bytes(search.chains.used))
                if len(found) == limit:
                    break
            budget.spend((search.branchings + 8) * size // 8)
            guesses -= search.branchings
            if len(found) == limit:
                return cls(board, found, False)
        return cls(board, found, True)

    @property
    def is_one(self) -> bool:
        return self.is_all and len(self.found) == 1

    def paths(self, budget: Budget) -> list[list[Cell]]:
        budget.spend(len(self.found) * (BOARD_WORK + 4 * self.board.free_count))
        return [solution(self.board, used).cells for used in self.found]


class EditSearch:
    """Tries every set of edits that could serve. `missed` says that a board was left undecided."""

    def __init__(self, unique: bool, budget: Budget) -> None:
        self.unique, self.budget, self.missed = unique, budget, False

    def mended(self, level: Edited, edits: int, last: Change | None = None) -> Edited | None:
        """`level` with just so many more edits, none of which comes before `last`."""
        if not edits:
            sample = self._sample(level, 2 if self.unique else 1)
            return level if sample.is_one or (sample.found and not self.unique) else None
        for change in level.reshapings():
            new = level.then(change) if last is None or change > last else None
            if new and (found := self.mended(new, edits - 1, change)):
                return found
        return self._narrowed(level, edits) if self.unique and can_narrow(level) else None

    def _narrowed(self, level: Edited, edits: int) -> Edited | None:
        """With walls and numbers alone. Of any two solutions, one of these must rule out one."""
        if not edits:
            return self.mended(level, 0)
        sample = self._sample(level, FEW)
        if len(sample.found) < 2:
            return None
        cuts = Cuts(level, sample.paths(self.budget))
        for cut, spared in sorted(cuts.against_two(), key=lambda item: abs(item[1] - 1)):
            hopeless = (sample.is_all and not spared) or (edits == 1 and spared > 1)
            new = None if hopeless else level.then(cut)
            if new and (found := self._narrowed(new, edits - 1)):
                return found
        return None

    def _sample(self, level: Edited, limit: int) -> Sample:
        sample = Sample.of(level.board, limit, self.budget)
        self.missed |= not sample.is_all and len(sample.found) < min(limit, 2)
        return sample


def can_narrow(level: Edited) -> bool:
    """Whether it may gain walls or numbers, which take solutions away and add none."""
    return level.allows(Action.ADD_WALL) or (
        level.allows(Action.ADD_NUMBER) and len(level.places) > 1
    )


class Cuts:
    """Each wall or number that could be added, with the bits of the `paths` that it spares."""

    def __init__(self, level: Edited, paths: list[list[Cell]]) -> None:
        self.level, self.every = level, (1 << len(paths)) - 1
        self.crossing: defaultdict[tuple[Cell, Cell], int] = defaultdict(int)
        self.passing: defaultdict[tuple[Cell, int], int] = defaultdict(int)  # after so many numbers
        for index, path in enumerate(paths):
            for link in _links(level.board, path):
                self.crossing[link] |= 1 << index
            passed = 0
            for cell in path if level.places else ():
                passed += cell in level.places
                self.passing[cell, passed] |= 1 << index
        self.free = [cell for cell in paths[0] if cell not in level.places]
        self.reordered = {a for a, b in zip(*paths[:2], strict=True) if a != b}

    def __iter__(self) -> Iterator[tuple[Change, int]]:
        between = [(a + b) / 2 for a, b in pairwise(sorted(self.level.places.values()))]
        if self.level.allows(Action.ADD_NUMBER):
            for cell, (passed, place) in product(self.free, enumerate(between, 1)):
                yield Change(Action.ADD_NUMBER, (cell,), place), self.passing.get((cell, passed), 0)
        if self.level.allows(Action.ADD_WALL):
            for link, bits in self.crossing.items():
                yield Change(Action.ADD_WALL, link), self.every ^ bits

    def against_two(self) -> list[tuple[Change, int]]:
        """Those that help to rule out one of the first two paths, and how many paths each spares.

        A number that spares both may do so together with another, which they pass in turn.
        """
        return [
            (cut, bits.bit_count())
            for cut, bits in self
            if bits & 3 != 3 or (cut.action == Action.ADD_NUMBER and cut.cells[0] in self.reordered)
        ]


def narrowed(level: Edited, path: list[Cell], dice: Dice, budget: Budget) -> Edited:
    """Add the wall or number that leaves the fewest solutions, until one is left. `path` is one."""
    many = min(GREEDY_CELLS // level.board.free_count, FEW * FEW)
    while not (sample := Sample.of(level.board, many, budget)).is_one:
        paths = sample.paths(budget) if sample.found[1:] else []
        cuts = Cuts(level, paths) if paths else ()
        if useful := [(cut, bits) for cut, bits in cuts if 0 < bits.bit_count() < len(paths)]:
            fewest = min(bits.bit_count() for _, bits in useful)
            cut, bits = dice.pick([item for item in useful if item[1].bit_count() == fewest])
            path = paths[bits.bit_length() - 1]
        else:  # enough walls beside the path, or numbers on it, leave nothing to search
            cut = dice.pick(list(_sparing(level, path)))
        level = level.then(cut) or level
    return level


def _sparing(level: Edited, path: list[Cell]) -> Iterator[Change]:
    """The walls or, if those are not allowed, the numbers that leave `path` a solution."""
    if level.allows(Action.ADD_WALL):
        yield from (Change(Action.ADD_WALL, link) for link in _unused_links(level.board, path))
        return
    places, passed = sorted(level.places.values()), 0
    for cell in path:
        if cell in level.places:
            passed += 1
        else:
            yield Change(Action.ADD_NUMBER, (cell,), (places[passed - 1] + places[passed]) / 2)


def walled(level: Edited, path: list[Cell], dice: Dice, budget: Budget) -> Edited:
    """Wall `path` in, and take down each wall that the deductions can do without. Not for loops."""
    if not level.board.start:
        level = level.then(Change(Action.MOVE_START, (path[0],))) or level
    board, walls = level.board, _unused_links(level.board, path)
    grid, links = board.grid, bytearray(board.grid.links)
    start, numbers = grid.index(path[0]), list(map(grid.index, board.checkpoints))
    ends = [grid.index(end) for end in board.ends if end != board.start]
    deducer = Deducer(len(links), grid.stride)

    def toggle(a: Cell, b: Cell) -> None:
        links[grid.index(a)] ^= 1 << b[0] - a[0]
        links[grid.index(b)] ^= 4 << b[0] - a[0]

    dice.shuffle(walls)
    for wall in walls:
        toggle(*wall)
    for wall in walls:
        budget.spend(len(links))
        toggle(*wall)
        deducer.load(links, start, ends, numbers)
        if undrawn_links(deducer, SETTLED, budget):
            toggle(*wall)
            level = level.then(Change(Action.ADD_WALL, wall)) or level
    return level


def _links(board: Puzzle, path: list[Cell]) -> list[tuple[Cell, Cell]]:
    steps = pairwise([*path, path[0]] if board.loop else path)
    return [(a, b) if a < b else (b, a) for a, b in steps]


def _unused_links(board: Puzzle, path: list[Cell]) -> list[tuple[Cell, Cell]]:
    grid, used = board.grid, set(_links(board, path))
    links = (
        (grid.cell(at), grid.cell(at + grid.offsets[way]))
        for (at, bits), way in product(enumerate(grid.links), (0, 1))
        if bits >> way & 1
    )
    return [link for link in links if link not in used]
