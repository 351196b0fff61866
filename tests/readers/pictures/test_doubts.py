"""A picture is read exactly, or the reading is doubted."""

import json
import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from onestroke import Board, BoardError, read, shortest
from onestroke.readers.pictures.agreement import compare
from tests.readers.boards import read_picture
from tests.readers.pictures.screenshots import saved, verdict
from tests.readers.pictures.skins import TRAILS, TileGame, ZipGame, tint

TILES = {"shape": "rounded", "ground": "flat", "holes": "bare", "start": "inset", "end": None}
TILES |= {"frame": "loose", "jpeg": None, "size": (6, 6)}
ZIP = {"size": (6, 6), "grid": "ruled", "discs": "solid", "dark": False, "blocks": False}
ZIP |= {"frame": "loose", "jpeg": None, "walls": 0}


def test_the_check_finds_what_a_board_adds_and_what_it_leaves_out():
    board = read_picture(TileGame(1, **TILES).shot().data())
    picture, free = board.reading.picture, board.to_array()
    hole, tile = (tuple(np.argwhere(mask)[-1].tolist()) for mask in (~free, free))
    assert compare(board, picture).flaws() == []
    free[hole], free[tile] = True, False
    agreement = compare(Board.from_array(free, start=board.start), picture)
    assert (agreement.unlike, agreement.goes_on) == ([hole, tile], True)


@pytest.mark.parametrize("seed", range(3))
def test_a_finished_zip_that_hides_its_grid_is_doubted(seed):
    game = ZipGame(seed, **ZIP)
    game.screen.line(game.path, 0.62, tint(seed / 3, 0.7, 0.7))
    board = Board.from_array(np.ones((6, 6)), checkpoints=game._numbers())
    data = game.screen.shot(board, [], game.skin).data()
    assert verdict(data, board) not in ("exact", "wrong")


def test_a_highlighted_cell_has_no_walls():
    game = ZipGame(2, **ZIP)
    board = game.shot().board
    game.screen.square((5, 5), 1.06, None, outline=(30, 90, 220), width=14)
    assert read_picture(game.screen.shot(board, [], game.skin).data()) == board


@pytest.mark.parametrize("first", [0, 1])
def test_step_numbers_on_played_tiles_are_no_checkpoints(first):
    game = TileGame(3, **TILES | {"start": None})
    board = game.shot(painted=game.path[:9]).board
    for number, cell in enumerate(game.path[:9], first):
        game.screen.write(cell, str(number), 0.45, "black")
    found = read_picture(game.screen.shot(board, [], game.skin).data(), job="stroke")
    assert found == board or (found.doubts and not first)


@pytest.mark.parametrize("seed", range(4))
def test_a_bend_of_the_stroke_is_no_number(seed):
    shot = ZipGame(seed, played=True, **ZIP | {"discs": "none"}).shot()
    assert read_picture(shot.data()) == shot.board


def test_a_stroke_that_may_run_either_way_offers_its_other_end():
    game = TileGame(4, **TILES | {"start": None, "trail": "line"})
    shot = game.shot()
    board = read_picture(shot.data(), job="stroke")
    doubt, *_ = board.doubts
    option, *cell = doubt.options
    assert option == "--start"
    assert {board.start, tuple(map(int, cell))} == {game.path[0], game.path[len(shot.drawn)]}


@pytest.mark.parametrize("seed", [60174, 60176, 61026, 61034, 61039, 61066])
def test_a_red_end_that_the_stroke_passes_is_no_part_of_it(seed):
    shot = TileGame(seed, trail=TRAILS[seed % len(TRAILS)]).shot()
    assert read_picture(shot.data(), job="stroke") == shot.board


MISLEADING = {
    "outlines taken for holes": lambda: TileGame(60034, trail="painted"),
    "holes taken for pale outlines": lambda: TileGame(61420, trail="line"),
    "a second mark on the stroke": lambda: TileGame(61258, trail="snake"),
    "a stroke behind a mascot": lambda: TileGame(61378, trail="snake"),
    "tiles taken for a stroke": lambda: TileGame(61415, trail="line"),
    "a stroke taken for a maze": lambda: TileGame(61428, trail="snake"),
    "a rock that touches the stroke": lambda: TileGame(70027, trail="bridged"),
    "faint holes taken for the tiles": lambda: TileGame(71091, trail="tinted"),
    "the stroke taken for the tiles": lambda: TileGame(71154, trail="painted"),
    "scattered holes taken for the tiles": lambda: TileGame(72111, trail="tinted"),
    "a start that hides the line": lambda: TileGame(73120, trail="line"),
    "holes joined to the stroke": lambda: TileGame(73122, trail="bridged"),
    "a stroke among rocks at the rim": lambda: TileGame(73158, trail="snake"),
    "a flag on one of two tiles": lambda: TileGame(73198, trail="snake"),
    "a flag taken for the start": lambda: TileGame(73071),
    "ears on an outline": lambda: TileGame(73157),
    "a number met out of turn": lambda: ZipGame(73159, played=True),
    "a button taken for a second end": lambda: TileGame(74080),
    "outlines round a painted stroke": lambda: TileGame(74209, trail="painted"),
    "paper taken for holes": lambda: ZipGame(74086, played=True),
    "unplayed tiles taken for holes": lambda: TileGame(75099, trail="painted"),
    "a chequered tile taken for a hole": lambda: TileGame(75140, trail="line"),
    "ground taken for an outline's inside": lambda: TileGame(75147, trail="bridged"),
    "a bold outline taken for a hole": lambda: TileGame(75155),
    "a wall off its line": lambda: ZipGame(60015, played=True),
    "the only upright wall": lambda: ZipGame(61143, played=True),
}


@pytest.mark.parametrize("name", MISLEADING)
def test_a_game_that_misleads_is_exact_or_doubted(name):
    shot = MISLEADING[name]().shot()
    assert verdict(shot.data(), shot.board) not in ("wrong", "refused")


def test_of_two_marks_either_may_be_the_start():
    game = TileGame(1, **TILES | {"start": None})
    first, last = game.path[0], game.path[-1]
    shot = game.shot()
    pen = ImageDraw.Draw(shot.image)
    picture = read_picture(shot.data()).reading.picture
    for (row, col), colour in ((first, "#20b040"), (last, "#f0c010")):
        pen.circle((picture.xs[col], picture.ys[row]), picture.pitch / 3, colour)
    board = read_picture(shot.data(), job="stroke")
    assert {board.start, *board.ends} == {first, last}
    (doubt,) = board.doubts
    assert " ".join(doubt.options) == "--start {} {} --end {} {}".format(
        *board.ends[0], *board.start
    )
    assert not read_picture(shot.data(), start=board.ends[0], ends=[board.start]).doubts
    assert read_picture(shot.data(), start=board.ends[0]).doubts


def test_a_given_start_settles_the_doubt_that_none_was_seen():
    data = TileGame(6, **TILES | {"start": None}).shot().data()
    assert read_picture(data).doubts
    assert not read_picture(data, start=(0, 0)).doubts


def cartoon(seed):
    """Faces and houses in flat colours and black outlines."""
    rng, image = random.Random(seed), Image.new("RGB", (800, 600), (170, 215, 250))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 420, 800, 600), (90, 180, 80), "black", 4)
    for _ in range(5):
        x, y, r = rng.uniform(80, 720), rng.uniform(80, 500), rng.uniform(40, 90)
        colour = tint(rng.random(), 0.6, 0.9)
        if rng.random() < 0.5:
            pen.circle((x, y), r, colour, "black", 4)
            pen.arc((x - r / 2, y - r / 2, x + r / 2, y + r / 2), 20, 160, "black", 4)
            for side in (-1, 1):
                pen.circle((x + side * r / 3, y - r / 4), r / 5, "white", "black", 3)
                pen.circle((x + side * r / 3, y - r / 4), r / 12, "black")
        else:
            pen.rectangle((x - r, y - r, x + r, y + r), colour, "black", 4)
            pen.polygon((x - r, y - r, x, y - 2 * r, x + r, y - r), "brown", "black", 4)
            for left, top in np.ndindex(2, 2):
                corner = np.array([x + (left - 1) * r / 2, y + (top - 1) * r / 2])
                pen.rectangle((*corner, *corner + r / 2), "white", "black", 3)
    return image


def flow_free(seed):
    """Pairs of coloured discs on a dark grid."""
    rng, side = random.Random(seed), 5 + seed % 4
    image = Image.new("RGB", (side * 80 + 41, side * 80 + 200), "black")
    pen, cells = ImageDraw.Draw(image), np.argwhere(np.ones((side, side))) * 80 + (20, 100)
    for corner in cells:
        pen.rectangle((*corner, *corner + 80), None, (120, 120, 70))
    colours = ["red", "green", "blue", "yellow", "orange", "cyan", "magenta", "maroon"][:side]
    for at, colour in zip(rng.sample(range(side**2), 2 * side), colours * 2, strict=True):
        pen.circle(tuple(cells[at] + 40), 28, colour)
    return image


@pytest.mark.parametrize("job", ["stroke", None])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("make", [cartoon, flow_free])
def test_other_pictures_have_no_board(make, seed, job):
    with pytest.raises(BoardError, match="No board was found"):
        read_picture(saved(make(seed)), job=job)


@pytest.mark.parametrize("number", range(8))
def test_a_real_picture_that_misleads_is_exact_or_doubted(shared, number):
    folder = shared / "data" / "cases"
    case = json.loads((folder / "pictures.jsonl").read_text().splitlines()[number])
    board = read(folder / case["file"], job="stroke" if "board" in case else "maze")
    if "board" in case:
        exact = board == Board.parse(json.dumps(case["board"]))
    elif "ends" in case:
        ends = [list(cell) for cell in (board.start, *board.ends)]
        exact = (ends, [shortest(board).cost]) == (case["ends"], case["steps"])
    else:
        exact = shortest(board).cost == pytest.approx(case["steps"][0] * 1.15, rel=0.15)
    assert exact or (board.doubts and case["file"] == "thukor_265.jpg")


def test_real_pictures_that_were_misread(shared):
    folder = shared / "data" / "cases"
    cases = map(json.loads, (folder / "pictures.jsonl").read_text().splitlines())
    boards = {case["file"]: json.dumps(case.get("board")) for case in cases}
    boards["late_game.png"] = "......\n......\n.#..##\n......\n......\n.#S#.."
    for name in ("dilohn_fresh.png", "kazumasa_paper.jpeg", "late_game.png"):
        assert read(folder / name, job="stroke") == Board.parse(boards[name])
    assert shortest(read(folder / "bparseki_dots.jpg")).cost == 47
    with pytest.raises(BoardError, match="No board was found"):
        read(folder / "cedmonston_tango.png")
