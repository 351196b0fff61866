"""Other people's pictures of mazes, each read with no option."""

import json

import cv2
import numpy as np
import pytest

from onestroke import read, shortest
from tests.readers.pictures.mazes.routes import crosses, in_pixels, length

PICTURES = 17


def walls_of(image, name):
    """The walls by the collection's own rules, which know each picture."""
    pixels, grey = np.asarray(image).astype(int), np.asarray(image.convert("L"))
    if "angled" in name:
        return cv2.adaptiveThreshold(grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, 0, 15, 6) == 0
    if "jolka" in name:
        return cv2.erode(np.uint8(pixels.min(axis=2) >= 128), np.ones((4, 4))) > 0  # no specks
    return (grey < 128) & (np.ptp(pixels, axis=2) < 60)


@pytest.mark.parametrize("number", range(PICTURES))
def test_the_route_is_the_expected_one(shared, number):
    folder = shared / "data" / "mazes"
    cases = map(json.loads, (folder / "expected.jsonl").read_text().splitlines())
    case = [case for case in cases if case["kind"] == "picture"][number]
    result = shortest(read(folder / case["file"], job="maze"))
    picture, points = result.board.reading.picture, in_pixels(result)
    assert not crosses(points, walls_of(picture.image, case["file"]))
    for row, col in (case["start"], *case["goals"]):
        assert np.linalg.norm(points[[0, -1]] - (col, row), axis=1).min() < 1.5 * picture.pitch
    if "shortest_cells" in case:
        assert result.cost == case["shortest_cells"] * (2 if "maze600" in case["file"] else 1)
    elif case["exact"]:
        assert result.cost == case["shortest"]
    else:
        assert length(points) == pytest.approx(case["shortest"], rel=0.4)
