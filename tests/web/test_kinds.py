"""The file decides what it is. A job that the user tapped earlier only breaks ties."""

import json
from io import BytesIO

import pytest
from PIL import Image, ImageOps

from onestroke import Board, draw
from onestroke.web.api import answer
from tests.web.player import EXAMPLES

PREFERENCES = [None, "stroke", "maze", "tour"]
C_ARRAY = b"""int maze[6][6] = {
  {1,1,1,1,1,1}, {1,0,0,0,0,1}, {1,0,1,0,0,1}, {1,0,0,1,0,1}, {1,0,0,0,0,1}, {1,1,1,1,1,1}};"""


def read(data, **query):
    given = {name: str(value) for name, value in query.items() if value is not None}
    return json.loads(answer("read", data, given).content)


def example(name):
    return (EXAMPLES / name).read_bytes()


def saved(image, kind):
    image.save(file := BytesIO(), kind)
    return file.getvalue()


def flat():
    return Image.open(BytesIO(example("flat.png"))).convert("L")


FILES = {
    "tiles": (lambda: example("screenshot.png"), "stroke"),
    "zip": (lambda: example("zip.json"), "stroke"),
    "zip.png": (lambda: draw.render(Board.parse(example("zip.json")), "png"), "stroke"),
    "hexagons": (lambda: example("hexagons.png"), "maze"),
    "plan": (lambda: example("flat.png"), "tour"),
    "plan.pgm": (lambda: saved(flat(), "ppm"), "tour"),
    "plan with a margin": (lambda: saved(ImageOps.expand(flat(), 40, 255), "png"), "tour"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_opens_as_what_it_is_whatever_was_tapped(name):
    make, job = FILES[name]
    assert {read(make(), prefer=prefer).get("job") for prefer in PREFERENCES} == {job}


@pytest.mark.parametrize("maze", [C_ARRAY, example("textbook.txt")], ids=["array", "marked"])
def test_a_frame_of_walls_is_a_maze(maze):
    assert {read(maze, prefer=prefer)["job"] for prefer in (None, "stroke", "maze")} == {"maze"}


def test_the_tapped_job_breaks_a_tie_and_a_job_for_the_file_itself_stands():
    jobs = [read(b"S..\n..E", prefer=prefer)["job"] for prefer in PREFERENCES]
    assert jobs == ["stroke", "stroke", "maze", "tour"]
    assert read(example("zip.json"), job="maze")["job"] == "maze"


def test_a_picture_of_nothing_is_refused_and_not_toured():
    card = ImageOps.expand(Image.new("L", (300, 200), 255), 50, 90)
    found = read(saved(card, "png"))
    assert (found["status"], found["is_picture"]) == ("error", True)
    assert read(saved(card, "png"), plan=True)["job"] == "tour"


def test_a_map_names_its_picture_and_never_opens_the_servers():
    yaml, picture = example("flat.yaml"), example("flat.png")
    alone = yaml.replace(b"flat.png", str(EXAMPLES / "flat.png").encode())
    found = read(alone, name="flat.yaml")
    assert (found["status"], found["needs"]) == ("error", "flat.png")
    found = read(yaml + picture, name="flat.yaml", map=len(yaml))
    assert (found["job"], found["cell"]) == ("tour", {"size": 0.3, "unit": "m"})
    assert len(found["board"]["grid"][0]) == 50


def test_the_json_of_a_tour_opens_as_a_tour():
    body = {"board": {"grid": [".S."]}, "format": "json", "answer": "tour"}
    assert read(answer("export", json.dumps(body).encode(), {}).content)["job"] == "tour"


@pytest.mark.parametrize(
    "maze", [b"#.###\n#...#\n....#\n#...#\n###.#", b"+  +--+\n|     |\n+--+  +\n      |\n+--+  +"]
)
def test_a_doubt_goes_once_its_choice_is_made(maze):
    (doubt,) = read(maze, job="maze")["doubts"]
    assert "farthest" in doubt["message"]
    found = read(maze, job="maze", options=json.dumps(doubt["options"]))
    assert found["job"] == "maze"
    assert "farthest" not in json.dumps(found)


def test_each_board_of_a_picture_can_be_reached():
    shot = Image.open(BytesIO(example("screenshot.png"))).convert("RGB")
    pages = BytesIO()
    shot.save(pages, "tiff", save_all=True, append_images=[ImageOps.mirror(shot)])
    first, second = (read(pages.getvalue(), index=index) for index in (0, 1))
    assert (first["total"], second["job"]) == (2, "stroke")
    assert second["board"]["grid"] == [row[::-1] for row in first["board"]["grid"]]
    assert first["picture"]["image"] != second["picture"]["image"]
