"""What a still picture shows, judged by its pixels."""

from io import BytesIO
from itertools import combinations, pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from onestroke import Board, BoardError, Result, depth_first, draw, generate, read, shortest, solve
from onestroke.model.jobs import likely_job
from onestroke.model.path import Path
from onestroke.render.layout import Layout
from onestroke.render.lettering import wrap
from onestroke.render.palette import ALERT, END, INK, PAPER, SHADE, START, TILE, ramp
from tests.figures import figure_of
from tests.readers.pictures.skins import TileGame

LEVEL = Board.parse("#S##\n....\n....\n#...")
ZIP = Board.parse(
    '{"grid": ["...", "...", "..."], "walls": [[[0, 0], [1, 0]]],'
    ' "checkpoints": [[0, 0], [1, 1], [2, 2]]}'
)
SVG = "{http://www.w3.org/2000/svg}"


class Shown:
    """A PNG, in which colours are looked up by cell. Fractions lie between cells."""

    def __init__(self, thing):
        self.pixels = np.asarray(Image.open(BytesIO(draw.render(thing, "png"))))
        self.look = Layout(figure_of(thing)).look
        self.left = (self.pixels.shape[1] - self.look.width) // 2

    def __getitem__(self, cell):
        look = self.look
        y, x = look.ys[0] + cell[0] * look.pitch, look.xs[0] + cell[1] * look.pitch + self.left
        return tuple(self.pixels[int(y), int(x)].tolist())

    def corners(self, colour):
        """The cells whose own colour, clear of strokes and marks, is about `colour`."""
        cells = np.ndindex(self.look.board.rows, self.look.board.cols)
        return {(r, c) for r, c in cells if np.allclose(self[r - 0.36, c - 0.36], colour, atol=3)}


def tinted(colour, opacity):
    return np.multiply(colour, opacity) + np.multiply(PAPER, 1 - opacity)


def place_on_ramp(colour):
    distances = np.abs(ramp(200).astype(int) - colour).sum(axis=1)
    return distances.argmin() if distances.min() < 12 else None


def test_a_bare_board_shows_its_free_cells_and_its_start():
    shown = Shown(LEVEL)
    assert shown.corners(TILE) == set(map(tuple, np.argwhere(LEVEL.to_array()).tolist()))
    assert shown[0, 1.25] == START


def test_the_stroke_joins_just_the_cells_that_follow_each_other_and_its_colour_runs_one_way():
    result = solve(LEVEL)
    shown = Shown(result)

    def between(a, b):  # a little aside, to miss an arrow
        aside = np.subtract(a, b)[::-1] * 0.17
        return place_on_ramp(shown[np.add(a, b) / 2 + aside])

    places = [between(a, b) for a, b in pairwise(result.cells)]
    assert places == sorted(set(places))
    touching = [p for p in combinations(result.cells, 2) if np.abs(np.subtract(*p)).sum() == 1]
    assert [p for p in touching if between(*p) is not None] == list(pairwise(result.cells))


def test_only_a_finished_loop_is_closed():
    board = Board.parse("S..\n...").replace(loop=True)
    whole, part = (Shown(Result.of(board, Path((0, 0), moves))) for moves in ("RRDLL", "RDL"))
    assert place_on_ramp(whole[0.5, 0.17]) is not None
    assert part[0.5, 0.17] == PAPER


def test_an_unfinished_stroke_has_no_end():
    result = Result.of(LEVEL, Path((0, 1), "DL"))
    assert not (Shown(result).pixels == END).all(axis=2).any()
    assert "2 of 11 moves" in draw.svg(result)


def test_zip_has_its_walls_and_numbers():
    assert Shown(ZIP)[0.5, 0] == INK
    texts = ElementTree.fromstring(draw.svg(ZIP)).iter(f"{SVG}text")
    assert [text.text for text in texts] == ["1", "2", "3"]


@pytest.mark.parametrize("text", ["#.#\n...\n#S#", "S.#..\n..#.."])
def test_a_reason_lights_its_cells(text):
    result = solve(Board.parse(text))
    assert Shown(result).corners(ALERT) == set(result.reason.cells) != set()


def test_the_colours_reason_shades_a_checkerboard():
    shown = Shown(solve(Board.parse(".S.\n...\n...")))
    assert shown.corners(SHADE) == {(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)}


def test_a_maze_with_no_route_shows_what_was_reached():
    shown = Shown(shortest(Board.parse("S.#.E")))
    reached = [
        np.allclose(shown[-0.42, col - 0.42], tinted(SHADE, 0.7), atol=3) for col in range(5)
    ]
    assert reached == [True, True, False, False, False]


def test_depth_first_shows_its_dead_ends():
    result = depth_first(Board.parse("S...\n.###\n...E"), order="RDLU")
    assert Shown(result).corners(tinted(ALERT, 0.45)) == {(0, 1), (0, 2), (0, 3)}


def test_a_million_cells_make_a_poster_on_which_each_move_can_be_followed():
    moves = ("R" * 999 + "D" + "L" * 999 + "D") * 500
    board = Board.from_array(np.ones((1000, 1000)), start=(0, 0))
    shown = Shown(Result.of(board, Path((0, 0), moves[:-1])))
    assert 4000 <= shown.pixels.shape[1] < 4200
    assert shown[500, 499.5] == shown[500, 500] != INK == shown[499.5, 500]
    assert shown[100, 500] != shown[900, 500]


def test_a_board_too_large_for_any_picture_is_refused():
    with pytest.raises(BoardError, match="does not fit in a picture"):
        draw.svg(Board.from_array(np.ones((1, 1_000_000))))


def test_the_answer_is_drawn_over_the_users_own_picture(tmp_path):
    draw.save(LEVEL, tmp_path / "level.png")
    screen = Image.new("RGB", (600, 900), "white")
    screen.paste(Image.open(tmp_path / "level.png"), (100, 300))
    screen.paste((200, 120, 30), (0, 0, 600, 90))
    screen.save(tmp_path / "shot.png")
    shown = Shown(solve(read(tmp_path / "shot.png")))
    rows, cols = np.nonzero((shown.pixels != np.asarray(screen)).any(axis=2))
    assert 340 < rows.min() < 380 < 620 < rows.max() < 660
    assert 140 < cols.min() < 180 < 420 < cols.max() < 460


@pytest.mark.parametrize(
    "board",
    [
        LEVEL,
        ZIP,
        Board.parse("S"),
        Board.parse("..\n..").replace(loop=True),
        generate.maze(6, 9, seed=1),
        Board.from_array(np.random.default_rng(1).random((150, 200)) < 0.9),
    ],
    ids=["level", "zip", "one cell", "loop", "maze", "poster"],
)
def test_the_png_of_a_bare_board_reads_back_equal(board, tmp_path):
    draw.save(board, tmp_path / "board.png")
    assert read(tmp_path / "board.png") == board


def test_a_bare_board_is_drawn_as_what_it_looks_like():
    mazes = [generate.maze(8, 8, seed=1, blocks=blocks) for blocks in (False, True)]
    assert list(map(likely_job, [*mazes, LEVEL, ZIP])) == ["maze", "maze", "stroke", "stroke"]
    assert draw.svg(LEVEL, job="maze") != draw.svg(LEVEL, job="stroke") == draw.svg(LEVEL)


@pytest.mark.parametrize(
    "sight",  # in linear RGB, by Machado, Oliveira and Fernandes (2009), at full severity
    [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ],
    ids=["protanopia", "deuteranopia", "tritanopia"],
)
def test_colour_blind_people_can_tell_the_colours_apart(sight):
    linear = (np.array([START, END, ALERT, SHADE, TILE]) / 255) ** 2.2
    seen = np.clip(linear @ np.transpose(sight), 0, 1) ** (1 / 2.2) * 255
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 60


def test_a_caption_is_never_broken_inside_a_cell():
    for ems in range(5, 20):
        lines = wrap("It ends at (0, 1), (10, 0), (1, 2).", ems)
        assert all(line.count("(") == line.count(")") for line in lines)


def test_boards_and_results_show_themselves_in_a_notebook():
    for thing in (LEVEL, solve(LEVEL), generate.maze(200, 200, seed=1)):
        assert int(ElementTree.fromstring(thing._repr_svg_()).get("width")) <= 480
    assert Board.from_array(np.ones((1000, 1000)))._repr_svg_() is None


def test_a_screenshot_of_a_phones_size_keeps_its_colours(tmp_path):
    shot = TileGame(1, frame="phone").shot().image
    shot.putpixel((0, 0), (10, 120, 230))
    shot.save(tmp_path / "shot.png", compress_level=1)
    draw.save(solve(read(tmp_path / "shot.png")), tmp_path / "answer.png")
    with Image.open(tmp_path / "answer.png") as answer:
        assert (answer.size, answer.getpixel((0, 0))) == (shot.size, (10, 120, 230))
