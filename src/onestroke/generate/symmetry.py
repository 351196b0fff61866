"""What a half turn or a mirror does to the cells of one outline."""

from __future__ import annotations

from collections.abc import Collection
from itertools import product
from typing import Literal

from onestroke.model.grid import Grid
from onestroke.stroke.cases import colour

Symmetry = Literal["turn", "mirror"]


class CellImages:
    """`of[index]` is the index to which the symmetry takes a cell of the padded grid."""

    def __init__(self, outline: Grid, symmetry: Symmetry) -> None:
        self.outline, self.symmetry = outline, symmetry
        rows, cols = range(outline.rows + 2), range(outline.stride)
        turned = product(rows[::-1] if symmetry == "turn" else rows, cols[::-1])
        self.of = [row * outline.stride + col for row, col in turned]
        self.own_cells = [at for at, to in enumerate(self.of) if at == to and outline.cells[at]]

    def wall(self, cell: int, way: int) -> tuple[int, int]:
        return min(self.of[cell], self.of[cell + self.outline.offsets[way]]), way

    def has_own_wall(self) -> bool:
        """Is there a place for a wall that is its own image? An odd count needs one."""
        slots = product(range(len(self.of)), (0, 1))
        links = self.outline.links
        return any(links[at] >> way & 1 and self.wall(at, way) == (at, way) for at, way in slots)

    def unmatched(
        self, free: bytes, walls: Collection[tuple[int, int]], numbers: Collection[int]
    ) -> int:
        """How many cells, walls and numbers lack their image."""
        image = bytes(map(free.__getitem__, self.of))
        cells = (int.from_bytes(free) & ~int.from_bytes(image)).bit_count()
        lone_walls = {self.wall(*slot) for slot in walls}.difference(walls)
        return cells + len(lone_walls) + len({self.of[at] for at in numbers}.difference(numbers))

    def length_near(self, length: int) -> int:
        """The greatest length up to `length` that a path through symmetric cells can have.

        Its cells alternate in colour, and a cell's image always has its colour, or never.
        """
        first, image, *own = (
            colour(self.outline.cell(at)) for at in (0, self.of[0], *self.own_cells)
        )
        if first != image:
            return length - length % 2
        # A colour can have an odd count of cells only if one of them is its own image.
        odd_counts = (0, 1, 2, 1)  # for each length modulo 4
        while odd_counts[length % 4] > len(set(own)):
            length -= 1
        return length
