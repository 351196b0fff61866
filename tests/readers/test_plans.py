"""Floor plans and ROS maps, by map_server's rules."""

import json
from io import BytesIO
from math import pi
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from onestroke import Board, BoardError, read, tour
from onestroke.model.reading import ReadOptions
from onestroke.readers import entries

KEYS = {
    "image": "map.pgm",
    "resolution": 0.05,
    "origin": [1, 2, 0],
    "negate": 0,
    "occupied_thresh": 0.65,
    "free_thresh": 0.196,
}


@pytest.fixture
def ros_map(tmp_path):
    def write(pixels=((254,) * 12,) * 6, **changes):
        keys = KEYS | changes
        name = "map.png" if np.ndim(pixels) == 3 else "map.pgm"
        Image.fromarray(np.array(pixels, np.uint8)).save(tmp_path / name)
        lines = [f"{key}: {value}\n" for key, value in keys.items() if value is not None]
        (tmp_path / "map.yaml").write_text("".join(lines))
        return tmp_path / "map.yaml"

    return write


def test_a_cell_is_free_if_all_its_pixels_are_white(ros_map):
    pixels = np.full((5, 7), 255)
    pixels[1, 3], pixels[4], pixels[:, 6] = 249, 0, 0  # the last row and column are dropped
    picture = ros_map(pixels).with_name("map.pgm")
    assert str(read(picture, cell=2)) == ".#.\n..."
    assert str(read(picture, cell="2", start_pixel=(5, 3), end_pixel=(0, 0))) == "E#.\n..S"


def test_a_pixel_that_two_cells_share_blocks_both(ros_map):
    pixels = np.full((3, 10), 255)
    pixels[0, 2] = 0
    assert str(read(ros_map(pixels), cell=2.5)) == "##.."


@pytest.mark.parametrize("cell", [6, "6", "6px", "0.3m", "30 cm", "300MM"])
def test_sizes(ros_map, cell):
    assert str(read(ros_map(), cell=cell)) == ".."


@pytest.mark.parametrize(
    ("changes", "row"),
    [
        ({}, "####.."),
        ({"negate": 1}, "..####"),
        ({"negate": "true", "mode": "scale"}, "..####"),
        ({"free_thresh": 0.25}, "####.."),
        ({"free_thresh": 0.9, "occupied_thresh": 0.1}, "#####."),
        ({"mode": "raw"}, ".#####"),
    ],
)
def test_thresholds(ros_map, changes, row):
    assert str(read(ros_map([[0, 49, 50, 205, 206, 254]], **changes), cell=1)) == row


def test_colours_are_averaged_and_what_is_not_opaque_is_blocked(ros_map):
    pixels = [[(255, 150, 255, 255), (205, 205, 205, 255), (255, 255, 255, 0)]]
    assert str(read(ros_map(pixels, image="map.png"), cell=1)) == ".##"


@pytest.mark.parametrize(("yaw", "place"), [(0, (1.45, 2.2)), (pi / 2, (0.8, 2.45))])
def test_the_origin_is_the_bottom_left_corner(ros_map, yaw, place):
    board = read(ros_map(np.full((7, 12), 255), origin=[1, 2, yaw]), cell="0.3m")
    assert board.frame.centre((0, 1)) == place
    assert Board.parse(json.dumps(board.to_dict())).frame == board.frame


def test_a_yaw_is_in_doubt(ros_map):
    path = ros_map(origin=[1, 2, 0.5])
    assert [doubt.options for doubt in read(path, cell=6).doubts] == [("--ignore-yaw",)]
    level = read(path, cell=6, ignore_yaw=True)
    assert (level.frame.centre((0, 0)), level.doubts) == ((1.15, 2.15), ())


@pytest.mark.parametrize(
    "own", ["map", 3, {"left": 1}, {"left": 1, "top": 1, "resolution": 0, "yaw": 0, "unit": "m"}]
)
def test_a_users_own_key_is_no_frame(own):
    board = Board.from_dict({"grid": ["S."], "map_frame": own})
    assert (board.frame, board.to_dict()["map_frame"]) == (None, own)


def test_a_saved_frame_is_not_taken_for_a_rule(ros_map):
    saved = Board.from_dict(read(ros_map(origin=[0, -0.3, 0]), cell=1).to_dict())
    assert (saved.notes, saved.doubts) == ((), ())


def test_the_share_of_the_floor_that_the_cells_hold_is_said(ros_map):
    path = ros_map(np.full((47, 63), 255)).with_name("map.pgm")
    assert "hold 82% of the floor" in read(path, cell=11).notes[0]
    assert not read(path, cell=1).notes


def test_a_maze_takes_the_maps_own_pixels(ros_map):
    assert read(ros_map(), job="maze").free_count == 72


def test_real_maps():
    folder = Path(__file__).parents[3] / "shared" / "data" / "plans" / "ros"
    if not folder.is_dir():
        pytest.skip("../shared, with people's own maps, is absent")
    for record in map(json.loads, (folder / "sources.jsonl").read_text().splitlines()):
        board = read(folder / record["map"], cell="0.3m")
        assert board.free_count - tour(board).unreached == record["cells_at_0.3m"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_as_windows_saves_it(ros_map, encoding):
    path = ros_map()
    path.write_text("# 地图\n" + path.read_text(), encoding, newline="\r\n")
    assert str(read(path, cell=6)) == ".."


@pytest.mark.parametrize(
    ("changes", "cell", "cause"),
    [
        ({}, None, "--cell 0.3m"),
        ({}, "wide", "not wide"),
        ({}, "-1", "not -1"),
        ({}, "nan", "not nan"),
        ({}, "0.3", "needs its unit"),
        ({}, "0.01m", "smaller than a pixel.$"),
        ({}, "1e99m", "larger than the picture"),
        ({}, "1e308m", "not 1e308m"),
        ({}, 7, "larger than the picture"),
        ({"negate": 1}, 2, "shows no floor"),
        ({"image": "gone.pgm"}, 2, "gone.pgm cannot be opened"),
        ({"image": "map.yaml"}, 2, "picture is damaged"),
        ({"image": "[a]"}, 2, "`image:`"),
        ({"resolution": 0}, 2, "`resolution:`"),
        ({"resolution": None}, 2, "`resolution:`"),
        ({"origin": [1, 2]}, 2, "`origin:`"),
        ({"free_thresh": "low"}, 2, "`free_thresh:`"),
        ({"negate": 2}, 2, "`negate:`"),
        ({"mode": "binary"}, 2, "`mode:`"),
        ({"negate": "a: b"}, 2, "broken at line 4"),
    ],
)
def test_a_fault_is_named(ros_map, changes, cell, cause):
    with pytest.raises(BoardError, match=cause):
        read(ros_map(**changes), cell=cell)


def test_only_a_map_has_a_scale_and_only_a_plan_has_a_cell_size(ros_map, tmp_path):
    with pytest.raises(BoardError, match="no scale"):
        read(ros_map().with_name("map.pgm"), cell="0.3m")
    (tmp_path / "board.txt").write_text("S..")
    with pytest.raises(BoardError, match="Leave out --cell"):
        read(tmp_path / "board.txt", cell=2)


def test_a_stream_may_not_name_a_file(ros_map, tmp_path):
    with pytest.raises(BoardError, match="from its file"):
        read(BytesIO(ros_map(image=tmp_path / "map.pgm").read_bytes()), cell=2)


@pytest.fixture
def floors(tmp_path):
    first, second = (Image.new("L", (width, 12), "white") for width in (12, 24))
    first.save(tmp_path / "floors.tiff", save_all=True, append_images=[second])
    return tmp_path / "floors.tiff"


def test_the_pages_of_a_plan_are_a_pack(floors):
    plans = [entry.load() for entry in entries(floors, ReadOptions(cell=6))]
    assert [(plan.id[-2:], plan.puzzle.cols) for plan in plans] == [(":1", 2), (":2", 4)]
    with pytest.raises(BoardError, match="several boards"):
        read(floors, cell=6)


def test_a_ros_map_has_one_page(ros_map, floors):
    with pytest.raises(BoardError, match="has 2 pages"):
        read(ros_map(image=floors.name), cell=6)
