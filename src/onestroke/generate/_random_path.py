"""A random path that can be bent, lengthened and shortened, and always stays one path.

Each cell's byte has bit `1 << way` for the ways by which the path leaves it, and `ON` if the path
is there at all. Most changes *flip* a unit square, swapping its drawn sides for its blank ones:

    one side, two holes    three sides      two sides, one hole
    o-o      o o           the reverse,     o-o      o .
             | |           which shortens     |      |
    . .      o-o                            . o      o-o
"""

from __future__ import annotations

from array import array

import cython

if not cython.compiled:
    from onestroke.base._bits import lowest_bit
    from onestroke.base._random import Random

    WAYS, ON = 15, 16


class RandomPath:
    """A path along `links`, those of a padded grid. It begins as the single cell `first`."""

    def __init__(self, links: bytes, stride: int, first: int, counter: int) -> None:
        self.links, self.stride, self.random = links, stride, Random(counter)
        self.offsets = array("i", [1, stride, -1, -stride])
        self.lines = bytearray(len(links))
        self.tips = array("i", [first, first])
        self.lines[self.tips[0]] = ON
        self.length: int = 1

    def saved(self) -> tuple[bytes, int, int, int]:
        """The cells' bytes, the two tips and the length."""
        return bytes(self.lines), self.tips[0], self.tips[1], self.length

    def restore(self, lines: bytes, start: int, end: int, length: int) -> None:
        for cell in range(len(lines)):
            self.lines[cell] = lines[cell]
        self.tips[0], self.tips[1], self.length = start, end, length

    def path(self) -> list[int]:
        """Every cell from the first tip to the second."""
        cell, way, cells = self.tips[0], -1, [self.tips[0]]
        while cell != self.tips[1]:
            way = self._onward(cell, way)
            cell += self.offsets[way]
            cells.append(cell)
        return cells

    def flood(self) -> None:
        """From its first cell, spread as the outline of a random tree of 2×2 blocks.

        That fills a whole rectangle, given its last cell to begin from.
        """
        border = array("i", [self.tips[1]]) * (len(self.lines) + 2)
        with cython.nogil:
            for _ in range(1 + (self.tips[0] % self.stride) % 2):
                self._extend(1, 2)
            border[0], size = self.tips[1], 1
            while size:
                size -= 1
                pick = self.random.below(size + 1)
                cell, border[pick] = border[pick], border[size]
                for way in range(4):
                    reached = self._annex(cell, way)
                    if reached:
                        border[size], size = reached, size + 1

    def shake(self, steps: int, goal: int) -> None:
        """Try to flip `steps` squares, changing the length only towards `goal`."""
        with cython.nogil:
            for _ in range(steps):
                corner = self.random.below(len(self.lines) - self.stride - 1)
                change = self._flip(corner)
                astray = change * (self.length - goal) > 0
                if astray and (change > 0 or not self._hand_over(corner)):
                    self._flip(corner)

    def wander(self, steps: int, goal: int) -> None:
        """Move the tips for about `steps` steps, changing the length only towards `goal`."""
        with cython.nogil:
            while steps > 0:
                tip, way = self.random.below(2), self.random.below(4)
                steps -= 1
                if self.length > goal:
                    self._retract(tip)
                elif self.length == goal or not self._extend(tip, way):
                    steps -= self._bite(tip, way)

    def twitch(self) -> None:
        """Make a few changes in one place, whatever they do to the length."""
        if self.random.below(4) == 0:
            tip = self.random.below(2)
            for _ in range(self.random.below(3)):
                self._retract(tip)
            for _ in range(self.random.below(4)):
                way = self.random.below(4)
                if not self._extend(tip, way):
                    self._bite(tip, way)
            return
        corner, last = 0, len(self.lines) - self.stride - 2
        for _ in range(len(self.lines)):
            corner = self.random.below(last + 1)
            if self._can_flip(corner):
                break
        self._flip(corner)
        for _ in range(self.random.below(8)):
            near = corner + (self.random.below(3) - 1) * self.stride + self.random.below(3) - 1
            if near != corner and 0 <= near <= last:
                self._flip(near)

    def rove(self, marks: bytes, bites: int) -> bool:
        """Move the tips, if they can move, until both are marked; False if `bites` are too few."""
        moved = False
        for _ in range(bites):
            tip = self.random.below(2)
            if marks[self.tips[tip]] and not marks[self.tips[1 - tip]] and self.random.below(4):
                tip = 1 - tip
            moved |= self._bite(tip, self.random.below(4)) > 0
            if moved and marks[self.tips[0]] and marks[self.tips[1]]:
                return True
        return not moved and marks[self.tips[0]] != 0 and marks[self.tips[1]] != 0

    def _annex(self, cell: int, way: int) -> int:
        """Grow from the block of `cell` over the next one that way; return a cell gained, or 0."""
        row, col = cell // self.stride - 1, cell % self.stride - 1
        corner = (row - row % 2 + 1) * self.stride + col - col % 2 + 1
        self._grow(corner)
        if not self._grow(corner + self.offsets[way]):
            return 0
        self._grow(corner + 2 * self.offsets[way])
        return corner + 2 * self.offsets[way]

    def _grow(self, corner: int) -> bool:
        return self._can_flip(corner) and self._holes(corner) == 2 and self._flip(corner) > 0

    def _hand_over(self, corner: int) -> bool:
        """Give the two cells that a square has lost to the part of the path beyond them."""
        across, down = 1 - 2 * self.random.below(2), self.stride * (1 - 2 * self.random.below(2))
        return self._grow(corner + across) or self._grow(corner + down)

    def _flip(self, corner: int) -> int:
        """Flip the square with this top left corner, if it can be; return the change in length."""
        if not self._can_flip(corner):
            return 0
        before, cell = self.length, corner
        for way in range(4):
            self._toggle(cell, way)
            cell += self.offsets[way]
        for way in range(4):
            self._tidy(cell)
            cell += self.offsets[way]
        return self.length - before

    def _can_flip(self, corner: int) -> bool:
        sides, cell = 0, corner
        for way in range(4):
            if not self.links[cell] >> way & 1:
                return False
            sides += self.lines[cell] >> way & 1
            cell += self.offsets[way]
        return sides > 0 and sides + self._holes(corner) == 3

    def _holes(self, corner: int) -> int:
        above = (self.lines[corner] & ON) + (self.lines[corner + 1] & ON)
        below = (self.lines[corner + self.stride] & ON) + (
            self.lines[corner + self.stride + 1] & ON
        )
        return 4 - (above + below) // ON

    def _extend(self, tip: int, way: int) -> bool:
        cell = self.tips[tip] + self.offsets[way]
        if self.lines[cell] or not self.links[self.tips[tip]] >> way & 1:
            return False
        self._toggle(self.tips[tip], way)
        self._tidy(cell)
        self.tips[tip] = cell
        return True

    def _retract(self, tip: int) -> None:
        if self.length > 2:
            cell = self.tips[tip]
            way = self._onward(cell, -1)
            self._toggle(cell, way)
            self._tidy(cell)
            self.tips[tip] = cell + self.offsets[way]

    def _bite(self, tip: int, way: int) -> int:
        """Join a tip to the path beside it and open the ring so made; return the ring's length."""
        cell = self.tips[tip]
        bitten = cell + self.offsets[way]
        if not self.lines[bitten] or not (self.links[cell] ^ self.lines[cell]) >> way & 1:
            return 0
        ring, last_way = 1, -1
        while cell != bitten:
            last_way = self._onward(cell, last_way)
            cell += self.offsets[last_way]
            ring += 1
        self._toggle(self.tips[tip], way)
        self._toggle(bitten, last_way ^ 2)
        self.tips[tip] = bitten - self.offsets[last_way]
        return ring

    def _onward(self, cell: int, came: int) -> int:
        """The way by which the path leaves a cell that it entered by way `came`, or -1 at a tip."""
        back = 0 if came < 0 else 1 << (came ^ 2)
        return lowest_bit(self.lines[cell] & WAYS & ~back)

    def _toggle(self, cell: int, way: int) -> None:
        self.lines[cell] ^= 1 << way
        self.lines[cell + self.offsets[way]] ^= 1 << (way ^ 2)

    def _tidy(self, cell: int) -> None:
        """Bring a cell's `ON`, and the length, into line with its ways."""
        ways = self.lines[cell] & WAYS
        self.length += (ways != 0) - self.lines[cell] // ON
        self.lines[cell] = ways | ON if ways else 0
