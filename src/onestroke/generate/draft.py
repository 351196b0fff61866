"""What is asked of a new board, and a board in the making, whose planted path is its solution."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from onestroke.generate.symmetry import CellImages
from onestroke.hints.deductions import Grade
from onestroke.model.grid import FREE, WALL_DOWN, WALL_RIGHT, Grid
from onestroke.model.puzzle import Puzzle

AS_FREE = bytes([0] + [FREE] * 255)

ON_PATH = 16
"""The bit of each cell that a `SavedPath` passes: `ON` in `_random_path.py`."""

UNMATCHED = 2
"""A cell that lacks its image counts as so many too few: a length can give way, but it cannot."""

WallSlot = tuple[int, int]
"""A cell's index, and the way (0 for right, 1 for down) in which a wall may stand beside it."""


@dataclass(frozen=True)
class GenerateRequest:
    """The counts that a board must have. The generator may ease those that it chose itself."""

    outline: Grid  # the cells that may be free
    length: int
    walls: int
    numbers: int  # 0 for a level, else the checkpoints of a Zip puzzle, both ends included
    difficulty: Grade | None
    may_shorten: bool = False
    may_add_numbers: bool = False
    images: CellImages | None = None  # of a board that must be symmetric
    pinned: frozenset[int] = frozenset()  # cells that must be free
    hidden_end: bool = False

    @property
    def marks_end(self) -> bool:
        """A free end must be a dead end, or the stroke could turn back there. Under a symmetry its
        image is then the start, and the second half of the stroke only repeats the first, if the
        board has a middle to pass through at all. So a symmetric level has a marked end.
        """
        return self.images is not None

    def distance(self, draft: Draft) -> int:
        """How many cells, walls and numbers the draft has too many, too few or out of place."""
        length, numbers = draft.path.length - self.length, len(draft.numbers) - self.numbers
        distance = abs(length) + abs(numbers) + abs(len(draft.walls) - self.walls)
        if self.pinned:
            distance += sum(not draft.path.lines[cell] for cell in self.pinned)
        if self.images:
            free = draft.path.lines.translate(AS_FREE)
            distance += UNMATCHED * self.images.unmatched(free, draft.walls, draft.numbers)
        return distance

    def eased(self, best: Draft) -> GenerateRequest:
        """Ask less of a count that nobody asked for, if there is one: no more than `best` has."""
        notch = 1 + self.length // 64
        if self.may_add_numbers:
            numbers = max(self.numbers + notch, len(best.numbers))
            if self.images:
                numbers += self.images.unmatched(bytes(len(self.images.of)), (), best.numbers)
                numbers += numbers % 2
            return replace(self, numbers=min(self.length, numbers))
        if self.may_shorten and not self.numbers:
            length = min(self.length - notch, best.path.length)
            length = self.images.length_near(length) if self.images else length
            return replace(self, length=max(2, length))
        return self


class SavedPath(NamedTuple):
    """A saved `RandomPath`."""

    lines: bytes
    start: int
    end: int
    length: int

    def has_room_for(self, slot: WallSlot, outline: Grid) -> bool:
        """Would a wall here part two free cells, and spare the path?"""
        cell, way = slot
        here, there = self.lines[cell], self.lines[cell + outline.offsets[way]]
        return bool(here and there) and bool((outline.links[cell] ^ here) >> way & 1)


class Draft(NamedTuple):
    path: SavedPath
    walls: tuple[WallSlot, ...] = ()
    numbers: tuple[int, ...] = ()  # in order, from the path's start to its end

    def cells(self, outline: Grid) -> bytes:
        """The bytes of the board's grid."""
        cells = bytearray(self.path.lines.translate(AS_FREE))
        for cell, way in self.walls + outline.prepared(wall_slots_of):
            if cells[cell] and cells[cell + outline.offsets[way]]:
                cells[cell] |= WALL_DOWN if way else WALL_RIGHT
        return bytes(cells)

    def board(self, outline: Grid, *, marks_end: bool = False) -> Puzzle:
        grid = Grid(outline.rows, outline.cols, self.cells(outline))
        checkpoints = tuple(map(grid.cell, self.numbers))
        is_needed = marks_end and grid.links[self.path.end].bit_count() > 1
        ends = (grid.cell(self.path.end),) if is_needed else ()
        return Puzzle(grid, grid.cell(self.path.start), ends, checkpoints)


def wall_slots_of(outline: Grid) -> tuple[WallSlot, ...]:
    return tuple((outline.index(a), b[0] - a[0]) for a, b in outline.walls())
