"""Go along a route: add up what it costs, or read it from a field's steps."""

from __future__ import annotations

from array import array
from math import sqrt

from onestroke.model.grid import Grid

ROOT_TWO = sqrt(2)
WAY_OF_STEP = bytes([6, 3, 7, 2, 8, 0, 5, 1, 4])  # by `3 * down + right + 4`; 8 is none


class Meter:
    """The cost of routes on one grid. Ask for it through `Grid.prepared`."""

    def __init__(self, grid: Grid) -> None:
        self.offsets, self.itemsize = array("i", grid.eight_offsets), 0
        if grid.costs is not None:
            self.itemsize = grid.costs.itemsize
            if self.itemsize == 1:
                self.small = grid.costs.data
            else:
                self.large = grid.costs.data

    def cost(self, at: int, ways: bytes) -> float:
        """What a route from `at` costs: an integer, if it is exactly one."""
        straight = slanted = 0.0
        for way in ways:
            at += self.offsets[way]
            paid = 1.0
            if self.itemsize:
                paid = self.small[at] if self.itemsize == 1 else self.large[at]
            if way < 4:
                straight += paid
            else:
                slanted += paid
        total = straight + slanted * ROOT_TWO
        if total % 1 == 0 and total <= 2.0**53:
            return int(total)
        return total


def follow(steps: memoryview, stride: int, at: int) -> bytes:
    """The ways from a cell to where the steps stop. Each cell has a down and then a right."""
    ways, way_of_step = bytearray(), WAY_OF_STEP
    while steps[2 * at] or steps[2 * at + 1]:
        down, right = steps[2 * at], steps[2 * at + 1]
        ways.append(way_of_step[3 * down + right + 4])
        at += down * stride + right
    return bytes(ways)
