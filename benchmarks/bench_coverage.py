"""Coverage of floor plans and of robots' own maps, beside coverage-path-planner; then size."""

import json
import runpy
from functools import cache, partial
from importlib.util import find_spec
from math import pi
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks.measure import SHARED, cpu_time, in_child, peak_bytes, seconds, table
from onestroke import Board, coverage
from onestroke.sweeping import checker
from onestroke.sweeping.machine import Machine
from onestroke.sweeping.rooms import wall_angles
from onestroke.sweeping.space import Space
from tests.sweeping.floors import PIXEL, noisy, offices, swept, turned

SEED = 101  # tuning uses those below 100
RADIUS, WIDTH, SPEED, TURN = 0.17, 0.3, 0.3, 2
SIZES = {"radius": RADIUS, "width": WIDTH, "seed": SEED}
PLANS = SHARED and SHARED / "data" / "plans"
ROBOTS_OWN = {"ballcollector": 0.025, "ecn_amphi": 0.02, "rover_lab": 0.05}


def drawn_maps():
    """Each map's name, shades and resolution, and the minutes on record for plain lanes."""
    if not PLANS:
        floor = offices(4, 3, SEED)
        yield "offices", floor * 255, PIXEL, None
        yield "offices, turned 30°", turned(floor, 30) * 255, PIXEL, None
        return
    for record in map(json.loads, (PLANS / "coverage.jsonl").read_text().splitlines()):
        name, shades = record["map"].partition(".")[0], cv2.imread(PLANS / record["map"], 0)
        if degrees := record.get("turned"):
            name, shades = f"{name}, turned {degrees}°", turned(shades, degrees)
        yield name, shades, PIXEL, record["plain"]["minutes"]


def noisy_maps():
    if not PLANS:
        yield "offices, noisy", noisy(offices(3, 2, SEED), SEED) * 255, PIXEL, None
        return
    for name, resolution in ROBOTS_OWN.items():
        yield name, cv2.imread(PLANS / "ros" / f"{name}.pgm", 0), resolution, None


@cache
def referee():
    return runpy.run_path(SHARED / "tools" / "coverage_referee.py")["judge"]


def judged(floor, resolution, path):
    """The share swept, the minutes and the least clearance of a path in pixels."""
    minutes = checker.seconds((path * resolution).tolist(), SPEED, TURN) / 60
    clearance = checker.clearance(floor, path.tolist(), 1 / resolution) * resolution
    if SHARED:
        return referee()(floor, resolution, path, RADIUS, WIDTH)["share"], minutes, clearance
    return swept(floor, [path], RADIUS / resolution, WIDTH / resolution)[1], minutes, clearance


def ours(shades, resolution, robots=1):
    """From the picture's file to the checked trips."""
    with TemporaryDirectory() as folder:
        cv2.imwrite(file := Path(folder, "map.png"), np.uint8(shades))
        return cpu_time(lambda: coverage(file, resolution=resolution, robots=robots, **SIZES))


def peer(floor, resolution):
    """Its CPU seconds and its path, at the better of the walls' two angles.

    It takes polygons for the machine's centre, which are made for it and not timed.
    """
    import coverage_path_planner as planner

    fine = np.pad(floor, 1).repeat(5, 0).repeat(5, 1).astype(np.uint8)
    clear = (cv2.distanceTransform(fine, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) - 0.5) * resolution / 5
    _, parts, stats, _ = cv2.connectedComponentsWithStats(np.uint8(clear >= RADIUS + 0.015))
    largest = np.uint8(parts == 1 + stats[1:, cv2.CC_STAT_AREA].argmax())
    rings = cv2.findContours(largest, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    outline, *holes = (
        [
            planner.Point(*point)
            for point in ((cv2.approxPolyDP(ring, 0.075 / resolution, True)[:, 0] + 0.5) / 5 - 1)
            * resolution
        ]
        for ring in sorted(rings, key=cv2.contourArea, reverse=True)
    )
    world = planner.Environment(planner.Polygon(outline))
    for hole in holes:
        world.addObstacle(planner.Polygon(hole))
    settings = planner.PathSettings()
    settings.pattern, settings.offset, settings.distanceToBorder = "lines", WIDTH, 0.2
    settings.mowArea = settings.mowBorder = settings.mowExclusionsBorder = True
    settings.borderLaps = settings.exclusionsBorderLaps = 1
    angle = wall_angles(Space(floor, resolution, Machine(RADIUS, WIDTH, SPEED, TURN), None))[0]
    row, col = np.unravel_index((clear * largest).argmax(), clear.shape)  # it fails from an edge
    start = planner.Point((col / 5 - 1) * resolution, (row / 5 - 1) * resolution)
    task, runs = partial(planner.PathService().computeFullTask, world, settings, start), []
    for settings.angle in angle, angle + pi / 2:
        spent, result = cpu_time(task)
        points = [(point.x, point.y) for point in result.path.getPoints()]
        if len(points) > 2:
            runs.append((checker.seconds(points, SPEED, TURN), spent, points))
    _, spent, points = min(runs)
    return spent, np.array(points) / resolution


def beside_peer(maps):
    totals = {}
    for name, shades, resolution, plain in maps:
        floor, (spent, found) = shades >= 250, ours(shades, resolution)
        path = np.array([found.ground.frame.to_raster(*at) for at in found.trips[0].points])
        runs = {"onestroke": (spent, path)}
        if find_spec("coverage_path_planner"):
            runs["coverage-path-planner"] = peer(floor, resolution)
        for method, (spent, path) in runs.items():
            share, minutes, clearance = judged(floor, resolution, path)
            totals.setdefault(method, []).append((share, minutes, spent))
            figures = f"{share:.1%}", f"{minutes:.1f}", f"{clearance:.3f} m", seconds(spent)
            if method == "onestroke":
                yield name, method, *figures, f"{found.covered:.1%}", plain or "-"
            else:
                yield "", method, *figures, "", ""
    for method, rows in totals.items():
        shares, minutes, spent = zip(*rows, strict=True)
        figures = f"{mean(shares):.1%}", f"{sum(minutes):.1f}", "", seconds(sum(spent))
        yield "all", method, *figures, "", ""


def three_robots():
    for name, shades, resolution, _ in drawn_maps():
        one, three = (ours(shades, resolution, robots)[1].minutes for robots in (1, 3))
        yield name, f"{one:.1f}", f"{three:.1f}", f"{three / one:.3f}"


def large(across, down):
    board = Board.from_array(offices(across, down, SEED))
    coverage(Board.from_array(np.ones((9, 9))), resolution=PIXEL, **SIZES)  # for its imports
    before = peak_bytes()
    spent, found = cpu_time(lambda: coverage(board, resolution=PIXEL, **SIZES))
    return found.area, found.covered, spent, peak_bytes() - before


def sizes():
    for rooms in (4, 3), (7, 6), (12, 11):
        area, covered, spent, memory = in_child(large, *rooms)
        each = seconds(100 * spent / area), f"{100 * memory / area / 1e6:.1f} MB"
        yield f"{area:,.0f}", f"{covered:.1%}", seconds(spent), *each


def main():
    header = ["map", "planner", "swept", "minutes", "clearance", "CPU", "own figure", "plain lanes"]
    table("Floor plans", header, beside_peer(drawn_maps()))
    table("Robots' own maps", header, beside_peer(noisy_maps()))
    table("The busiest of three robots", ["map", "one", "three", "ratio"], three_robots())
    header = ["m²", "swept", "CPU", "CPU for 100 m²", "memory for 100 m²"]
    table("Offices of growing size", header, sizes())
