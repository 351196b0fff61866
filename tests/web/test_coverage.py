"""A machine's path on an uploaded map: the route, and the page."""

import csv
import json
from base64 import b64decode
from io import BytesIO
from math import dist

import pytest
import yaml
from PIL import Image
from playwright.sync_api import expect

import onestroke
from onestroke.web.api import answer
from tests.web.player import EXAMPLES

YAML, PICTURE = ((EXAMPLES / name).read_bytes() for name in ("flat.yaml", "flat.png"))
SIZES = {"radius": 0.17, "width": 0.3}
DOCK = (0.0, 0.0)  # in metres, on the flat's open floor
# Where a place on the map, in shares of its sides, is on the screen.
ON_SCREEN = """async ([place, box]) => {
  const { camera, canvas } = await import("./js/stage/stage.js");
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const { x, y } = canvas.getBoundingClientRect();
  const [corner, size] = [camera.toBoard([0, 0]), [camera.cols, camera.rows]];
  const cells = (i) => ((place[i] - box[i]) / (box[i + 2] - box[i])) * size[i] - corner[i];
  return [x + cells(0) * camera.scale, y + cells(1) * camera.scale];
}"""


def post(body=YAML + PICTURE, **query):
    given = SIZES | {"map": len(YAML)} | query
    return answer("coverage", body, {name: str(value) for name, value in given.items() if value})


def png(image):
    image.save(file := BytesIO(), "png")
    return file.getvalue()


@pytest.fixture(scope="module")
def shown():
    return json.loads(post(dock=list(DOCK), shown=True).content)


def test_the_route_gives_the_librarys_path(shown):
    found = onestroke.coverage(EXAMPLES / "flat.yaml", **SIZES, dock=DOCK).to_dict()
    assert shown["trips"][0]["points"][0] == list(DOCK)
    assert {key: shown[key] for key in found} == found | {"id": "board"}


def test_the_picture_fills_its_box_and_has_the_dock_at_the_tap(shown):
    image = Image.open(BytesIO(b64decode(shown["image"].partition(",")[2]))).convert("RGB")
    (left, top, right, bottom), (x, y) = shown["box"], shown["tap"]
    at = (x - left) / (right - left) * image.width, (y - top) / (bottom - top) * image.height
    assert image.getpixel(at) == (30, 41, 59)
    assert json.loads(post(tap=shown["tap"]).content)["trips"][0]["points"][0] == list(DOCK)


def test_each_file_holds_the_same_path(shown):
    table, stops = (post(dock=list(DOCK), format=kind).content for kind in ("csv", "yaml"))
    rows = [
        [float(row["x"]), float(row["y"])] for row in csv.DictReader(table.decode().split("\n"))
    ]
    poses = [each["pose"][:2] for each in yaml.safe_load(stops)["waypoints"].values()]
    assert rows == poses == shown["trips"][0]["points"]
    assert "充电座" in post(format="svg", lang="zh").content.decode()


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"dock": [500, 500]}, "The dock is outside the floor, or in a keep-out zone."),
        ({"tap": [2, 0]}, "Bad request at tap"),
        ({"radius": 4}, "fits nowhere"),
        ({"radius": 900, "width": 0.001}, "fits nowhere"),
        ({"radius": "nan"}, "takes a length"),
        ({"radius": 0.002}, "With these sizes the page takes up to 1 m²"),
        ({"resolution": 5}, "With these sizes the page takes up to 4,335 m²"),
        ({"body": PICTURE, "map": None}, "needs the length of its pixels"),
        ({"body": b"S..\n...", "map": None}, "neither a picture nor"),
        ({"body": b"", "map": None}, "neither a picture nor"),
    ],
)
def test_a_refusal_names_its_cause(query, cause):
    reply = post(**query)
    assert reply.status_code == 400 and cause in json.loads(reply.content)["error"]


def test_a_vast_picture_is_refused_by_its_header():
    header = png(Image.new("1", (4097, 8), 1))[:60]
    for reply in post(YAML + header), post(header, map=0), post(header + PICTURE, map=60):
        assert b"up to 4,096 pixels a side" in reply.content


def test_a_request_opens_no_file_on_the_server(shown):
    named = YAML.replace(b"flat.png", bytes(EXAMPLES / "flat.png"))
    for length in None, len(named):
        assert post(named, map=length, name=EXAMPLES / "flat.yaml").status_code == 400
    reply = post(dock=list(DOCK), keep_out=EXAMPLES / "flat.yaml")
    assert json.loads(reply.content)["trips"] == shown["trips"]


def tap(phone, place, box):
    x, y = phone.page.evaluate(ON_SCREEN, [place, box])
    phone.page.touchscreen.tap(x, y)


def fill(player, label, value):
    player.page.get_by_label(label).fill(value)
    player.keys("Enter")


def test_open_a_map_tap_the_dock_and_download_the_path(phone, shown):
    phone.open().pick([EXAMPLES / "flat.yaml", EXAMPLES / "flat.png"])
    phone.press("Plan for a vacuum or a mower")
    phone.reads("Sweeps", "min", "m² out of reach")
    tap(phone, [shown["box"][0] + 0.002, shown["box"][1] + 0.002], shown["box"])
    phone.reads("The dock is outside the floor, or in a keep-out zone.")
    expect(phone.page.locator("#get-path")).to_be_disabled()
    tap(phone, shown["tap"], shown["box"])
    phone.reads("Sweeps")
    fill(phone, "Radius, m", "4")
    phone.reads("fits nowhere")
    fill(phone, "Radius, m", "0.2")
    phone.reload()
    phone.reads("Sweeps")
    phone.press("Download")
    name, file = phone.download("JSON")
    (trip,) = json.loads(file)["trips"]
    assert name == "flat-path.json" and dist(trip["points"][0], DOCK) < 0.1
    phone.reads(f"{trip['length']:.0f} m")
    assert trip["length"] != shown["trips"][0]["length"]
    phone.press("Close")
    phone.press("Back to the tour")
    phone.reads("repeat")


def test_a_plain_picture_is_asked_for_its_scale_and_keys_move_the_dock(desk):
    desk.open().pick(EXAMPLES / "flat.png")
    desk.press("Plan for a vacuum or a mower")
    desk.reads("How long is a pixel?")
    fill(desk, "Pixel, m", "0.025")
    found = onestroke.coverage(EXAMPLES / "flat.png", resolution=0.025, **SIZES)
    desk.reads(f"of {found.area:.1f} m²".replace(".0 ", " "), str(found.trips[0].points[0]))
    desk.page.focus("#board")
    desk.keys("ArrowLeft")
    desk.reads("Sweeps")
    expect(desk.page.locator("#verdict")).not_to_contain_text(str(found.trips[0].points[0]))
    desk.press("Download")
    name, file = desk.download("PNG")
    assert name == "flat-path.png" and Image.open(BytesIO(file)).width > 700
    expect(desk.page.locator("#kept img")).to_be_visible()
