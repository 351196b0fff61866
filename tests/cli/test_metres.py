"""A map through the command: metres in and out, and what a tour leaves out."""

import csv
import re
from itertools import pairwise
from math import dist
from pathlib import Path

import pytest
from PIL import Image, ImageOps

ENDS = "--start -5m 0m --end 5.5m 300cm"


def table(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def test_a_saved_board_keeps_its_metres(onestroke):
    onestroke("show flat.yaml --cell 0.3m -o board.json")
    onestroke("tour flat.yaml --cell 0.3m --start 15 8 -o direct.csv")
    onestroke("tour board.json --start 15 8 -o saved.csv")
    direct, saved = ([(r["x"], r["y"]) for r in table(f"{n}.csv")] for n in ("direct", "saved"))
    assert direct == saved
    assert saved[0] == ("-4.95", "-0.15")
    assert onestroke(f"maze board.json {ENDS} --json").record["start"] == [15, 8]


@pytest.mark.parametrize("more", ["", "--diagonal", "--waypoints", "--width 9", "--order RDLU"])
def test_a_maze_takes_and_gives_metres(onestroke, more):
    found = onestroke(f"maze flat.yaml {ENDS} {more} --json").record
    points = found["points"]
    assert max(dist(points[0], (-5, 0)), dist(points[-1], (5.5, 3))) < 0.02
    assert found["metres"] == pytest.approx(sum(dist(*leg) for leg in pairwise(points)), abs=0.001)
    onestroke(f"maze flat.yaml {ENDS} {more} -o route.csv")
    assert [[float(row["x"]), float(row["y"])] for row in table("route.csv")] == points


def test_whole_numbers_are_still_a_row_and_a_column(onestroke):
    told = onestroke("maze flat.yaml --cell 0.5m --start 9 5 --end 9 7").out
    assert "That is 1.00 m, from -4.75m -0.25m to -3.75m -0.25m." in told


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("flat.yaml --start 1.5 2", "as in 1.5m 2m"),
        ("flat.yaml --end 1m 2", "as in 1.5m 2m"),
        ("flat.yaml --start 0m -1.5m", "0m -1.5m lies in a cell that is not wholly floor"),
        ("flat.yaml --end 90m 1m", "90m 1m is off the map"),
        ("flat.png --cell 10 --start 1m 1m", "Only a ROS map"),
    ],
)
def test_a_bad_point_is_named(onestroke, line, cause):
    done = onestroke(f"maze {line}")
    assert done.status == 2
    assert cause in done.err


def test_a_start_in_the_margin_is_told_how_to_keep_it(onestroke):
    ImageOps.expand(Image.open("flat.png"), 40, "white").save("page.png")
    done = onestroke("tour page.png --cell 20 --start 0 0")
    assert (done.status, "add: --keep-margin" in done.err) == (2, True)
    assert onestroke("tour page.png --cell 20 --start 0 0 --keep-margin").status == 0


def test_every_output_says_what_a_tour_leaves_out(onestroke):
    Image.new("L", (63, 47), "white").save("field.png")
    assert onestroke("tour field.png --cell 11 --json").record["covered"] == 0.8173
    line, said = "tour flat.yaml --cell 0.6m", ("Out of reach: 16 cells.", "covers 52% of")
    told = onestroke(f"{line} -o tour.csv").out
    onestroke(f"{line} -o tour.svg")
    drawn = " ".join(re.findall(r">([^<]+)</text>", Path("tour.svg").read_text()))
    for output in told, table("tour.csv")[0]["cautions"], drawn:
        assert all(words in output for words in said)
