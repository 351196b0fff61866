"""Each format, and how its file is written."""

import json
import re
from base64 import a85decode
from io import BytesIO
from xml.etree import ElementTree
from zlib import decompress

import numpy as np
import pytest
from PIL import Image, ImageSequence

from onestroke import Board, BoardError, Result, depth_first, draw, read, shortest, solve, tour
from onestroke.render.film import MOST_FRAMES
from onestroke.render.palette import PAPER

LEVEL = Board.parse("#S##\n....\n....\n#...")
THINGS = {
    "bare": LEVEL,
    "no free cell": Board.from_array([[0, 0]]),
    "one cell": solve(Board.parse("S")),
    "no start": solve(Board.parse("..\n..")),
    "unsolvable": solve(Board.parse("#.#\n...\n#S#")),
    "unknown": Result(LEVEL, "unknown", message="Out of time."),
    "no attempt won": solve(Board.parse("S..\n...\n.E."), method="random", attempts=2, seed=1),
    "no route": shortest(Board.parse("S.#.E")),
    "no route, depth first": depth_first(Board.parse("S.#.E"), order="URDL"),
    "start is end": depth_first(Board.parse("S.").replace(end=(0, 0)), order="URDL"),
    "diagonal": shortest(Board.parse("S..\n...\n..E"), diagonal=True),
    "one long row": shortest(Board.parse("S" + "." * 4998 + "E")),
}
MAGIC = {"svg": b"<svg", "png": b"\x89PNG", "gif": b"GIF8", "pdf": b"%PDF"}


def named(name, grid=("S..", "#..")):
    return Board.parse(json.dumps({"id": name, "grid": grid}))


def frames(thing):
    film = Image.open(BytesIO(draw.render(thing, "gif")))
    return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(film)]


def stroke_areas(pictures):
    """How many pixels of each are vivid, and not the yellow of dead ends."""
    return [np.count_nonzero((np.ptp(p, axis=2) > 90) & (p[..., 1] < 170)) for p in pictures]


def pages(things, **booklet):
    """The lines of text on each page of a PDF."""
    pdf = draw.render(things, "pdf", **booklet)
    streams = re.findall(
        rb"/ASCII85Decode /FlateDecode \] /Length \d+\s*>>\s*stream\s(.*?)~>", pdf, re.S
    )
    texts = (decompress(a85decode(stream)).decode("latin-1") for stream in streams)
    return [re.findall(r"\(((?:\\.|[^\\)])*)\) Tj", text.replace(r"\267", "·")) for text in texts]


@pytest.mark.parametrize("kind", MAGIC)
@pytest.mark.parametrize("name", THINGS)
def test_everything_can_be_drawn_in_every_format(name, kind, tmp_path):
    draw.save(THINGS[name], tmp_path / f"out.{kind.upper()}", lang="zh")
    assert [file.read_bytes()[:4] for file in tmp_path.iterdir()] == [MAGIC[kind]]


@pytest.mark.parametrize("kind", MAGIC)
def test_a_drawing_repeats_exactly(kind):
    assert draw.render(THINGS["diagonal"], kind) == draw.render(THINGS["diagonal"], kind)


def test_an_id_stays_text():
    result = solve(named('<script>"&\0第一关😀'))
    texts = list(ElementTree.fromstring(draw.svg(result)).itertext())
    assert '<script>"& 第一关😀' in texts
    assert pages(LEVEL, title=r"a) Tj (\b")[0][0] == r"a\) Tj \(\\b"


def test_captions_can_be_chinese():
    assert "11 步" in draw.svg(solve(LEVEL), lang="zh")


def test_a_film_draws_the_stroke_on_white_paper():
    pictures = frames(solve(LEVEL))
    areas = stroke_areas(pictures)
    assert len(areas) > 30
    assert areas[::3] == sorted(set(areas[::3]))
    assert {tuple(picture[0, 0]) for picture in pictures} == {PAPER}


def test_a_film_of_depth_first_backtracks():
    areas = stroke_areas(frames(depth_first(Board.parse("S...\n.###\n...E"), order="RDLU")))
    assert np.sign(np.diff(areas[:8])).tolist() == [1, 1, 1, -1, -1, -1, 1]


def test_a_film_of_the_random_method_shows_each_attempt():
    results = (solve(LEVEL, method="random", seed=seed) for seed in range(100))
    areas = stroke_areas(frames(next(result for result in results if result.attempts == 3)))
    assert np.count_nonzero(np.diff(areas) < -2000) == 2


def test_a_long_film_skips():
    assert len(frames(THINGS["one long row"])) <= MOST_FRAMES + 1


def test_a_booklet_has_its_answers_at_the_back():
    found = pages([*(named(f"level {n}") for n in range(1, 8)), named("void", ["##"])])
    assert [page[0] for page in found] == ["Puzzles", "Puzzles", "Answers"]
    assert {"7 · easy", "8", "2"} < set(found[1]) and "through every tile" in found[1][1]
    assert found[2].count("4 moves") == 7


def test_a_booklet_takes_a_title_a_paper_and_a_count_for_each_page():
    zips = [Board.from_array([[1, 1, 1]], checkpoints=[(0, 0), (0, 2)])] * 5
    found = pages(zips, title="Sunday {zips}", per_page=2)
    assert [page[0] for page in found] == [*["Sunday {zips}"] * 3, "Answers"]
    assert "numbers in order" in " ".join(found[0])
    assert b"[ 0 0 612 792 ]" in draw.render(zips, "pdf", paper="letter")


def test_a_booklets_rules_are_those_of_its_answers():
    rules = " ".join(pages([tour(Board.parse("S#.#.\n....."))])[0])
    assert "repeat as few" in rules and "exactly once" not in rules
    hills = Board.from_array([[1, 1]], costs=[[1, 5]])
    assert "cheapest" in str(pages([shortest(hills)]))


def test_a_booklet_says_which_puzzle_is_a_loop():
    page = pages([Board.parse("..\n..").replace(loop=True), Board.parse("S..")])[0]
    assert page[-3:-1] == ["1 · easy · loop", "2 · easy"]


def test_results_for_one_board_share_a_puzzle():
    puzzles, answers = pages([solve(LEVEL)] * 3)
    assert puzzles[-2:] == ["1 · medium", "1"] and answers.count("1") == 3


def test_a_sheet_holds_several_boards():
    texts = list(ElementTree.fromstring(draw.svg([named("a"), solve(named("b"))])).itertext())
    assert [text for text in texts if text.strip()] == ["a", "b", "4 moves"]


@pytest.mark.parametrize(
    ("thing", "name", "options", "words"),
    [
        (LEVEL, "out.jpg", {}, "must end in"),
        ([], "out.png", {}, "nothing to draw"),
        ("S..", "out.png", {}, "Only boards and results"),
        ([LEVEL] * 2, "out.gif", {}, "one board, not 2"),
        ([LEVEL] * 101, "out.svg", {}, "100 boards at most"),
        (LEVEL, "out.svg", {"lang": "fr"}, "en or zh"),
        (LEVEL, "out.svg", {"title": "Mine"}, "Only a .pdf"),
        (LEVEL, "out.pdf", {"paper": "a5"}, "a4 or letter"),
        (LEVEL, "out.pdf", {"per_page": 0}, "1 to 30"),
        (LEVEL, "out.svg", {"job": "zip"}, "stroke or maze"),
    ],
)
def test_a_refusal_leaves_an_old_file_as_it_was(thing, name, options, words, tmp_path):
    (tmp_path / name).write_text("old")
    with pytest.raises(BoardError, match=words):
        draw.save(thing, tmp_path / name, **options)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_picture_that_was_read_is_never_drawn_over(tmp_path):
    shot, answer = tmp_path / "shot.png", tmp_path / "answer.png"
    draw.save(LEVEL, shot)
    before, result = shot.read_bytes(), solve(read(shot))
    with pytest.raises(BoardError, match="is an input"):
        draw.save(result, shot)
    for _ in range(2):
        draw.save(result, answer)
    assert shot.read_bytes() == before != answer.read_bytes()
