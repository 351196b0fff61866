"""The five flows in Chromium, each with a mouse on a desktop and with a finger on a phone."""

import json
import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

import onestroke
from onestroke import Board, draw
from tests.web.player import LIT, TILE

LEVEL = Board.parse("#S##\n....\n....\n#...")
SCREENSHOT = Board.parse("S....\n..#..\n.....\n.....\n#....")


def test_solve(player):
    page = player.open().page
    player.reads("Solved")

    picture = {
        "name": "shot.png",
        "mimeType": "image/png",
        "buffer": draw.render(SCREENSHOT, "png"),
    }
    with page.expect_file_chooser() as chooser:
        player.press("Open a screenshot")
    chooser.value.set_files(picture)
    player.reads("shot.png", "22 moves")
    assert player.board == SCREENSHOT
    expect(page.get_by_role("button", name="Enlarge your picture")).to_be_visible()
    assert len(page.get_attribute("#photo-path", "points").split()) == 23
    assert player.colour((4, 4)) != TILE

    player.drag((1, 0))
    assert not player.board.is_free((1, 0))
    player.choose("Start")
    player.drag((0, 4))
    player.reload()
    assert player.board.start == (0, 4)
    expect(page.get_by_role("button", name="Enlarge your picture")).to_be_visible()

    player.hand_over("paste", b"#.#\n...\n#S#")
    player.reads("No solution")
    assert [player.colour(cell) for cell in [(0, 1.2), (1, 0.2), (1, 2.2), (1, 1)]] == [LIT] * 3 + [
        TILE
    ]

    player.hand_over("drop", b"S#...\n.#.#E\n...#.", "maze.txt")
    player.reads("not marked as an end")
    player.choose("Maze")
    player.reads("9 moves")

    player.choose("One stroke")
    player.press("Type")
    page.get_by_role("textbox").fill("2 3\n3\n0 0")
    page.get_by_role("dialog").get_by_role("button", name="Solve").click()
    player.reads("4 moves")
    expect(page.locator("#announcer")).to_contain_text("Go right, right, down, left")


def test_edit(player):
    page = player.open("#v=1&size=3x3&free=_4&view=edit").page
    player.reads("20 solutions")
    player.choose("Start")
    player.drag((0, 1))
    player.reads("No solution", "checkerboard")
    player.drag((0, 0))
    player.reads("8 solutions")
    player.choose("End")
    player.drag((2, 2))
    player.reads("2 solutions")
    player.choose("Wall")
    player.drag((0.4, 0))
    player.reads("Exactly one solution", onestroke.grade(player.board).title())
    assert player.board.walls == (((0, 0), (1, 0)),)

    player.choose("Number")
    player.drag((1, 1))
    player.drag((2, 2))
    numbered = player.board
    assert numbered.checkpoints == ((0, 0), (1, 1), (2, 2))

    player.unfold()
    page.get_by_role("spinbutton", name="Rows").fill("5")
    player.press("More columns")
    if player.touch:
        player.press("More")
    player.choose("Hole")
    player.drag((4, 0), (4, 2))
    assert player.board.to_dict()["grid"][3:] == ["....", "###."]
    for _ in range(3):
        player.press("Undo")
    assert player.board == numbered
    player.press("Redo")
    assert (player.board.rows, player.board.cols) == (5, 3)


def test_play(player):
    page = player.open("#v=1&size=2x3&free=_&start=0&view=play").page
    player.drag((0, 0), (0, 2), (0, 1), (1, 1))
    player.reads("3 of 6 cells")
    player.hints("The mistake was move 2")
    player.drag((0, 1))
    player.hints("It can still win", "Where to look", "Go right")
    player.keys("ArrowRight ArrowDown ArrowLeft")
    player.reload()
    player.reads("5 of 6 cells")
    player.drag((1, 1), (1, 0))
    player.reads("You did it!")

    for kind in "Classic", "Zip":
        player.unfold()
        player.choose(kind)
        page.get_by_label("Size").select_option("5")
        page.get_by_label("Difficulty").select_option("easy")
        player.press("New puzzle")
        player.reads(re.compile(r"^\s*1 of \d\d cells"))
        board = player.board
        assert (board.rows, onestroke.grade(board)) == (5, "easy")
        assert bool(board.checkpoints) == (kind == "Zip")
        player.drag(*onestroke.solve(board).cells)
        player.reads("You did it!")


def test_watch(player):
    page = player.open("#v=1&size=3x3&free=9w&start=0&ends=7&view=watch&job=maze").page
    player.reads("Step 0 of 9", "Shortest (dotted): 3")
    player.press("Step forward")
    player.reads("Step 1 of 9")
    page.get_by_role("slider").fill("5")
    player.reload()
    player.reads("Step 5 of 9", "Dead ends: 2")
    assert player.colour((1, 2)) != TILE == player.colour((2, -0.3))
    player.press("Play or pause")
    player.reads("Found the end", "Dead ends: 3")
    page.get_by_label("Order of directions").select_option("DRUL")
    player.reads("Step 0 of 3")

    player.open("#v=1&size=4x4&free=T_c&start=1&view=watch&seed=3")
    made = onestroke.solve(LEVEL, method="random", seed=3).attempts
    player.reads(f"Attempt 1 of {made}")
    page.get_by_role("slider").press("End")
    player.reads(f"Attempt {made} wins", "12 of 12 cells")

    player.press("New maze")
    player.reads("Shortest")
    assert player.board.walls


def test_keep(player, visit):
    page = player.open().page
    player.hand_over("drop", str(LEVEL).encode(), "第15关.txt")
    player.reads("第15关.txt")
    player.press("Keep")
    friend = visit().open(
        "#" + page.get_by_role("textbox", name="Link").input_value().split("#")[1]
    )
    assert friend.board == LEVEL
    player.press("Copy link")
    player.notices("Link copied")

    name, png = player.download("PNG")
    assert (name, Image.open(BytesIO(png)).format) == ("第15关-answer.png", "PNG")
    assert Image.open(BytesIO(player.download("GIF")[1])).n_frames > 1
    answer = player.download("JSON")[1]
    assert onestroke.check(Board.parse(answer), json.loads(answer)["moves"]) == []
    player.choose("Board only")
    assert player.download("SVG")[1].startswith(b"<svg")
    assert Board.parse(player.download("JSON")[1]) == LEVEL
