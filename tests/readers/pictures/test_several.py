"""Several boards in one file, and a file that is not what it was asked to be."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from onestroke import BoardError, draw, generate, read, read_pack
from tests.readers.boards import read_picture
from tests.readers.pictures.screenshots import saved
from tests.readers.pictures.skins import TileGame, ZipGame

TILES = {"shape": "rounded", "ground": "flat", "holes": "bare", "start": "disc", "end": None}
TILES |= {"frame": "tight", "jpeg": None}
ZIP = {"size": (5, 5), "frame": "tight", "blocks": False, "dark": False, "grid": "ruled"}


def tiles(seed, size):
    shot = TileGame(seed, **TILES, size=size).shot()
    return shot.board, shot.image.resize((60 * size[1], 60 * size[0]))


def zip_game(seed):
    shot = ZipGame(seed, **ZIP, discs="solid").shot()
    return shot.board, shot.image.resize((360, 360))


def maze(seed, tmp_path, **options):
    board = generate.maze(8, 8, seed=seed, **options)
    draw.save(board, tmp_path / "maze.png", job="maze")
    with Image.open(tmp_path / "maze.png") as image:
        return board, image.convert("RGB")


def sheet(images, across):
    side = max(max(image.size) for image in images) * 5 // 4
    page = Image.new("RGB", (side * across, side * -(-len(images) // across)), "white")
    for at, image in enumerate(images):
        page.paste(image, (at % across * side + 20, at // across * side + 20))
    return page


def test_the_pages_of_a_tiff_are_a_pack(tmp_path):
    boards, (first, second) = zip(tiles(1, (4, 4)), zip_game(2), strict=True)
    first.save(tmp_path / "two.tiff", save_all=True, append_images=[second])
    found = list(read_pack(tmp_path / "two.tiff"))
    assert (found, [board.id for board in found]) == ([*boards], ["two.tiff:1", "two.tiff:2"])


@pytest.mark.parametrize("across", [1, 2])
@pytest.mark.parametrize("kind", ["tiles", "zips", "mazes"])
def test_boards_side_by_side_raise_a_doubt_that_offers_the_pack(kind, across, tmp_path):
    make = {
        "tiles": lambda seed: tiles(seed, (4 + seed, 5)),
        "zips": zip_game,
        "mazes": lambda seed: maze(seed, tmp_path),
    }[kind]
    boards, images = zip(*map(make, range(1, 2 + across)), strict=True)
    sheet(images, across).save(file := tmp_path / "sheet.png")
    first = read(file)
    assert first == boards[0]
    assert [doubt.options for doubt in first.doubts] == [("--format", "pack")]
    pack = list(read_pack(file, format="pack"))
    assert pack == [*boards]
    assert pack[1].reading.picture.image.size == first.reading.picture.image.size
    ahead = pack[1].reading.picture.xs if across > 1 else pack[1].reading.picture.ys
    assert ahead[0] > max(images[0].size)


def test_boards_whose_tiles_are_in_step_are_parted(tmp_path):
    with Image.open("examples/screenshot.png") as shot:
        page = Image.new("RGB", (2 * shot.width, shot.height))
        page.paste(shot)
        page.paste(shot, (shot.width, 0))
    page.save(tmp_path / "two.png")
    assert (
        list(read_pack(tmp_path / "two.png", format="pack"))
        == [read("examples/screenshot.png")] * 2
    )


@pytest.mark.parametrize("job", [None, "stroke", "maze"])
def test_a_plain_picture_is_what_it_shows_whatever_is_asked(job, tmp_path):
    shown = [("stroke", *tiles(1, (5, 5))), ("stroke", *zip_game(1)), ("maze", *maze(1, tmp_path))]
    for kind, board, image in shown:
        found = read_picture(saved(image), job=job)
        assert (found, found.reading.job) == (board, kind)
        assert len(found.doubts) == (job not in (None, kind))


def test_a_maze_of_hexagons_is_a_maze_where_a_stroke_is_asked_for():
    board = read("examples/hexagons.png", job="stroke")
    assert board.reading.job == "maze"
    assert "shows a maze" in board.doubts[0].message


@pytest.mark.parametrize("job", [None, "maze"])
def test_a_floor_plan_is_no_maze(job):
    with pytest.raises(BoardError, match=r"No (board|maze)"):
        read("examples/flat.png", job=job)


@pytest.mark.parametrize("name", ["textbook.txt", "no-route.txt", None])
def test_a_copy_of_our_own_maze_of_blocks_reads_back(name, tmp_path):
    board = read(f"examples/{name}") if name else generate.maze(10, 10, blocks=True, seed=10)
    draw.save(board, tmp_path / "maze.png", job="maze")
    with Image.open(tmp_path / "maze.png") as image:
        assert read_picture(saved(image.convert("RGB"), "JPEG"), job="maze") == board


def grid_game(paint):
    image = Image.new("RGB", (580, 640), "#f3f2ef")
    pen, rng = ImageDraw.Draw(image), np.random.default_rng(1)
    for row, col in np.ndindex(6, 6):
        x, y = 50 + 80 * col, 80 + 80 * row
        pen.rectangle((x, y, x + 80, y + 80), "white", "#bbb", 2)
        paint(pen, x + 40, y + 40, row, col, rng.random())
    return image


def suns_and_moons(pen, x, y, row, col, luck):
    if luck < 0.3:
        pen.circle((x, y), 18, "#ffb020" if luck < 0.15 else "#4080e0")


def regions(pen, x, y, row, col, luck):
    colours = ["#f08060", "#80b0f0", "#a0d890", "#c0a0e0", "#f0e070", "#ffc080"]
    pen.rectangle((x - 38, y - 38, x + 38, y + 38), colours[row // 2 * 2 + col // 3])


def digits(pen, x, y, row, col, luck):
    if luck < 0.45:
        pen.text((x, y), str((3 * row + row // 2 + col) % 6 + 1), "black", None, "mm", font_size=44)


@pytest.mark.parametrize("job", [None, "stroke"])
@pytest.mark.parametrize("paint", [suns_and_moons, regions, digits])
def test_another_game_on_a_grid_is_refused(paint, job):
    with pytest.raises(BoardError, match="No board was found"):
        read_picture(saved(grid_game(paint)), job=job)


@pytest.mark.parametrize("sides", [(8, 8), (10, 10, 10, 10), (6, 16)])
def test_a_worksheet_of_mazes_in_thin_lines_is_a_pack(sides, tmp_path):
    """Each has two gaps, and so two walls that do not touch."""
    boards = [generate.maze(side, side, seed=at) for at, side in enumerate(sides)]
    images = []
    for board in boards:
        size = 30 * board.rows
        images.append(image := Image.new("RGB", (size + 20, size + 20), "white"))
        lines = [
            (30, 0, size, 0),
            (0, 0, 0, size),
            (size, 0, size, size),
            (0, size, size - 30, size),
        ]
        for one, (row, col) in map(sorted, board.walls):
            down = 30 * (one[0] == row)
            lines.append((30 * col, 30 * row, 30 * col + 30 - down, 30 * row + down))
        for line in lines:
            ImageDraw.Draw(image).line([at + 10 for at in line], "black", 3)
    sheet(images, 2).save(file := tmp_path / "sheet.png")
    assert [doubt.options for doubt in read(file, job="maze").doubts] == [("--format", "pack")]
    assert [each.walls for each in read_pack(file, format="pack")] == [b.walls for b in boards]
