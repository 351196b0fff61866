"""Tours, costs, repairs and the textbook searches, on the page."""

import json

from PIL import Image
from playwright.sync_api import expect

import onestroke
from onestroke import Board
from tests.web.player import LIT, TILE, link, parsed


def test_with_no_stroke_a_tour_is_one_tap_away_and_shows_its_repeats(phone):
    phone.open(link("S#.#./.....")).reads("No solution")
    phone.press("Allow repeats")
    phone.reads("Tour", "1 repeat", "8 moves", "the best possible")
    assert [phone.colour(cell) == LIT for cell in [(1, 2), (1, 1)]] == [True, False]
    phone.press("Keep")
    assert json.loads(phone.download("JSON")[1])["repeats"] == 1
    phone.press("Close")
    phone.press("Watch")
    phone.reads("Step 0 of 8", "0 repeats")
    phone.page.get_by_role("slider").press("End")
    phone.reads("8 of 8 cells", "1 repeat")
    phone.press("Play")
    expect(phone.notes).to_contain_text("no repeats")
    phone.open(link("1./.2", job="tour")).reads("cannot keep to checkpoints")


def test_a_picture_is_toured_as_a_floor_plan(desk, tmp_path):
    plan = Image.new("L", (120, 60), "white")
    plan.paste(0, (58, 0, 62, 40))
    plan.save(tmp_path / "plan.png")
    desk.open().pick(tmp_path / "plan.png")
    desk.press("Try as a floor plan")
    desk.reads("Tour", "plan.png")
    field = desk.page.get_by_label("Pixels to a cell")
    field.fill("10")
    field.press("Enter")
    desk.reads("Tour", "6×12")
    assert desk.board == onestroke.read(tmp_path / "plan.png", cell=10)


def test_costs_are_painted_shaded_shared_and_saved(desk):
    desk.open(link("S..E/....", job="maze", view="edit")).choose("Cost")
    desk.reads("3 moves")
    desk.page.get_by_label("Pays").fill("2.5")
    desk.drag((0, 1), (0, 2))
    desk.reads("5 moves", "Cost 5")
    assert desk.colour((-0.3, 1.3)) != TILE == desk.colour((1.3, 1.3))
    painted = desk.board
    assert painted.to_dict()["costs"] == [[1, 2.5, 2.5, 1], [1, 1, 1, 1]]
    assert desk.open(desk.kept_link() + "&").board == painted
    desk.press("Keep")
    assert Board.parse(desk.download("JSON")[1]) == painted
    desk.press("Close")
    desk.drag((0, 1), (0, 2))
    assert desk.board == parsed("S..E/....")


def test_with_no_route_dots_lead_to_the_nearest_cell(desk):
    desk.open(link("S..#E/##.##", job="maze")).reads("No route")
    assert desk.colour((0, 1)) != TILE == desk.colour((1, 2))
    desk.press("Play")
    desk.reads("No route")
    desk.press("Watch")
    desk.reads("Step 0 of")
    desk.page.get_by_role("slider").press("End")
    desk.reads("No route", "Dead ends: 4")


def test_a_new_puzzle_is_symmetric_unless_that_takes_too_long(desk):
    desk.open(link("S.", view="play")).choose("Zip")
    asked = []

    def too_late(route):
        asked.append(route.request.post_data_json["symmetry"])
        route.fulfill(json={"status": "unknown", "message": "Too long."})

    desk.page.route("**/api/generate?*timeout=*", too_late)
    desk.press("New puzzle")
    desk.reads("1 of 36 cells")
    assert sorted(asked) == ["mirror", "turn"]


def test_repair_leaves_one_solution_and_can_be_undone(desk):
    desk.open(link("S../.../...", view="edit")).reads("8 solutions")
    desk.press("Repair")
    desk.press("Go on")
    desk.reads("Exactly one solution")
    expect(desk.notes).to_contain_text("the fewest possible")
    assert onestroke.count(desk.board) == 1
    desk.press("Undo")
    desk.reads("8 solutions")
    expect(desk.notes).to_be_empty()
    desk.open(link("##/##", view="edit")).reads("Add a free cell")


def test_crossing_numbers_are_joined(desk):
    desk.open(link("..1../...../3...4/...../..2..")).reads("No solution", "cross")
    assert len({desk.colour((1, 2)), desk.colour((2, 1)), TILE}) == 3


def test_a_hint_says_when_fewer_moves_might_do(desk):
    unproven = {"status": "solved", "start": [0, 0], "undo": 2, "next": "D", "fewest": False}
    desk.page.route("**/api/hint?*", lambda route: route.fulfill(json=unproven))
    desk.open(link("S../...", path="0RR", view="play")).press("Hint")
    desk.reads("Take back 2 moves", "fewer moves may do")


def test_searches_replay_alone_and_side_by_side(desk):
    rows = "S..../...../....E"
    page = desk.open(link(rows, job="maze", view="watch")).page
    counts = {}
    for method in "bfs", "dijkstra", "astar":
        counts[method] = onestroke.shortest(parsed(rows), method=method).expanded
        page.get_by_label("Kind of search").select_option(method)
        desk.reads("Step 0 of", "Frontier (yellow): 1")
        page.get_by_role("slider").press("End")
        desk.reads("Found the end", f"Expanded: {counts[method]}Frontier", "6 moves")
    page.get_by_label("A second search").select_option("bfs")
    desk.reload()
    desk.reads(f"Step 0 of {counts['bfs']}")
    page.get_by_role("slider").press("End")
    desk.reads(f"A*: {counts['astar']} expanded, 6", f"Breadth first: {counts['bfs']} expanded, 6")
    page.get_by_label("Kind of search").select_option("depth-first")
    page.get_by_label("A second search").select_option("depth-first")
    desk.reads("Step 0 of 7")  # each of its 7 cells takes a step, as for the others

    desk.open(link("S../..E/..#", view="watch", search="backtracking")).reads("Step 0 of")
    page.get_by_role("slider").press("End")
    desk.reads("Solved", "8 of 8 cells")
