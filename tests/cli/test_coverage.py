import csv
import runpy
import sys
from dataclasses import replace
from importlib import import_module
from itertools import pairwise
from math import atan2, dist, remainder, tau
from pathlib import Path
from types import SimpleNamespace as Fields

import numpy as np
import pytest
import yaml
from PIL import Image

import onestroke as library
from onestroke.base.clock import COMPILED, watching
from onestroke.render.palette import END

pytestmark = pytest.mark.skipif(not COMPILED, reason="takes minutes without compiled kernels")

ROOM = "coverage room.yaml --radius 0.17m --width 0.3m"
SIZES = {"radius": 0.17, "width": 0.3}


def save_map(name, shades, resolution, origin):
    Image.fromarray(np.uint8(shades)).save(f"{name}.pgm")
    Path(f"{name}.yaml").write_text(
        f"image: {name}.pgm\nresolution: {resolution}\norigin: {origin}\n"
        "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.25\n"
    )


@pytest.fixture(autouse=True)
def room(folder):
    """Floor from (-1, 2) to (2, 4), with a wall round it and unknown space round that."""
    save_map(
        "room",
        np.pad(np.pad(np.full((40, 60), 254), 1), 3, constant_values=205),
        0.05,
        [-1.2, 1.8, 0],
    )


def test_the_command_and_the_library_agree_on_a_path_in_the_maps_frame(onestroke):
    record = onestroke(f"{ROOM} --dock -0.5 2.5 --json").record
    import_module("onestroke.ask.coverage")  # no module may take the place of the function

    assert record == library.coverage("room.yaml", **SIZES, dock=(-0.5, 2.5)).to_dict()
    assert (record["id"], record["status"], record["dock_moved"]) == ("room", "solved", 0)
    assert record["area"] + record["out_of_reach"] == pytest.approx(6, abs=0.011)
    (trip,) = record["trips"]
    points = np.array(trip["points"])
    assert trip["points"][0] == trip["points"][-1] == [-0.5, 2.5]
    assert [*points.min(0), *points.max(0)] == pytest.approx([-0.82, 2.18, 1.82, 3.82], abs=0.01)
    legs = np.diff(points @ [1, 1j])
    turned = abs(np.angle(legs[1:] / legs[:-1])).sum() / (tau / 4)
    assert trip["length"] == pytest.approx(abs(legs).sum(), abs=0.01)
    assert record["minutes"] == pytest.approx((trip["length"] / 0.3 + 2 * turned) / 60, abs=0.01)


def test_a_picture_has_its_origin_at_the_bottom_left(onestroke):
    asked = "coverage room.pgm --radius 17cm --width 300mm"
    assert onestroke(asked).is_refusal("--resolution")
    points = np.array(onestroke(f"{asked} --resolution 0.05 --json").record["trips"][0]["points"])
    assert [*points.min(0), *points.max(0)] == pytest.approx([0.38, 0.38, 3.02, 2.02], abs=0.01)


def test_a_keep_out_mask_has_its_own_frame_and_is_never_written_over(onestroke):
    save_map("mask", [[0, 205], [254, 254]], 0.4, [0.01, 2.4, 0])  # the first pixel alone blocks
    found = library.coverage("room.yaml", **SIZES, keep_out="mask.yaml")
    x, y, _ = np.transpose(found.trips[0].poses(0.01))
    away = np.hypot((abs(x - 0.21) - 0.2).clip(0), (abs(y - 3) - 0.2).clip(0))
    assert 0.17 <= away.min() < 0.2
    assert np.hypot(x - 0.7, y - 3).min() < 0.16
    before = Path("mask.yaml").read_bytes(), Path("room.yaml").read_bytes()
    for name in "mask", "room":
        assert onestroke(f"{ROOM} --keep-out mask.yaml -o {name}.yaml").is_refusal("is an input")
    assert before == (Path("mask.yaml").read_bytes(), Path("room.yaml").read_bytes())


def test_poses_as_csv_and_as_waypoints(onestroke):
    corners = onestroke(f"{ROOM} --spacing 10cm -o poses.csv --json").record["trips"][0]["points"]
    header, *rows = csv.reader(Path("poses.csv").read_text("utf-8-sig").splitlines())
    poses = [tuple(map(float, row[:3])) for row in rows]
    assert header[:3] == ["x", "y", "yaw"]
    assert set(map(tuple, corners)) < {pose[:2] for pose in poses}
    for (x, y, yaw), (to_x, to_y, _) in pairwise(poses):
        assert dist((x, y), (to_x, to_y)) < 0.10001
        assert abs(remainder(atan2(to_y - y, to_x - x) - yaw, tau)) < 0.001

    onestroke(f"{ROOM} --spacing 10cm -o poses.yaml")
    waypoints = yaml.safe_load(Path("poses.yaml").read_text("utf-8"))["waypoints"]
    assert list(waypoints) == [f"waypoint{n}" for n in range(len(poses))]
    for (x, y, yaw), waypoint in zip(poses, waypoints.values(), strict=True):
        w, *level, z = waypoint["orientation"]
        assert (waypoint["pose"], level) == ([x, y, 0], [0, 0])
        assert 2 * atan2(z, w) == pytest.approx(yaw, abs=1e-4)


def test_a_sealed_room_is_named_in_every_output_and_the_csv_stays_plain(onestroke):
    shades = np.full((30, 60), 254)
    shades[:, 35] = 0
    save_map("room", np.pad(np.pad(shades, 1), 3, constant_values=205), 0.05, [0, 0, 0])
    for name in "way.csv", "way.yaml", "way.svg":
        onestroke(f"{ROOM} -o {name}")
        assert b"Out of reach: 2.0 square metres." in Path(name).read_bytes().replace(b"\n", b" ")
    assert Path("way.csv").read_bytes().startswith(b"x,y,yaw,")


def test_each_robot_gets_its_own_waypoints(onestroke):
    done = onestroke(f"{ROOM} --robots 2 -o way.yaml")
    assert "not coordinated" in done.out
    assert done.is_refusal("--trip") and not Path("way.yaml").exists()
    trips = onestroke(f"{ROOM} --robots 2 --trip 1 -o way.yaml --json").record["trips"]
    waypoints = yaml.safe_load(text := Path("way.yaml").read_text("utf-8"))["waypoints"]
    assert [each["pose"][:2] for each in waypoints.values()] == trips[1]["points"]
    assert "not coordinated" in text


def test_the_picture_shows_the_floor_that_is_missed(onestroke):
    def red(found):
        library.draw.save(found, "path.png")
        pixels = np.asarray(Image.open("path.png").convert("RGB"), int)
        return (abs(pixels - END).sum(axis=2) < 30).mean()

    found = library.coverage("room.yaml", **SIZES)
    nothing_swept = found.ground._replace(missed=found.ground.reached)
    assert red(found) < 0.005 < 0.4 < red(replace(found, ground=nothing_swept))
    for kind in "svg", "pdf":
        assert onestroke(f"{ROOM} room.yaml -o two.{kind}").status == 0
    assert Path("two.svg").read_text("utf-8").count("Sweeps") == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--dock 9 9", "The dock is outside the floor, or in a keep-out zone."),
        ("--dock 1", "two numbers, X Y"),
        ("--dock nan 1", "two numbers, X Y"),
        ("--radius 17", "radius 17 m fits nowhere"),
        ("--radius 0", "--radius takes a length"),
        ("--width 6px", "--width takes a length"),
        ("--speed 0", "--speed takes a number"),
        ("--turn -1", "--turn takes a number"),
        ("--battery 0.1", "cannot reach the farthest floor and return. That takes 0."),
        ("--robots 99999", "--robots takes"),
        ("--trip 1", "from 0 to 0"),
        ("--resolution 900", "too large"),
        ("--keep-out lost.yaml", "lost.yaml: It cannot be opened."),
        ("--keep-out room.pgm", "mask's .yaml"),
        ("-o path.gif", "must end in"),
    ],
)
def test_what_cannot_be_done_gets_one_line(onestroke, options, cause):
    assert onestroke(f"{ROOM} {options}").is_refusal(cause)


def test_a_puzzle_is_no_map(onestroke):
    assert onestroke("coverage level15.txt --radius 1 --width 1").is_refusal("neither a picture")
    with pytest.raises(library.BoardError, match="radius"):
        library.coverage("room.yaml", radius=None, width=0.3)


def test_progress_is_reported_and_no_time_gives_no_path():
    shares = []
    with watching(lambda stage, share: shares.append(share)):
        library.coverage("room.yaml", **SIZES)
    known = [share for share in shares if share is not None]
    assert known == sorted(known) and len(set(known)) > 2
    late = library.coverage("room.yaml", **SIZES, timeout=0)
    assert (late.status, late.trips, list(late.to_dict())) == (
        "unknown",
        (),
        ["id", "status", "message"],
    )


def test_a_tour_of_a_map_points_here(onestroke):
    assert "onestroke coverage" in onestroke("tour room.yaml --cell 0.3m").out


@pytest.mark.parametrize("task", [True, "FOLLOW_PATH", False])
def test_the_example_hands_every_leg_to_a_mock_of_nav2(task, monkeypatch):
    followed = []
    navigator = Fields(
        get_clock=lambda: Fields(now=lambda: Fields(to_msg=lambda: 0)),
        waitUntilNav2Active=lambda: None,
        followPath=lambda path: followed.append(path) or task,
        isTaskComplete=(lambda: True) if task is True else (lambda task: True),
        getResult=lambda: 1,
    )

    def stamped(header):
        return Fields(header=header, pose=Fields(position=Fields(), orientation=Fields()))

    for name, module in {
        "rclpy": Fields(init=lambda: None),
        "geometry_msgs.msg": Fields(PoseStamped=stamped),
        "nav_msgs.msg": Fields(Path=lambda: Fields(header=Fields(), poses=[])),
        "nav2_simple_commander.robot_navigator": Fields(
            BasicNavigator=lambda: navigator, TaskResult=Fields(SUCCEEDED=1)
        ),
    }.items():
        monkeypatch.setitem(sys.modules, name, module)
    main = runpy.run_path("follow_path.py")["main"]
    if not task:
        with pytest.raises(SystemExit, match="Stopped"):
            main("room.yaml", "0", "3")
        return
    main("room.yaml", "0", "3")
    (trip,) = library.coverage("room.yaml", radius=0.22, width=0.3, dock=(0, 3)).trips
    places = [[each.pose.position for each in path.poses] for path in followed]
    assert [((a.x, a.y), (b.x, b.y)) for a, *_, b in places] == list(pairwise(trip.points))
    assert all(type(place.x) is type(place.y) is float for leg in places for place in leg)
    assert {path.header.frame_id for path in followed} == {"map"}


def test_no_picture_is_saved_over_the_mask_of_a_board():
    save_map("mask", [[0]], 0.4, [0, 2.4, 0])
    Path("link.png").hardlink_to("mask.pgm")
    found = library.coverage(library.read("room.yaml", cell=1), **SIZES, keep_out="mask.yaml")
    with pytest.raises(library.BoardError, match="is an input"):
        library.draw.save(found, "link.png")


@pytest.mark.parametrize(
    ("origin", "doubt"), [([0, 2.4, 0.2], "In the keep-out mask"), ([30, 2, 0], "blocks no floor")]
)
def test_a_doubt_about_the_mask_is_in_every_output(onestroke, origin, doubt):
    save_map("mask", [[0]], 0.4, origin)
    record = onestroke(f"{ROOM} --keep-out mask.yaml -o poses.csv --json").record
    assert doubt in record["doubts"][0]["message"]
    assert doubt in Path("poses.csv").read_text("ascii")


def test_a_resumed_run_keeps_out_of_the_present_mask(onestroke):
    run = "coverage room.pgm room.pgm --resolution 5cm --radius 0.17 --width 0.3 --keep-out m.yaml"
    save_map("m", [[0]], 0.4, [1, 1, 0])
    onestroke(f"{run} -o resumed.jsonl")
    save_map("m", [[0]], 0.4, [2, 1, 0])
    onestroke(f"{run} -o resumed.jsonl --resume")
    onestroke(f"{run} -o fresh.jsonl")
    assert Path("resumed.jsonl").read_bytes() == Path("fresh.jsonl").read_bytes()


def test_waypoints_are_of_one_map_and_no_path_leaves_old_poses_alone(onestroke):
    assert onestroke(f"{ROOM} room.yaml -o way.yaml").is_refusal("only one board")
    Path("poses.csv").write_text("old")
    onestroke(f"{ROOM} --timeout 0.000001 -o poses.csv")
    assert Path("poses.csv").read_text() == "old"
