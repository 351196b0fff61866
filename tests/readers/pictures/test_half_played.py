"""Tile games at every stage of play, with and without a line."""

from collections import Counter
from itertools import product

import pytest
from PIL import Image, ImageDraw

from onestroke import Board
from onestroke.readers.pictures.doubts import FINISHED
from tests.readers.boards import read_picture
from tests.readers.pictures.screenshots import saved, verdict
from tests.readers.pictures.skins import TileGame, half_played

PLAIN = {"shape": "rounded", "ground": "flat", "holes": "bare", "start": "disc", "end": None}
PLAIN |= {"frame": "loose", "jpeg": None, "size": (6, 5)}


def test_nearly_every_game_is_read_exactly_and_none_is_misread_in_silence():
    shots = (half_played(seed).shot() for seed in range(30))
    verdicts = Counter(verdict(shot.data(), shot.board) for shot in shots)
    assert verdicts["exact"] >= 26
    assert verdicts["exact"] + verdicts["exact, but doubted"] >= 29
    assert verdicts["wrong"] == 0


@pytest.mark.parametrize("stage", [0.01, 0.55, 0.85, 0.96, 1])
@pytest.mark.parametrize("trail", ["painted", "tinted", "chalked"])
def test_the_tiles_that_are_left_are_no_holes(trail, stage):
    shot = TileGame(2, **PLAIN, trail=trail, stage=stage).shot()
    board = read_picture(shot.data())
    assert board == shot.board
    if trail != "painted":
        assert board.reading.drawn == shot.drawn
    elif stage < 1:
        assert board.reading.drawn in (shot.drawn, "")


@pytest.mark.parametrize("holes", ["darker", "ghost", "rock"])
def test_drawn_holes_are_not_the_tiles_that_are_left(holes):
    shot = TileGame(3, **PLAIN | {"holes": holes}, trail="painted", stage=0.85).shot()
    assert verdict(shot.data(), shot.board) == "exact"


def test_a_broad_stroke_that_hides_nearly_every_tile_gives_the_lattice():
    shot = TileGame(4, **PLAIN, trail="snake", stage=0.96).shot()
    board = read_picture(shot.data())
    assert (board, board.reading.drawn) == (shot.board, shot.drawn)


@pytest.mark.parametrize("seed", [77325, 77371, 77474, 77584, 77666, 77783, 77807])
def test_a_game_that_misleads_is_exact_or_doubted(seed):
    shot = half_played(seed).shot()
    assert verdict(shot.data(), shot.board) not in ("wrong", "refused")


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(78516, id="a faint hole on stripes is no hollow tile"),
        pytest.param(78934, id="a marked tile that juts out is no button"),
        pytest.param(116092, id="a rock of the tiles' colour has a glint"),
        pytest.param(121460, id="dots on the ground are no other game"),
        pytest.param(122102, id="nor are they a larger board"),
        pytest.param(120591, id="a later lattice finds the last tiles"),
        pytest.param(120821, id="stripes that pass for a tilt do not spoil the reading"),
        pytest.param(79712, id="a later lattice finds the start that the first overlooked"),
        pytest.param(141634, id="hollow tiles have the colour of crossed holes"),
        pytest.param(140410, id="and one of them bears the end"),
    ],
)
def test_a_cell_that_passes_for_another_is_read_rightly(seed):
    shot = half_played(seed).shot()
    assert read_picture(shot.data()) == shot.board


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(78020, id="the last tiles pass for a second kind of hole"),
        pytest.param(78985, id="a lattice a little out of step loses a row"),
        pytest.param(77827, id="rocks have the colour of the tiles"),
        pytest.param(79601, id="and lie beside the stroke"),
        pytest.param(79547, id="holes pass for a third shade of a chequered board"),
        pytest.param(90156, id="the last tile is missed, so the game seems finished"),
        pytest.param(121059, id="paint passes for tiles, and the tiles left for holes"),
        pytest.param(100934, id="a red end passes for the start"),
        pytest.param(100652, id="a button passes for the start"),
        pytest.param(103639, id="a pale start passes for a hole"),
        pytest.param(125702, id="the mascot stands off the board"),
        pytest.param(122560, id="the start passes for the last tile"),
        pytest.param(100708, id="the ground has the colour of the tiles"),
        pytest.param(113555, id="and they are faint"),
        pytest.param(116098, id="holes pass for a second shade of tile"),
        pytest.param(105800, id="a flag is passed over"),
        pytest.param(113070, id="the line runs off the board"),
        pytest.param(152601, id="each role is cheap, but the whole is far-fetched"),
    ],
)
def test_a_likely_misreading_is_not_passed_in_silence(seed):
    shot = half_played(seed).shot()
    assert verdict(shot.data(), shot.board) not in ("wrong", "refused")


@pytest.mark.parametrize("seed", [100137, 100180])
def test_the_first_two_moves_are_no_marks(seed):
    shot = half_played(seed).shot()
    assert verdict(shot.data(), shot.board) == "exact"


def test_a_finished_game_is_doubted_only_as_a_stroke():
    shot = TileGame(2, **PLAIN, trail="tinted", stage=1).shot()
    assert read_picture(shot.data(), job="stroke").doubts == (FINISHED,)
    assert FINISHED not in read_picture(shot.data(), job="maze").doubts


@pytest.mark.parametrize("seed", [111426, 111504])
def test_a_long_stroke_with_a_flaw_is_no_maze(seed):
    shot = half_played(seed).shot()
    assert read_picture(shot.data()) == shot.board


def squares(colours, rows, *, gap=6, line=None):
    image = Image.new("RGB", (len(rows[0]) * 70 + 100, len(rows) * 70 + 100), "white")
    pen = ImageDraw.Draw(image)
    for row, letters in enumerate(rows):
        for col, letter in enumerate(letters):
            x, y = 50 + 70 * col, 50 + 70 * row
            pen.rectangle((x, y, x + 70 - gap, y + 70 - gap), colours[letter], line, 2)
    return saved(image)


def test_the_squares_of_paper_that_are_left_are_no_holes():
    colours = {".": "white", "p": "#30a0f0", "S": "#104070", "#": "#222"}
    data = squares(colours, ["Sppp.", "pppp.", "pp#..", "pp...", "pp..."], gap=0, line="#888")
    assert read_picture(data) == Board.parse("S....\n.....\n..#..\n.....\n.....")


def test_paint_from_which_no_game_can_be_won_is_holes():
    rows = ["##...", "####.", "...#.", ".....", "....."]
    board = read_picture(squares({".": "#46608c", "#": "#d06c70"}, rows), job="stroke")
    assert board == Board.parse("\n".join(rows))
    assert board.doubts


LEVEL = Board.parse("S.....\n..#...\n......\n...#..\n......\n......\n#.....")
STROKE = [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1), (0, 2)]


def game(*, lip=0, stroke=STROKE[:1], line=None, head=None, rim=None, ground="#fafafa"):
    image = Image.new("RGB", (720, 1200), ground)
    pen = ImageDraw.Draw(image)
    pen.rectangle((70, 260, 642, 922), "#fafafa")
    for row, col in filter(LEVEL.is_free, product(range(7), range(6))):
        x, y, is_head = 90 + 90 * col, 280 + 90 * row, (row, col) == stroke[-1]
        paint = (is_head and head) or ("#3070b0" if (row, col) in stroke else "#d2d2d2")
        pen.rounded_rectangle((x, y, x + 82, y + 82), 12, "#9e9e9e" if lip else paint)
        pen.rounded_rectangle((x, y, x + 82, y + 82 - lip), 12, paint, (is_head and rim) or None, 4)
    if line:
        pen.line([(131 + 90 * col, 321 + 90 * row) for row, col in stroke], line, 14, "curve")
    pen.circle((131, 321), 22, "white")
    return read_picture(saved(image), job="stroke")


@pytest.mark.parametrize("lip", [8, 10, 12])
def test_the_oblong_faces_of_raised_tiles_lie_in_square_cells(lip):
    assert game(lip=lip) == LEVEL


@pytest.mark.parametrize("look", [{"line": "#103050", "rim": "black"}, {"head": "#58b0ff"}])
def test_the_head_of_a_stroke_is_no_end(look):
    assert game(stroke=STROKE, **look) == LEVEL


def test_a_disc_of_the_lines_own_colour_is_not_overlooked():
    found = game(stroke=STROKE, line="white", rim="black")
    assert LEVEL.start in (found.start, *(doubt.choice.start for doubt in found.doubts))


def test_the_last_tiles_on_a_card_may_have_the_colour_round_it():
    left = [*product((4, 5), (2, 3, 4))]
    stroke = [cell for cell in product(range(7), range(6)) if cell not in left]
    assert game(stroke=stroke, ground="#e1e1e1") == LEVEL
