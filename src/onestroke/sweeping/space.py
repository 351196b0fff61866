"""Where the machine's centre may be.

The planner works on a lattice that has a node at each corner of the map's pixels, or of equal parts
of them, and its unit of length is the lattice's step. The nearest point of a square obstacle to a
node is another node, so a distance transform gives each node's clearance exactly.
"""

from __future__ import annotations

from math import ceil, hypot, sqrt

import cv2
import numpy as np
from numpy.typing import NDArray

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.sweeping._motion import Motion
from onestroke.sweeping._strip import Strip
from onestroke.sweeping.machine import Machine, Mask, Points

MAX_NODES = 100_000_000
STEPS_A_RADIUS = 6  # at least; a map with over three times as many is made coarser
MARGIN = 0.01  # of the radius. It is added, so that rounding cannot bring a path too near
DOCK_RADII = 6  # how far a dock may be moved


class Space:
    """`reach` marks the nodes that the machine can drive to from `dock`.

    `floor` and the `dock` that is given are in pixels, and the top left pixel spans 0 to 1.
    """

    def __init__(
        self, floor: Mask, resolution: float, machine: Machine, dock: complex | None
    ) -> None:
        self.machine = machine
        fine = min(max(machine.radius, machine.width / 6), machine.width) / STEPS_A_RADIUS
        split, merge = ceil(resolution / fine), max(int(fine / 3 / resolution), 1)
        split += split == 1 and 2 * resolution > fine  # for a node in the middle of each gap
        self.step = resolution * merge / split  # in metres
        self.radius, self.width = machine.radius / self.step, machine.width / self.step
        self.motion = Motion(self.step / machine.speed, machine.spin)

        left, top, cols, rows = cv2.boundingRect(floor.view(np.uint8))
        if 2 * machine.radius > min(rows, cols) * resolution:
            raise _fits_nowhere(machine)
        if machine.width > max(rows, cols) * resolution:
            raise BoardError(Message("The tool is wider than the whole floor. Check its units."))
        border = ceil(max(self.radius, self.width / 2)) + 2
        if (rows * split / merge + 2 * border) * (cols * split / merge + 2 * border) > MAX_NODES:
            raise too_large()
        self.pixels = merge / split  # in a step
        self.origin = complex(left, top) - border * (1 + 1j) * self.pixels
        self.floor = _squares(floor[top : top + rows, left : left + cols], split, merge, border)
        free = cv2.erode(self.floor, np.ones((2, 2), np.uint8))  # a node, and its four squares
        self.clearance = cv2.distanceTransform(free, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)

        # An obstacle's edge may lie half a step aside from its nodes, and the middle of a step
        # between two nodes, half a diagonal from them.
        guard = hypot(self.radius * (1 + MARGIN), 0.5)
        blocked = packed(np.pad(free == 0, border, constant_values=True))
        bits, no_counts = blocked.ravel().data, np.zeros(1, np.uint16).data
        self.walls = Strip(bits, no_counts, len(blocked), guard, 1, border * (1 + 1j))
        fits = self.clearance > hypot(guard, sqrt(0.5)) + 1e-3
        count, parts, stats, _ = cv2.connectedComponentsWithStats(fits.view(np.uint8))
        if count == 1:
            raise _fits_nowhere(machine)
        if dock is None:
            self.reach = parts == 1 + stats[1:, cv2.CC_STAT_AREA].argmax()
        else:
            self.berth = self._berth((dock - self.origin) / self.pixels, fits)
            self.reach = parts == parts[int(self.berth[-1].imag), int(self.berth[-1].real)]
        found = cv2.findContours(self.reach.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        self.outlines: list[Points] = [ring[:, 0] @ np.array([1, 1j]) for ring in found[0]]
        if dock is None:  # at the edge, where docks stand, and as central as that allows
            edge = self.outlines[np.argmax([len(outline) for outline in self.outlines])]
            self.berth = edge.take([np.abs(edge - edge.mean()).argmin()])
        self.dock = complex(self.berth[0])

    def to_pixels(self, points: Points) -> Points:
        return points * self.pixels + self.origin

    def _berth(self, dock: complex, fits: Mask) -> Points:
        """The dock, moved if it must be, and then a node in sight of it.

        It moves over the floor, and so never to the other side of a wall. It may begin inside an
        obstacle, by up to a radius, since a map often shows the dock itself as one.
        """
        outside = BoardError(Message("The dock is outside the floor, or in a keep-out zone."))
        if not (0 < dock.imag < fits.shape[0] and 0 < dock.real < fits.shape[1]):
            raise outside
        far = ceil(DOCK_RADII * self.radius) + 2
        left, top = max(int(dock.real) - far, 0), max(int(dock.imag) - far, 0)
        near = np.s_[top : int(dock.imag) + far, left : int(dock.real) + far]
        free, fits = self.clearance[near] > 0, fits[near]
        rows, cols = np.indices(free.shape)
        nodes = cols + left + (rows + top) * 1j
        away = np.where(free, np.abs(nodes - dock), np.inf)
        if away.min() > self.radius + 1:
            raise outside
        met = away == away.min()
        for _ in range(far):
            found = (met & fits).any()
            met = cv2.dilate(met.view(np.uint8), np.ones((3, 3), np.uint8)).view(bool) & free
            if found:
                node = nodes.flat[np.where(met & fits, away, np.inf).argmin()]
                return np.array([node] if self.walls.touches(dock, node) else [dock, node])
        raise BoardError(Message("The machine does not fit at the dock, or anywhere near it."))


def packed(mask: Mask) -> NDArray[np.uint64]:
    """Rows of words, as a `Strip` takes them."""
    whole = np.pad(mask, ((0, 0), (0, -mask.shape[1] % 64)))
    return np.packbits(whole, axis=1, bitorder="little").view("<u8").astype(np.uint64)


def too_large() -> BoardError:
    return BoardError(
        Message("The map is too large for so small a machine. Check the units, or crop the map.")
    )


def _fits_nowhere(machine: Machine) -> BoardError:
    return BoardError(
        Message("A machine of radius {radius:g} m fits nowhere on this map.", radius=machine.radius)
    )


def _squares(floor: Mask, split: int, merge: int, border: int) -> NDArray[np.uint8]:
    """The lattice's squares. One that is made of several pixels is floor if they all are."""
    if merge > 1:
        floor = np.pad(floor, [(0, -size % merge) for size in floor.shape])
        floor = np.asarray(floor.reshape(len(floor) // merge, merge, -1, merge).all(axis=(1, 3)))
    return np.pad(floor.repeat(split, 0).repeat(split, 1), border).view(np.uint8)
