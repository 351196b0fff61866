"""`tour` and `check --tour`."""

import csv
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from onestroke.render.palette import ALERT

COMB = "S#.#./....."


def rows(name):
    with Path(name).open(newline="") as file:
        return [list(row.values())[:4] for row in csv.DictReader(file)]


def small_map():
    """A T of five cells of 0.5 m, whose bottom left corner is at (-1, 2)."""
    Image.fromarray(
        np.kron([[255] * 3, [0, 255, 0], [0, 255, 0]], np.ones((5, 5))).astype("u1")
    ).save("t.png")
    keys = "resolution: 0.1\norigin: [-1, 2, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.2"
    Path("t.yaml").write_text(f"image: t.png\n{keys}")


def test_it_tells_the_repeats_and_marks_them(onestroke):
    told = onestroke("tour -", COMB + "/#####/.####")
    assert told.status == 0
    assert "1 repeat, the best possible; 5 turns.\nOut of reach: 1 cell." in told.out
    assert told.out.count("▲") == 1
    assert "已是最少" in onestroke("tour - --lang zh", COMB).out


def test_solve_offers_it(onestroke):
    assert "`onestroke tour`" in onestroke("solve -", COMB).out


def test_check(onestroke):
    assert onestroke("check - --tour --moves DRRUDRRU --json", COMB).record["repeats"] == 1
    wrong = onestroke("check - --tour --moves DRRUU", COMB)
    assert (wrong.status, "Move 5 leaves the board" in wrong.out) == (1, True)


def test_turning_points_are_in_metres_on_a_map(onestroke):
    small_map()
    onestroke("tour t.yaml --cell 0.5m --start 0 0 --end 2 1 -o t.csv")
    metres = [("-0.75", "3.25"), ("0.25", "3.25"), ("-0.25", "3.25"), ("-0.25", "2.25")]
    assert [(x, y) for x, y, *_ in rows("t.csv")] == metres


def test_a_loops_turning_points_come_home(onestroke):
    onestroke("tour - --loop -o t.csv", "S..")
    assert rows("t.csv") == [["0", "0", "0", "0"], ["2", "0", "0", "2"], ["0", "0", "0", "0"]]


def test_the_picture_has_a_dot_on_the_repeat_alone(onestroke):
    small_map()
    assert onestroke("tour t.png --cell 5 --start 0 0 --end 2 1 -o tour.png").status == 0
    pixels = np.asarray(Image.open("tour.png").convert("RGB"))
    places = np.argwhere((pixels == ALERT).all(axis=2))
    assert np.allclose(places.mean(axis=0) / pixels.shape[1], (1 / 6, 1 / 2), atol=0.02)


@pytest.mark.parametrize("kind", ["json", "jsonl", "png", "txt", "walls"])
def test_a_saved_map_keeps_its_metres_or_is_refused(onestroke, kind):
    def corners(name):
        onestroke(f"tour {name} -o t.csv")
        return [line.split(",")[:4] for line in Path("t.csv").read_text().splitlines()]

    saved = onestroke(f"show flat.yaml --cell 0.5m -o b.{kind}")
    if kind in ("txt", "walls"):
        assert saved.status == 2 and "would lose where the map lies" in saved.err
    else:
        assert corners(f"b.{kind}") == corners("flat.yaml --cell 0.5m")
