"""Change one cell of a grid, and with it all that the searchers read or have copied."""

from __future__ import annotations

from array import array
from math import inf
from typing import TYPE_CHECKING, Any

import cython

from onestroke.maze._jumps import legal_ways
from onestroke.maze.scratch import float_zeros, zeros
from onestroke.model.costs import sample_spacing
from onestroke.model.grid import Grid
from onestroke.model.path import AS_LETTERS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

if not cython.compiled:
    from onestroke.maze._search import Search, cut

    LEAF = 32  # cells

WALL = inf
UNFINISHED = "?"


class Editor:
    """The arrays of a grid, kept true as its cells change. `layout` is the grid with no holes.

    Costs are kept both as floats, in `large`, and as bytes, in `small`, which is true while there
    are no `fractions`. `lows` and `highs` are binary trees over runs of `LEAF` cells, so that the
    least and the greatest cost are always at their roots.
    """

    def __init__(self, grid: Grid, layout: Grid) -> None:
        size = len(grid.cells)
        self.layout, self.layout_links = layout.cells, layout.links
        self.cells, self.links = bytearray(grid.cells), bytearray(grid.links)
        self.legal, self.offsets = legal_ways(grid), array("i", grid.eight_offsets)
        self.small = zeros("B", size)
        self.large: memoryview[Any] = (
            float_zeros(size) if grid.costs is None else grid.costs.astype("d").data
        )
        self.leaves = size // LEAF + 1
        self.lows, self.highs = float_zeros(2 * self.leaves), float_zeros(2 * self.leaves)
        self.spacing, self.is_sample_stale = sample_spacing(grid), False
        self.letters = AS_LETTERS
        self.searchers: list[Search] = []
        self.square: Editor | None = None
        self._survey(grid.costs is None)

    def carry(self, square: Editor, width: int, blockers: NDArray[np.intc]) -> None:
        """Also edit the grid of the places where a square fits: those that have no `blockers`."""
        self.square, self.width, self.blockers = square, width, blockers.data

    def follow(self, ats: memoryview, costs: memoryview[float]) -> None:
        """Take a list of changes, of which none has been made yet."""
        self.ats, self.costs, self.olds, self.made = ats, costs, float_zeros(len(ats)), 0

    def wind_to(self, count: int) -> bool:
        """Make or undo changes until `count` are made; say whether searchers must be retuned."""
        searched = self if self.square is None else self.square
        least, most, diagonals = searched.lows[1], searched.highs[1], searched.diagonals
        fractions, searched.is_sample_stale = self.fractions, False
        while self.made < count:
            at = self.ats[self.made]
            self.olds[self.made] = self.large[at] if self.cells[at] else WALL
            self._set(at, self.costs[self.made])
            self.made += 1
        while self.made > count:
            self.made -= 1
            self._set(self.ats[self.made], self.olds[self.made])
        return (
            searched.is_sample_stale
            or least != searched.lows[1]
            or most != searched.highs[1]
            or (diagonals == 0) != (searched.diagonals == 0)
            or (fractions == 0) != (self.fractions == 0)
        )

    def first_turn(self, search: Search, start: int, end: int, steps: int) -> str | None:
        """The letters of a route, None if there is none, or `UNFINISHED`. It keeps the GIL."""
        searched = self if self.square is None else self.square
        if not (searched.cells[start] and searched.cells[end]):
            return None
        search._forget()
        search.start, search.ends[0], search.end_count = start, end, 1
        search._make_room()
        search._aim()
        if not search._advance(steps):
            return UNFINISHED
        last = search._longest()
        if last < 0:
            return None
        search._make_way(last)
        first = search._write(search.ways, last)
        for place in range(first, last):
            search.ways[place] = self.letters[search.ways[place]]
        return cut(search.ways, first, last).decode("ascii")

    def cost_range(self) -> tuple[float, float]:
        return (self.lows[1], self.highs[1]) if self.lows[1] < WALL else (1.0, 1.0)

    def _survey(self, is_plain: bool) -> None:
        self.fractions = self.diagonals = 0
        with cython.nogil:
            for at in range(len(self.cells)):
                self._price(at, self.cells[at] != 0 if is_plain else self.large[at])
                self.diagonals += self.legal[at] >> 4 & 1
            for node in range(2 * self.leaves - 1, 0, -1):
                self._rank(node)

    def _set(self, at: int, cost: float) -> None:
        free, was_free = cost < WALL, self.cells[at] != 0
        if free == was_free and (not free or cost == self.large[at]):
            return
        self.fractions -= self.small[at] != self.large[at]
        self._price(at, cost if free else 0)
        self.cells[at] = self.layout[at] if free else 0
        self.is_sample_stale |= at % self.spacing == 0
        node = self.leaves + at // LEAF
        while node and self._rank(node):
            node >>= 1
        if free != was_free:
            self._join_round(at)
        self._tell(at)
        if self.square is not None:
            if free != was_free:
                self._count_blocker(self.square, at, -1 if free else 1)
            if not self.blockers[at]:
                self.square._set(at, cost)

    def _price(self, at: int, cost: float) -> None:
        self.large[at], self.small[at] = cost, int(min(cost, 255))
        self.fractions += self.small[at] != cost

    def _rank(self, node: int) -> bool:
        """Work out a node of the trees afresh; say whether it changed."""
        low, high = WALL, 0.0
        if node < self.leaves:
            low = min(self.lows[2 * node], self.lows[2 * node + 1])
            high = max(self.highs[2 * node], self.highs[2 * node + 1])
        else:
            first = (node - self.leaves) * LEAF
            for at in range(first, min(first + LEAF, len(self.cells))):
                low = min(low, self.large[at] if self.cells[at] else WALL)
                high = max(high, self.large[at])
        changed = low != self.lows[node] or high != self.highs[node]
        self.lows[node], self.highs[node] = low, high
        return changed

    def _join_round(self, at: int) -> None:
        """A cell has opened or closed, which changes its own ways and those of its neighbours."""
        self._link(at)
        for way in range(4):
            self._link(at + self.offsets[way])
        self._slant(at)
        changed = 0
        for way in range(8):
            changed |= self._slant(at + self.offsets[way]) << way
        for way in range(8):
            if changed >> way & 1:
                self._tell(at + self.offsets[way])

    def _link(self, at: int) -> None:
        links = 0
        if self.cells[at]:
            for way in range(4):
                links |= (self.cells[at + self.offsets[way]] != 0) << way
        self.links[at] = links & self.layout_links[at]

    def _slant(self, at: int) -> bool:
        """Add the diagonals to a cell's links, as `legal_ways` does; say whether that is news."""
        legal, before = self.links[at], self.legal[at]
        for way in range(4):
            sides = 1 << way | 1 << (way + 1 & 3)
            if legal & sides == sides and self.links[at + self.offsets[4 + way]] | sides == 15:
                legal |= 16 << way
        self.legal[at] = legal
        self.diagonals += (legal >> 4 & 1) - (before >> 4 & 1)
        return legal != before

    def _tell(self, at: int) -> None:
        for search in self.searchers:
            search._mend(at, self.links[at], self.small[at])

    def _count_blocker(self, square: Editor, at: int, more: int) -> None:
        """Count a cell for or against each place from which the square would cover it."""
        stride = self.offsets[1]
        for up in range(min(self.width, at // stride)):
            for left in range(min(self.width, at % stride)):
                place = at - up * stride - left
                self.blockers[place] += more
                square._set(place, WALL if self.blockers[place] else self.large[place])
