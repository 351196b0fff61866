"""The floor of a map, pixel by pixel: mapped, inside the building, and on any paper."""

from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from onestroke import BoardError
from onestroke.model.frame import Frame
from onestroke.readers.maps import picture_name, read_keep_out, read_map

FLAT = Image.open(Path(__file__).parents[2] / "examples" / "flat.png").convert("RGB")
ROOMS = np.asarray(FLAT).min(2) == 255
CREAM = (249, 244, 234)


def saved(image, kind="PNG", **options):
    if isinstance(image, np.ndarray):
        image = Image.fromarray(image.astype(np.uint8))
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def yaml(**changes):
    keys = {"image": "map.png", "resolution": 0.05, "origin": [0, 0, 0]}
    keys |= {"occupied_thresh": 0.65, "free_thresh": 0.25} | changes
    return "".join(f"{key}: {value}\n" for key, value in keys.items()).encode()


def on_page(plan=FLAT, margins=((60, 60), (60, 60)), paper=255):
    """The plan with paper round it, and its rooms."""
    pixels = np.pad(np.asarray(plan), (*margins, (0, 0)), constant_values=paper)
    return Image.fromarray(pixels), np.pad(ROOMS, margins)


def tinted(image, paper=CREAM):
    return Image.fromarray((np.asarray(image) * (np.array(paper) / 255)).round().astype(np.uint8))


def assert_close(floor, rooms, found=0.99):
    assert (floor & rooms).sum() >= found * rooms.sum()
    blurred = np.asarray(Image.fromarray(rooms).convert("L").filter(ImageFilter.MaxFilter(3))) > 0
    assert (floor & ~blurred).sum() <= 0.005 * rooms.sum()


@pytest.mark.parametrize(
    "margins",
    [((1, 1), (1, 1)), ((60, 60), (60, 60)), ((0, 200), (0, 0)), ((500, 700), (400, 300))],
)
@pytest.mark.parametrize("as_ros_map", [False, True])
def test_the_paper_round_a_plan_is_not_floor(margins, as_ros_map):
    page, rooms = on_page(margins=margins)
    source = {"source": yaml(), "picture": saved(page)} if as_ros_map else {"source": saved(page)}
    found = read_map(**source)
    assert np.array_equal(found.floor, rooms)
    assert len(found.doubts) == 1
    kept = read_map(**source, keep_margin=True)
    assert kept.floor[-1, -1]
    assert not kept.doubts


def test_a_plan_with_no_margin_is_in_no_doubt():
    found = read_map(saved(FLAT))
    assert np.array_equal(found.floor, ROOMS)
    assert not found.doubts


@pytest.mark.parametrize("door", [20, 40, 90])
def test_the_floor_stops_at_an_open_front_door(door):
    page, rooms = on_page()
    ImageDraw.Draw(page).rectangle((260, 400, 260 + door, 425), "white")
    assert_close(read_map(saved(page)).floor, rooms)


def test_and_at_windows_that_are_drawn_as_gaps():
    page, rooms = on_page()
    for x in 100, 200, 300, 400, 500:
        ImageDraw.Draw(page).rectangle((x, 410, x + 40, 425), "white")
    floor = read_map(saved(page)).floor
    assert floor[rooms].mean() > 0.99
    assert not floor[421:].any()


def test_a_courtyard_is_outside():
    house = Image.new("L", (400, 400), "white")
    corners = [
        (50, 50),
        (170, 50),
        (170, 220),
        (225, 220),
        (225, 50),
        (350, 50),
        (350, 300),
        (50, 300),
    ]
    ImageDraw.Draw(house).polygon(corners, outline=0, width=3)
    floor = read_map(saved(house)).floor
    assert (floor[150, 100], floor[150, 200]) == (True, False)


def test_the_floor_stops_at_the_door_of_a_line_drawing():
    house = Image.new("L", (400, 300), "white")
    ImageDraw.Draw(house).line(
        [(180, 250), (50, 250), (50, 50), (350, 50), (350, 250), (210, 250)], 0
    )
    rooms = np.zeros((300, 400), bool)
    rooms[51:250, 51:350] = True
    assert_close(read_map(saved(house)).floor, rooms)


def test_a_screenshot_of_a_robots_map_has_a_margin_too():
    pixels = np.pad(surveyed(), 150, constant_values=205)
    found = read_map(saved(np.pad(pixels, 30, constant_values=255)))
    assert_close(found.floor, np.pad(pixels == 254, 30))


def test_a_yaml_pasted_from_a_web_page():
    assert read_map(yaml().replace(b" ", "\xa0".encode()), picture=saved(surveyed())).floor.any()


def test_the_corner_that_an_l_shaped_house_leaves_is_not_floor():
    house = Image.new("L", (200, 200), "white")
    corners = [(0, 0), (60, 0), (60, 140), (199, 140), (199, 199), (0, 199)]
    ImageDraw.Draw(house).polygon(corners, outline=0, width=3)
    floor = read_map(saved(house)).floor
    assert (floor[170, 100], floor[50, 30], floor[50, 150]) == (True, True, False)


@pytest.mark.parametrize("surround", ["frame", "table"])
def test_the_edge_of_the_sheet_is_no_wall(surround):
    page, rooms = on_page(margins=((150, 150), (150, 150)))
    draw = ImageDraw.Draw(page)
    draw.text((200, 540), "Ground floor, 1:50", "black", font_size=24)
    if surround == "frame":
        draw.rectangle((20, 20, 880, 640), outline="black", width=2)
    else:
        draw.rectangle((0, 0, 899, 659), outline=(90, 60, 40), width=50)
    assert_close(read_map(saved(page)).floor, rooms)


@pytest.mark.parametrize("things", ["none", "trees", "wall", "shelves", "pond", "crates", "fenced"])
def test_an_open_field_is_all_floor(things):
    field = Image.new("L", (300, 200), "white")
    draw, random = ImageDraw.Draw(field), np.random.default_rng(1)
    if things == "trees":
        for x, y in random.integers(10, (290, 190), (150, 2)).tolist():
            draw.circle((x, y), 4, 0)
    elif things == "wall":
        draw.line((100, 0, 100, 200), 0, 4)
    elif things == "shelves":
        for y in range(30, 180, 20):
            draw.line((30, y, 270, y), 0, 6)
    elif things == "pond":
        draw.circle((150, 100), 40, outline=0, width=2)
    elif things == "crates":
        for x, y in np.ndindex(4, 3):
            draw.rectangle((20 + 70 * x, 20 + 60 * y, 70 + 70 * x, 60 + 60 * y), outline=0)
    elif things == "fenced":
        draw.rectangle((0, 0, 299, 199), outline=0, width=3)
        draw.rectangle((60, 40, 240, 160), outline=0, width=3)
    found = read_map(saved(field))
    assert np.array_equal(found.floor, np.asarray(field) == 255)
    assert not found.doubts


@pytest.mark.parametrize("paper", [CREAM, (230, 230, 230), (255, 250, 205), (190, 190, 180)])
def test_paper_need_not_be_white(paper):
    page, rooms = on_page()
    assert np.array_equal(read_map(saved(tinted(page, paper))).floor, rooms)
    assert_close(read_map(saved(tinted(page, paper), "JPEG", quality=60)).floor, rooms, 0.96)


def test_a_cream_plan_on_a_white_page():
    page, rooms = on_page(tinted(FLAT))
    assert np.array_equal(read_map(saved(page)).floor, rooms)


@pytest.mark.parametrize("exposure", [0.7, 1, 1.2])
@pytest.mark.parametrize("noise", [0, 5])
def test_a_photograph_with_a_shadow(exposure, noise):
    page, rooms = on_page()
    y, x = np.indices(rooms.shape) / 720
    light = exposure * (1 - 0.3 * x - 0.2 * np.exp(-((x - 0.4) ** 2 + (y - 0.5) ** 2) / 0.03))
    pixels = np.asarray(tinted(page).filter(ImageFilter.GaussianBlur(0.8))) * light[..., None]
    pixels += np.random.default_rng(1).normal(0, noise, pixels.shape)
    assert_close(read_map(saved(pixels.clip(0, 255), "JPEG", quality=85)).floor, rooms, 0.93)


def surveyed(unknown=205):
    """A robot's map: a room whose open door shows a corridor that runs off the picture."""
    pixels = np.full((200, 300), unknown)
    pixels[48:152, 48:202] = 0
    pixels[50:150, 50:200] = pixels[90:110, 200:] = 254
    return pixels


@pytest.mark.parametrize("free_thresh", [0, 0.196, 0.25, 0.6])
@pytest.mark.parametrize("unknown", [205, 206, 210, 200, 128])
def test_unknown_space_is_never_floor(free_thresh, unknown):
    pixels = surveyed(unknown)
    for negate, picture in enumerate([pixels, 255 - pixels]):
        found = read_map(yaml(free_thresh=free_thresh, negate=negate), picture=saved(picture))
        assert np.array_equal(found.floor, pixels == 254)
        assert np.array_equal(found.occupied, pixels == 0)


def test_nor_is_it_paper_however_much_there_is():
    pixels = np.pad(surveyed(), 900, constant_values=205)
    assert np.array_equal(read_map(saved(pixels)).floor, pixels == 254)
    assert_close(read_map(saved(pixels, "JPEG")).floor, pixels == 254, 0.95)
    assert not read_map(saved(np.full((20, 20), 205))).floor.any()


@pytest.mark.parametrize("name", ["/home/ada/maps/map.png", "maps/map.png", r"C:\maps\map.png"])
def test_the_picture_is_found_beside_a_map_that_has_moved(tmp_path, name):
    (tmp_path / "map.png").write_bytes(saved(surveyed()))
    (tmp_path / "map.yaml").write_bytes(yaml(image=name))
    assert read_map(tmp_path / "map.yaml").floor.sum() == 17_000
    assert picture_name(yaml(image=name)) == "map.png"


def test_an_upload_may_not_name_a_file(tmp_path):
    (tmp_path / "map.png").write_bytes(saved(surveyed()))
    with pytest.raises(BoardError, match="from its file"):
        read_map(yaml(image=tmp_path / "map.png"))


@pytest.mark.parametrize("yaw", ["-nan", "nan", ".nan", "-0.000000"])
def test_a_yaw_that_was_never_set_is_none(yaw):
    found = read_map(yaml(origin=f"[1, 2, {yaw}]"), picture=saved(surveyed()))
    assert (found.frame, found.doubts) == (Frame((1, 12), 0.05), ())


def test_a_plain_picture_with_a_scale_has_its_origin_at_the_bottom_left():
    assert read_map(saved(FLAT), resolution=0.5).frame.centre((359, 0)) == (0.25, 0.25)
    assert read_map(saved(FLAT)).frame.centre((359, 0)) == (0.5, 359.5)


@pytest.mark.parametrize("frame", [Frame((3, -2), 0.3, 1), Frame((0, 0), 6, unit="px")])
def test_a_frame_leads_there_and_back(frame):
    for cell in np.ndindex(3, 4):
        assert frame.cell_at(*frame.centre(cell)) == cell


@pytest.mark.parametrize(
    ("keys", "blocked"),
    [
        ({"origin": [1, 1, 0], "resolution": 1}, [(2, 1)]),
        ({"origin": [1.5, 1, 0], "resolution": 1}, [(2, 1), (2, 2)]),
        ({"origin": [1.1, 1.1, 0], "resolution": 0.1}, [(2, 1)]),
        ({"origin": [-1, -1, 0], "resolution": 2}, [(3, 0)]),
        ({"origin": [1, 1, np.pi / 2], "resolution": 1}, [(2, 0)]),
        ({"origin": [1, 1, 0], "resolution": 1, "mode": "scale", "occupied_thresh": 1}, [(2, 1)]),
        ({"origin": [9, 9, 0], "resolution": 1}, []),
    ],
)
def test_only_what_is_occupied_in_a_keep_out_mask_blocks(keys, blocked):
    field = read_map(saved(np.full((4, 5), 255)), resolution=1)
    mask = read_keep_out(yaml(**keys), picture=saved(np.array([[0, 205, 254]])))
    assert list(map(tuple, np.argwhere(~mask.cleared_from(field.floor, field.frame)))) == blocked


def two_rooms(size=(900, 700), corners=((250, 150),), gaps=()):
    page = Image.new("L", size, "white")
    draw = ImageDraw.Draw(page)
    for x, y in corners:
        draw.rectangle((x, y, x + 400, y + 300), outline=0, width=5)
        draw.line((x + 200, y, x + 200, y + 120), 0, 5)
        draw.line((x + 200, y + 180, x + 200, y + 300), 0, 5)
        for across, down in gaps:
            draw.circle((x + across, y + down), 30, 255)
    return page, draw


@pytest.mark.parametrize("around", ["frame", "two frames", "legend", "bars", "windows", "a twin"])
def test_rooms_need_no_furniture(around):
    page, draw = two_rooms(
        corners=[(250, 20), (250, 370)] if around == "a twin" else [(250, 150)],
        gaps=[(70, 0), (280, 0), (70, 300), (280, 300), (0, 150), (400, 150)]
        * (around == "windows"),
    )
    for inset in {"frame": [10], "two frames": [10, 20], "legend": [10]}.get(around, []):
        draw.rectangle((inset, inset, 900 - inset, 700 - inset), outline=0, width=2)
    if around == "legend":
        draw.rectangle((700, 500, 850, 650), outline=0, width=2)
    for top in [0, 640] * (around == "bars"):
        draw.rectangle((0, top, 900, top + 60), 50)
    floor = read_map(saved(page)).floor
    assert floor[250, 300:440].all()
    assert not floor[:, :240].any()


def test_a_tinted_room_is_not_dropped_in_silence():
    page, draw = two_rooms((700, 500))
    draw.rectangle((255, 155, 447, 445), 210)
    assert "tinted" not in str(read_map(saved(page)).doubts)
    ImageDraw.Draw(page := page.convert("RGB")).rectangle((255, 155, 447, 445), "wheat")
    assert "tinted" in read_map(saved(page)).doubts[0].message
    assert "tinted" not in str(read_map(saved(on_page()[0])).doubts)


@pytest.mark.parametrize("thing", ["table", "bed"])
def test_one_outlined_thing_in_a_hall_is_no_building(thing):
    hall = Image.new("L", (500, 400), "white")
    draw = ImageDraw.Draw(hall)
    draw.rectangle((0, 0, 499, 399), outline=0, width=5)
    draw.rectangle((150, 120, 350, 260), outline=0, width=2)
    draw.line((250, 120, 250, 260), 0, 2) if thing == "table" else draw.circle((250, 190), 8, 0)
    assert read_map(saved(hall)).floor[20:100, 20:480].all()
