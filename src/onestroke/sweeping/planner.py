"""Plan the coverage of a floor.

1. `space.py` finds where the machine fits, and what it can reach from the dock.
2. `layout.py` lays a lap along each edge, and lanes over the rest at an angle for each room.
3. `improve.py` joins them into one closed path, and anneals its order and its corners.
4. `trips.py` cuts that path to suit the battery and the robots.
5. `checker.py` passes each trip.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, dist, inf, log10
from time import monotonic

import cv2
import numpy as np

from onestroke.base.clock import Clock
from onestroke.base.dice import Dice
from onestroke.base.errors import GaveUp
from onestroke.model.frame import Frame
from onestroke.model.trip import Point, Trip
from onestroke.sweeping import checker
from onestroke.sweeping.improve import Improver, first_circuit
from onestroke.sweeping.layout import lay_out
from onestroke.sweeping.machine import Bytes, Machine, Mask, Points
from onestroke.sweeping.rooms import wall_angles
from onestroke.sweeping.samples import Samples, warped
from onestroke.sweeping.space import MARGIN, Space
from onestroke.sweeping.trips import trips

# Radians from the main wall to the rows of samples. The share swept is measured on other samples
# than the path was fitted to, since those would flatter it.
MEASURING_TILT, MEASURING_ACROSS = -0.07, 15


@dataclass(frozen=True, eq=False)
class Plan:
    trips: tuple[Trip, ...]
    area: float  # that the tool can reach, in square metres
    covered: float  # the share of `area` that is swept
    reached: Bytes  # how much of each of the map's pixels is part of `area`, up to 255
    missed: Bytes  # how much of each is part of `area` and not swept
    finished: bool  # the improving was not cut short


def plan(
    floor: Mask,
    frame: Frame,
    machine: Machine,
    clock: Clock,
    *,
    dock: Point | None = None,
    robots: int = 1,
    battery: float | None = None,
    seed: int = 0,
) -> Plan:
    """`dock` and the trips are in metres in `frame`, and `battery` is in minutes."""
    began = monotonic()
    space = Space(floor, frame.resolution, machine, dock and complex(*frame.to_raster(*dock)))
    dice, angles = Dice(seed), wall_angles(space)
    layout = lay_out(space, angles, clock)
    improver = Improver(space, first_circuit(space, layout, clock, dice), angles, dice)

    # To cut, check and draw the path takes about as long as it took to get this far.
    spent, left = monotonic() - began, max(clock.deadline - monotonic(), 1e-9)
    try:
        improver.run(clock.sooner(max(1 - 1.5 * spent / left, 0.5)))
        finished = True
    except GaveUp:
        finished = False
        if clock.deadline == inf:  # it was a watcher that called the work off
            raise
    seconds = inf if battery is None else 60 * battery
    shared = trips(space, improver.path, layout.laps, robots, seconds)
    found = tuple(_trip(robot, space.to_pixels(way), frame, machine) for robot, way in shared)
    _check(found, floor, frame, machine.radius, seconds)

    samples = Samples(space, angles[0] + MEASURING_TILT, MEASURING_ACROSS)
    samples.sweep(way for _, way in shared)
    reached, missed = (
        _on_pixels(mask, samples, space, floor.shape)
        for mask in (samples.wanted, samples.counts == 0)
    )
    return Plan(found, samples.count * samples.area, samples.covered(), reached, missed, finished)


def _trip(robot: int, path: Points, frame: Frame, machine: Machine) -> Trip:
    """In millimetres, unless the machine is so small that its margin needs more digits."""
    digits = max(3, ceil(-log10(machine.radius * MARGIN)))
    exact = (frame.to_world(point.real, point.imag) for point in path.tolist())
    points = [(round(x, digits) + 0.0, round(y, digits) + 0.0) for x, y in exact]
    points[1:] = [after for before, after in pairwise(points) if before != after] or points[:1]
    seconds = checker.seconds(points, machine.speed, machine.turn)
    return Trip(robot, seconds / 60, sum(map(dist, points, points[1:])), tuple(points))


def _check(found: tuple[Trip, ...], floor: Mask, frame: Frame, radius: float, most: float) -> None:
    radius /= frame.resolution
    for trip in found:
        pixels = [frame.to_raster(x, y) for x, y in trip.points]
        if (
            checker.clearance(floor, pixels, radius) < radius
            or not trip.points[0] == trip.points[-1] == found[0].points[0]
            or 60 * trip.minutes > most
        ):
            raise RuntimeError("onestroke found a wrong coverage path; please report this.")


def _on_pixels(mask: Mask, samples: Samples, space: Space, shape: tuple[int, ...]) -> Bytes:
    """How much of each of the map's pixels a mask of the samples covers."""
    scale = space.pixels / samples.view.scale
    side = round(1 / abs(scale) + 1) | 1
    shares = cv2.blur(mask.view(np.uint8) * np.uint8(255), (side, side))
    return warped(shares, scale, space.origin - samples.view.shift * scale - (0.5 + 0.5j), shape)
