from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from onestroke import BoardError, GaveUp
from onestroke.base.clock import COMPILED, Clock, watching
from onestroke.model.frame import Frame
from onestroke.sweeping import checker, planner
from onestroke.sweeping.machine import Machine
from onestroke.sweeping.space import Space
from tests.sweeping.floors import PIXEL, nearest_obstacle, noisy, offices, swept, turned

VACUUM = Machine(radius=0.17, width=0.3, speed=0.3, turn=2)
compiled = pytest.mark.skipif(not COMPILED, reason="takes minutes without compiled kernels")


def frame_of(floor, pixel=PIXEL):
    return Frame.from_origin((0, 0, 0), pixel, len(floor))


def plan(floor, machine=VACUUM, pixel=PIXEL, timeout=None, **options):
    return planner.plan(floor, frame_of(floor, pixel), machine, Clock(timeout), **options)


def in_pixels(floor, found):
    return [[frame_of(floor).to_raster(*point) for point in trip.points] for trip in found.trips]


def lanes_along(found, degrees):
    """The metres driven within a degree of a direction, or of square to it."""
    legs = np.diff(np.array(found.trips[0].points) @ [1, 1j])
    return abs(legs)[abs((np.angle(legs, deg=True) - degrees + 45) % 90 - 45) < 1].sum()


@cache
def alone():
    return plan(offices(2, 2))


def test_a_small_room_with_a_pillar():
    floor = np.ones((26, 34), bool)
    floor[12:14, 16:18] = False
    found = plan(floor)
    assert found.covered > 0.95
    assert nearest_obstacle(floor, in_pixels(floor, found)[0]) * PIXEL >= 0.17


@compiled
@pytest.mark.parametrize(
    "floor", [offices(2, 1), turned(offices(1, 1), 30), noisy(offices(2, 1))], ids=range(3)
)
def test_the_figures_are_true(floor):
    found = plan(floor)
    area, share = swept(floor, in_pixels(floor, found), 0.17 / PIXEL, 0.3 / PIXEL)
    assert found.area == pytest.approx(area * PIXEL**2, rel=0.01)
    assert found.covered == pytest.approx(share, abs=0.005)
    assert found.covered > 0.975
    assert found.trips[0].minutes < 1.9 * found.area / 0.3 / 0.3 / 60
    assert found.reached.sum() / 255 * PIXEL**2 == pytest.approx(found.area, rel=0.02)
    assert not (found.reached > 128)[~floor].any()


@compiled
@pytest.mark.parametrize("seed", range(30))
def test_any_machine_keeps_clear_on_any_map(seed):
    random = np.random.default_rng(seed)
    radius, width = random.choice([0.02, 0.17, 0.3]), random.choice([0.15, 0.3, 0.9])
    pixel = random.choice([0.02, 0.05, 0.13, 0.5])
    shape = (random.uniform(6, 9, 2) * max(radius, width / 2) / pixel).astype(int) + 2
    floor = np.ones(shape, bool)
    floor[tuple(random.integers(0, shape, (2, 2)).T)] = False
    frame = Frame.from_origin(tuple(random.normal(size=3)), pixel, len(floor))
    machine = Machine(radius, width, 0.5, random.choice([0, 2]))
    for trip in planner.plan(floor, frame, machine, Clock(), robots=1 + seed % 2).trips:
        points = [frame.to_raster(*point) for point in trip.points]
        assert nearest_obstacle(floor, points, step=0.2) * pixel >= radius


@compiled
def test_each_room_has_its_own_angle():
    slanted = turned(np.ones((70, 110), bool), 30)
    floor = np.pad(slanted, ((0, 0), (90, 0)))
    floor[40:140, 2:100] = floor[80:100, 100:170] = True
    found = plan(floor)
    assert min(lanes_along(found, 0), lanes_along(found, 30)) > 0.25 * found.trips[0].length
    assert lanes_along(found, 0) + lanes_along(found, 30) > 0.85 * found.trips[0].length


@compiled
@pytest.mark.parametrize(("door", "passes"), [(7, True), (6, False)])
def test_a_door_a_centimetre_wider_than_the_machine_is_used(door, passes):
    floor = np.ones((40, 83), bool)
    floor[:, 40:43] = False
    floor[15 : 15 + door, 40:43] = True
    found = plan(floor, dock=(1, 1))
    assert any(x > 2.5 for x, _ in found.trips[0].points) == passes
    assert found.area == pytest.approx(7.7 if passes else 3.85, abs=0.1)


@compiled
def test_a_seed_gives_one_path():
    floor = offices(1, 1)
    assert plan(floor, seed=3).trips == plan(floor, seed=3).trips != plan(floor, seed=4).trips


@compiled
@pytest.mark.parametrize(("robots", "battery"), [(3, None), (1, 6), (2, 5), (40, None)])
def test_trips_share_the_work(robots, battery):
    found = plan(offices(2, 2), robots=robots, battery=battery)
    busy = [sum(t.minutes for t in found.trips if t.robot == robot) for robot in range(robots)]
    assert max(busy) < 1.15 * alone().trips[0].minutes / robots + 1.5
    assert max(trip.minutes for trip in found.trips) <= (battery or np.inf)
    assert {trip.points[at] for trip in found.trips for at in (0, -1)} == {found.trips[0].points[0]}
    assert found.covered >= alone().covered - 1e-4


@compiled
def test_a_battery_that_is_too_small_is_told_what_would_do():
    floor = offices(2, 1)
    with pytest.raises(BoardError, match=r"battery of 0\.2 minutes") as error:
        plan(floor, battery=0.2)
    needed = error.value.message.values["needed"]
    assert max(trip.minutes for trip in plan(floor, battery=needed).trips) <= needed < 2


def test_a_dock_is_kept_or_moved_but_never_through_a_wall():
    floor = np.ones((40, 40), bool)
    floor[:, 20] = floor[:30, 15] = False  # a niche, too narrow, with open floor just over the wall

    def dock(at):
        space = Space(floor, PIXEL, VACUUM, at)
        return space.to_pixels(space.berth)[0]

    assert dock(7.31 + 9.77j) == pytest.approx(7.31 + 9.77j)
    assert dock(0.2 + 10j) == dock(-1 + 10j) == 3.5 + 10j
    assert dock(19.5 + 25j).real < 20
    with pytest.raises(BoardError, match="does not fit at the dock"):
        dock(19 + 2j)
    for far in -9 + 10j, 1e30j, 500:
        with pytest.raises(BoardError, match="outside the floor"):
            dock(far)


@pytest.mark.parametrize("floor", [np.eye(50, dtype=bool), np.zeros((9, 9), bool)])
def test_a_machine_that_fits_nowhere(floor):
    with pytest.raises(BoardError, match="fits nowhere"):
        plan(floor)


def test_a_machine_that_only_just_fits_sweeps_where_it_stands():
    found = plan(np.ones((7, 7), bool), robots=2, battery=1)
    assert [trip.points for trip in found.trips] == [((0.175, 0.175),) * 2]
    assert found.covered > 0.9


def test_a_map_far_too_large_is_refused():
    with pytest.raises(BoardError, match="too large"):
        plan(np.ones((500, 500), bool), pixel=5)


@compiled
@pytest.mark.parametrize("share", [0, 1 / 3])
def test_the_best_path_so_far_is_given_when_time_is_up(share, monkeypatch):
    now = [0]
    for module in "base.clock", "sweeping.planner":
        monkeypatch.setattr(
            f"onestroke.{module}.monotonic", lambda: now.append(now[-1] + 1e-3) or now[-1]
        )
    with watching(lambda stage, done: done == share and now.append(99.99)):
        found = plan(offices(2, 2), timeout=100, robots=2)
    assert alone().finished and not found.finished
    assert found.covered > 0.95 and len(found.trips) == 2
    with pytest.raises(GaveUp):
        plan(offices(2, 2), timeout=0)


def test_a_path_that_grazes_a_wall_never_reaches_the_user(monkeypatch):
    monkeypatch.setattr("onestroke.sweeping.space.MARGIN", -0.2)
    with pytest.raises(RuntimeError, match="wrong coverage path"):
        plan(np.ones((12, 14), bool))


@pytest.mark.parametrize("seed", range(4))
def test_the_checker_and_the_planner_agree_with_brute_force(seed):
    random = np.random.default_rng(seed)
    floor = random.random((30, 30)) > 0.01
    space = Space(floor, PIXEL, Machine(0.1, 0.3, 1, 1), None)
    verdicts = set()
    for leg in pairwise(random.uniform(0.1, 29.9, (80, 2)).tolist()):
        truth = nearest_obstacle(floor, leg, step=0.01)
        assert checker.clearance(floor, leg, 40) == pytest.approx(truth, abs=0.011)
        touches = space.walls.touches(*((complex(*at) - space.origin) / space.pixels for at in leg))
        assert touches if truth < 2 else not touches or truth < 2.05
        verdicts.add(touches)
    assert verdicts == {True, False}


@compiled
@pytest.mark.parametrize("width", [2, 4, 8])
@pytest.mark.parametrize("floor", [offices(1, 2), noisy(offices(2, 1))], ids=range(2))
def test_a_tool_as_wide_as_a_room_still_sweeps_it(floor, width):
    found = plan(floor, Machine(0.25, width, 0.3, 2))
    area, share = swept(floor, in_pixels(floor, found), 0.25 / PIXEL, width / PIXEL)
    assert share > 0.98
    assert (found.area, found.covered) == pytest.approx((area * PIXEL**2, share), rel=0.01)


@compiled
@pytest.mark.parametrize("seed", [9, 137, 223, 528])
def test_a_dock_in_a_tight_slanted_corridor_is_joined_to_the_rest(seed):
    """From there, no corner of the lap is in sight."""
    random = np.random.default_rng(seed)
    angle, corridor = random.uniform(0, 1.5), random.uniform(0.38, 0.48)
    down, across = (np.mgrid[:200, :200] - 99.5) * PIXEL
    point = (across + 1j * down) * np.exp(-1j * angle)
    along, aside = abs(point.real), abs(point.imag)
    assert plan((along < 4) & ((aside < corridor / 2) | (along > 1.5) & (aside < 2))).covered > 0.95


def test_a_width_in_the_wrong_unit_is_refused():
    with pytest.raises(BoardError, match="wider than the whole floor"):
        plan(np.ones((80, 120), bool), Machine(radius=0.17, width=30, speed=0.3, turn=2))
