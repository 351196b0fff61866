"""A stuck player's hints, a teacher's lesson, and a designer's repair and hidden finish."""

import json
import re

import pytest
from playwright.sync_api import expect

import onestroke
from onestroke import generate
from onestroke.answers.answer import present
from onestroke.model.replay import Playback
from onestroke.render import slides
from tests.web.player import HARD, TILE, link, parsed
from tests.web.test_spoilers import SHOT, half_played

LINK, WRONG = (158, 84, 244), (229, 72, 77)
MAZE = "S...../.##.#./...#../.#..../...#.E"
COSTS = [[1, 1, 1, 2.5, 2.5, 9], [7, 1, 1, 3, 1, 1], *[[1, 4, 1, 1, 6, 1]] * 3]
EVERY_STEP = """() => Array.from({ length: Number(scrub.max) + 1 }, (_, step) => {
  scrub.value = step;
  scrub.oninput();
  const entries = [...document.querySelectorAll("#waiting li")].map((li) => li.textContent);
  return [document.querySelector("#verdict-text").textContent, entries];
})"""
WRITTEN = """async () => {
  const { canvas, repaint } = await import("./js/stage/stage.js");
  const [pen, written] = [canvas.getContext("2d"), []];
  await new Promise(requestAnimationFrame);
  pen.fillText = (text) => written.push(text);
  repaint();
  await new Promise(requestAnimationFrame);
  delete pen.fillText;
  return written;
}"""


def between(pair):
    return tuple((a + b) / 2 for a, b in zip(*pair, strict=True))


def test_a_hint_draws_its_links_only_at_the_last_step(player):
    told = onestroke.hint(parsed(HARD))
    marks = between(told.links[0]), between(told.crossed[0])
    player.open(link(HARD, view="play"))
    player.hints("Hint 2 of 3")
    assert {LINK, WRONG}.isdisjoint(map(player.colour, marks))
    player.hints("Go up")
    assert tuple(map(player.colour, marks)) == (LINK, WRONG)
    player.keys("ArrowUp")
    player.reads("2 of 31")
    assert LINK not in map(player.colour, marks)
    player.hints("It can still win")


def test_a_lost_stroke_is_shown_its_mistake_and_helped_on_from_before_it(phone):
    phone.open(link("#S##/..../..../#...", view="play", path="1DDRU"))
    phone.hints("The mistake was move 2")
    phone.reads("It can no longer win", "It parts 2 cells from the rest")
    assert phone.colour((1.5, 1)) == WRONG
    assert TILE not in (phone.colour((1.35, 0)), phone.colour((2.35, 0)))
    phone.hints("Where to look")
    phone.reads("Moves taken back: 3")
    beside = {phone.colour((row + 0.35, col)) for row, col in [(1, 0), (1, 2), (2, 1)]}
    assert len(beside) == 1 and TILE not in beside
    phone.press("Undo")
    phone.reads("5 of 12")
    phone.hints("Hint 1 of 3")
    phone.press("Take back 3 moves")
    phone.reads("2 of 12")
    phone.hints("Where to look", "Go left")
    assert phone.colour((3, 1)) != phone.colour((3, 2))  # the reason is a checkerboard


def test_a_half_played_screenshot_is_nudged_from_its_own_stroke(phone):
    half_played(phone.open())
    phone.pick(SHOT)
    phone.reads("3 of 24 cells")
    phone.hints("It can still win", "Where to look")
    assert phone.colour((0, 0)) == TILE
    phone.hints("Go up")
    phone.press("Show the answer")
    phone.reads("Solved")


@pytest.mark.parametrize("method", ["dfs", "bfs", "dijkstra", "astar"])
def test_each_step_says_and_lists_what_its_slide_does(desk, method):
    costs = "_".join(str(cost) for row in COSTS for cost in row)
    search = "depth-first" if method == "dfs" else method
    desk.open(link(MAZE, job="maze", view="watch", search=search, costs=costs)).reads("Step 0")
    figure = present(onestroke.shortest(desk.board, method=method)).figures()[-1]
    lesson, playback = figure.lesson(), Playback(figure.replay)
    made = (
        slides._queued(figure, lesson, playback)
        if lesson.queue
        else slides._stacked(figure, playback)
    )
    assert desk.page.evaluate(EVERY_STEP) == [[each.words, each.waiting] for each in made]
    visits = range(1, len(lesson.visited()) + 1)
    assert desk.page.evaluate(WRITTEN)[-len(visits) - 11 :] == [*visits, *range(6), *range(5)]


def test_the_list_is_only_beside_one_small_maze(desk):
    waiting = desk.page.locator("#waiting")
    desk.open(link(MAZE, job="maze", view="watch")).reads("Step 0")
    expect(waiting).to_contain_text("Stack, top marked: 1 cell")
    desk.press("Solve")
    expect(waiting).to_be_hidden()
    desk.open(link("S" + "." * 31 + "E", job="maze", view="watch")).reads("Step 0 of 32")
    expect(waiting).to_be_hidden()


def test_a_lesson_is_made_in_a_chinese_order_and_kept_as_slides_and_a_worksheet(desk):
    desk.open(link(MAZE, job="maze", view="watch", order="东南西北")).reads("Step 0")
    expect(desk.page.get_by_label("Order of directions")).to_have_value("RDLU")
    desk.press("New maze")
    expect(desk.page).to_have_url(re.compile("id=maze-6x6-RDLU"))
    route = onestroke.depth_first(desk.board, "RDLU")
    desk.reads("Step 0")
    desk.page.get_by_role("slider").press("End")
    desk.reads(f"Depth first: {len(route.moves)}", f"Shortest (dotted): {route.shortest}")
    assert len(route.moves) > route.shortest and len(route.dead_ends) >= 2
    desk.press("Keep")
    pages = [
        len(re.findall(rb"/Type\s*/Page\b", desk.download(name)[1]))
        for name in ("Slides (PDF)", "Worksheet (PDF)")
    ]
    assert pages == [len(route.visited) + len(route.dead_ends), 2]


def test_repair_puts_walls_into_a_classic_level_only_if_they_are_allowed(phone):
    phone.open(link("S..../.#.#./...../#....", view="edit")).press("Repair")
    phone.reads("Repaired", "holes made")
    assert not phone.board.grid.has_walls
    phone.press("Allow walls")
    phone.reads("Repaired", "wall")
    assert phone.board.grid.has_walls and onestroke.count(phone.board) == 1
    phone.press("Take it back")
    phone.reads("No solution")


def test_a_new_level_can_hide_its_finish(phone):
    page = phone.open(link("S.", view="play")).page
    phone.unfold()
    page.get_by_label("Difficulty").select_option("easy")
    page.get_by_label("Hide the finish").check()
    expect(page.get_by_label("Difficulty")).to_have_value("medium")
    phone.press("New puzzle")
    phone.reads(re.compile(r"1 of \d\d cells"))
    _, other, *rest = onestroke.solutions(phone.board)
    assert len(rest) <= 2
    phone.drag(*other.cells)
    phone.reads("You did it!")


def test_the_api_makes_what_the_library_does(client):
    for wish, made in [
        ({"hidden_end": True}, generate.level(6, 6, hidden_end=True, seed=1)),
        (
            {"kind": "maze", "instructive": "上下左右"},
            generate.maze(6, 6, instructive="UDLR", seed=1),
        ),
    ]:
        found = client.post("/api/generate", json={"rows": 6, "cols": 6, "seed": 1} | wish).json()
        assert found["board"] == json.loads(json.dumps(made.to_dict()))
