"""What a teacher projects and prints: ruled mazes, slides, worksheets and their keys."""

import re
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from onestroke import Board, BoardError, depth_first, draw, generate, read, shortest, solve
from onestroke.ask.asking import ask
from onestroke.ask.mazes import FindRoute
from onestroke.export.decks import deck
from onestroke.render.layout import Layout
from onestroke.render.scene import Inset, Text
from tests.draw.test_files import pages
from tests.figures import figure_of
from tests.maze.plain import queued, random_maze, textbook

FORK = Board.parse("S..\n.#.\n.E#")
CELL = re.compile(r"(?:\d+: )?\((\d+), (\d+)\)(?:: .*)?")


def texts(scene):
    return [shape for shape in scene.shapes if isinstance(shape, Text)]


def numbered(scene, look):
    """The cells of a drawn maze that hold a number in their middle, by that number."""
    found = {}
    for text in texts(scene):
        col, row = ((at - look.margin) / look.pitch for at in (text.x, text.y))
        if min(row, col) > 0 and col % 1 == 0.5:
            found[int(text.words)] = int(row), int(col)
    return [found[number] for number in range(1, len(found) + 1)]


def shown(route):
    """For each slide, its numbered cells, and its list from the top or the front."""
    figure = figure_of(route)
    look = Layout(figure).look
    for slide in deck([figure], "en"):
        (maze,) = (shape.scene for shape in slide.shapes if isinstance(shape, Inset))
        entries = [CELL.fullmatch(text.words) for text in texts(slide) if text.y > 230]
        yield numbered(maze, look), [(int(m[1]), int(m[2])) for m in entries if m]


@pytest.mark.parametrize("seed", range(12))
def test_each_slide_has_the_visits_and_the_stack_of_the_recursion(seed):
    maze, order = random_maze(seed, 5), ["RDLU", "ULDR", "DURL"][seed % 3]
    visits, stack, expected = [], [], []
    for cell, entered in textbook(maze, order)[1]:
        visits, stack = ([*visits, cell], [cell, *stack]) if entered else (visits, stack[1:])
        expected.append((visits, stack))
    assert list(shown(depth_first(maze, order))) == expected


@pytest.mark.parametrize("method", ["bfs", "dijkstra", "astar"])
@pytest.mark.parametrize("seed", range(6))
def test_each_slide_has_the_visits_and_the_queue_of_a_plain_search(seed, method):
    maze, taken = random_maze(seed, 5), []
    expected = [([], [maze.start])]
    for cell, queue in queued(maze, method):
        taken = [*taken, cell]
        expected.append((taken, [each for each, _, _ in queue]))
    assert list(shown(shortest(maze, method=method))) == expected


def test_slides_say_what_each_step_does():
    said = [
        " ".join(page).replace("\\", "") for page in pages(depth_first(FORK, "RDLU"), trace=True)
    ]
    assert len(said) == 10 and all("RDLU: right, down, left, up" in page for page in said)
    assert "Go down to (1, 2), and push it." in said[3]
    assert "Pop it, and backtrack to (0, 2)." in said[4]
    assert "That is a shortest route." in said[-1]
    assert "No route leads" in " ".join(pages(depth_first(Board.parse("S#E")), trace=True)[-1])


def test_a_stack_too_long_for_its_slide_keeps_its_top():
    snake = depth_first(Board.from_array([[1] * 9] * 9, start=(0, 0), end=(8, 8)), "RLDU")
    *_, last = deck([figure_of(snake)], "en")
    entries = [text.words for text in texts(last) if 230 < text.y < 505]
    assert entries[0] == "81: (8, 8)" and entries[-1] == f"{82 - len(entries)} more"


def test_a_handout_has_several_slides_to_a_page():
    route = depth_first(FORK, "RDLU")
    found = pages(route, trace=True, per_page=4, title="Week 3")
    assert [" ".join(page).count("Week 3") for page in found] == [4, 4, 2]
    assert b"[ 0 0 792 612 ]" in draw.render(route, "pdf", trace=True, paper="letter")


@pytest.mark.parametrize(
    ("thing", "name", "words"),
    [
        (depth_first(FORK), "out.png", "Only a .pdf"),
        (FORK, "out.pdf", "an order or a method"),
        (shortest(FORK), "out.pdf", "an order or a method"),
        (solve(FORK, method="backtrack"), "out.pdf", "an order or a method"),
        (depth_first(generate.maze(5, 33, seed=1)), "out.pdf", "32×32 cells, not 5×33"),
        ([depth_first(FORK, "RDLU")] * 51, "out.pdf", "more than 500 slides"),
    ],
)
def test_slides_that_cannot_be_made_are_refused(thing, name, words, tmp_path):
    with pytest.raises(BoardError, match=words):
        draw.save(thing, tmp_path / name, trace=True)
    assert not list(tmp_path.iterdir())


def test_a_worksheet_states_its_order_and_its_key_answers_it():
    hall = Board.parse("S..\n...\nE..")
    found = [" ".join(page) for page in pages([depth_first(hall, o) for o in ("RDLU", "DRUL")])]
    assert ["RDLU: right, down, left, up" in page for page in found] == [True, False] * 2
    assert ["DRUL: down, right, up, left" in page for page in found] == [False, True] * 2
    assert ["Moves: " in page for page in found] == [False, False, True, True]
    assert "shortest route takes 2 moves. Moves: RRDDLL" in found[2]


def test_a_key_numbers_the_cells_and_a_worksheet_does_not():
    sheet, key = pages(depth_first(FORK, "RDLU"))
    assert "7" in key and "7" not in sheet
    layout = Layout(figure_of(depth_first(FORK, "RDLU")))
    visits = [cell for cell, entered in textbook(FORK, "RDLU")[1] if entered]
    assert numbered(layout.drawing(), layout.look) == visits


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "a shortest route"),
        ({"method": "bfs"}, "in the order right, down, left, up."),
        ({"method": "astar"}, "of equals the newest"),
        ({"diagonal": True}, "may not cut a corner"),
        ({"width": 2}, "top left cell"),
    ],
)
def test_a_worksheet_states_whatever_decides_its_answer(options, words):
    hall = Board.parse("S...\n..E.\n....")
    assert words in " ".join(pages(shortest(hall, **options))[0])


def test_a_worksheet_for_dijkstra_gives_the_costs():
    hills = Board.from_array([[1, 1, 1]], costs=[[1, 37, 2.5]])
    assert {"37", "2.5"} < set(pages(shortest(hills, method="dijkstra"))[0])


def test_each_panel_of_all_orders_is_headed_by_its_order():
    orders = ask(FindRoute(all_orders=True), FORK)
    panels = ElementTree.fromstring(draw.svg(orders)).findall("{*}g")
    assert [panel[0].text for panel in panels] == [*orders.lengths, "Shortest route"]
    assert all(float(panel[0].get("y")) < 60 for panel in panels)


def test_only_small_mazes_have_coordinates():
    def labels(cols):
        svg = draw.svg(generate.maze(2, cols, seed=1))
        return [text.text for text in ElementTree.fromstring(svg).findall("{*}text")]

    assert labels(3) == ["0", "1", "2", "0", "1"] and labels(33) == []


@pytest.mark.parametrize(
    "maze",
    [
        generate.maze(6, 9, braid=1, seed=6),
        generate.maze(30, 32, seed=1),
        generate.maze(3, 3, blocks=True, seed=3),
        generate.maze(10, 10, blocks=True, seed=10),
    ],
    ids=lambda maze: maze.id,
)
def test_a_ruled_maze_reads_back_from_a_jpeg_or_a_screenshot(maze, tmp_path):
    picture = Image.open(BytesIO(draw.render(maze, "png"))).convert("RGB")
    picture.save(tmp_path / "maze.jpg")
    screen = Image.new("RGB", (picture.width + 300, picture.height + 200), (60, 62, 66))
    screen.paste(picture.resize([side * 9 // 10 for side in picture.size]), (170, 120))
    screen.save(tmp_path / "screen.png", compress_level=1)
    for name in "maze.jpg", "screen.png":
        found = read(tmp_path / name, job="maze")
        assert found == maze and not found.doubts
