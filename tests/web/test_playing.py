"""Play and Watch."""

import re

from playwright.sync_api import expect

import onestroke
from tests.web.player import EXAMPLES, LIT, link, parsed

COUNT_CHEERS = """() => {
  window.cheers = 0;
  const count = (changes) => (cheers += changes.some((change) => change.addedNodes.length));
  new MutationObserver(count).observe(confetti, { childList: true });
}"""
SCENE_AT = "step => { scrub.value = step; scrub.oninput(); return verdict.innerText; }"
LONG_MAZE = link(
    "/".join(["S" + "." * 19, *["." * 20] * 18, "E" + "." * 19]), job="maze", view="watch"
)


def test_a_maze_is_played_hinted_and_asked_for(phone):
    phone.open(link("S../.#./E..", job="maze", view="play")).reads("0 moves")
    phone.drag((0, 0), (0, 1))
    phone.press("Hint")
    phone.reads("Take back 1 move")
    phone.drag((0, 1), (0, 2), (2, 2), (2, 0))
    phone.reads("You did it!", "6 moves", "The best route: 2 moves", "1 hint")

    phone.unfold()
    phone.choose("Maze")
    phone.page.get_by_label("Size").select_option("5")
    phone.press("New puzzle")
    phone.reads("Find the way to the flag")
    phone.drag(*onestroke.shortest(phone.board).cells)
    phone.reads("You did it!", "No route is better")


def test_a_win_keeps_its_score_over_a_reload_and_is_cheered_once(visit):
    desk = visit(reduced_motion="no-preference").open(link("S./#.", view="play"))
    desk.hints("Where to look")
    desk.keys("ArrowRight ArrowDown")
    desk.reads("You did it!", "1 hint")
    card = desk.page.inner_text("#verdict")
    assert re.search(r"\b0:\d\d\b", card)
    desk.reload()
    desk.page.evaluate(COUNT_CHEERS)
    desk.reads("You did it!")
    desk.keys("ArrowRight ArrowDown Space")
    desk.tap((1, 1))
    desk.points((0, 0))
    assert (desk.page.inner_text("#verdict"), desk.page.evaluate("cheers")) == (card, 0)

    friend = visit().open(desk.kept_link())
    friend.reads("You did it!")
    expect(friend.page.locator("#verdict-facts")).to_be_empty()


def test_ctrl_y_redoes_a_move_and_never_an_edit(desk):
    desk.open(link("S../...", view="edit")).tap((1, 0))
    desk.press("Undo")
    desk.press("Play")
    desk.keys("ArrowRight ArrowRight Control+y Control+z")
    desk.reads("2 of 6 cells")
    desk.keys("Control+y Control+y")
    desk.reads("3 of 6 cells")
    desk.press("Watch")
    desk.keys("Control+y")
    assert desk.board == parsed("S../...")


def test_dragging_back_may_cut_corners(phone):
    phone.open(link("S.../..../..../....", path="0RDRDRD", view="play")).reads("7 of 16")
    phone.drag((3, 3), (2.6, 2.4), (2, 2), (1.6, 1.4), (1, 1))
    phone.reads("3 of 16")


def test_a_number_out_of_order_is_flagged_at_once(desk):
    desk.open(link("13./2.4", view="play")).reads("1 of 6")
    desk.keys("ArrowRight")
    desk.reads("Not quite", "Pass 2 before 3")
    desk.keys("h")
    desk.reads("The mistake was move 1", "reaches number 3 before number 2")


def test_the_ringed_cell_can_be_started_on(desk):
    for follow in (lambda: desk.tap((0, 0))), (lambda: desk.keys("Space")):
        desk.open(link("...E", path="1L", view="play"))
        desk.hints("The mistake was to start", "a place to start", "Start on the ringed cell")
        follow()
        desk.reads("1 of 4 cells")
        desk.drag((0, 0), (0, 3))
        desk.reads("You did it!")


def test_only_what_can_be_made_is_offered(desk):
    page = desk.open(link("S.", view="play")).page
    grade = page.get_by_label("Difficulty")
    page.get_by_label("Size").select_option("8")
    grade.select_option("expert")
    page.get_by_label("Size").select_option("5")
    expect(grade.get_by_role("option", name="Expert")).to_be_disabled()
    expect(grade).not_to_have_value("expert")


def test_a_hint_letters_its_cells_and_names_no_coordinates(desk):
    assert "(0, 0)" in onestroke.hint(parsed("S../#..")).why
    desk.open(link("S../#..", view="play")).hints("Where to look", "Go right")
    desk.reads("from A.")
    assert desk.colour((-0.28, -0.44)) == LIT


def test_a_link_and_a_change_of_view_keep_the_step_that_is_playing(desk):
    page = desk.open(LONG_MAZE).page
    desk.press("Play or pause")
    expect(page).to_have_url(re.compile("step="))
    kept = desk.kept_link()
    assert kept.endswith(f"&step={page.input_value('#scrub')}")
    desk.press("Play or pause")
    expect(page).not_to_have_url(re.compile(f"{kept}$"))
    desk.press("Edit")
    step = page.input_value("#scrub")
    desk.press("Watch")
    desk.reads(f"Step {step} of")


def test_the_keys_work_while_a_button_has_the_focus(desk):
    page = desk.open(LONG_MAZE).page
    desk.reads("Step 0 of")
    for key, pressed in ("Space", "true"), ("Space", "false"):
        page.focus("#new-maze")
        desk.keys(key)
        expect(page.locator("#run")).to_have_attribute("aria-pressed", pressed)

    desk.open(link("S../...", view="play")).reads("1 of 6")
    for key, said in ("ArrowRight", "2 of 6"), ("h", "can still win"), ("Backspace", "1 of 6"):
        page.focus("#new-puzzle")
        desk.keys(key)
        desk.reads(said)

    desk.press("Edit")
    desk.choose("Hole")
    desk.keys("ArrowRight Space")
    assert desk.board.free_count == 5


def test_level_15_begins_with_failures_and_says_why_each_failed(desk):
    page = desk.open().page
    desk.pick(EXAMPLES / "level15.txt")
    desk.reads("level15.txt")
    desk.press("Watch")
    desk.reads("Attempt 1 of")
    cards = [
        page.evaluate(SCENE_AT, step)
        for step in range(int(page.get_attribute("#scrub", "max")) + 1)
    ]
    failures = [card for card in cards if "fails" in card]
    assert len(failures) >= 2
    assert f"Attempt {len(failures) + 1} wins" in cards[-1]
    assert all("marked cell" in card for card in failures)


def test_undo_brings_back_what_a_touch_or_restart_cut_off(phone):
    phone.open(link("S.../..../....", path="0RRRDLLL", view="play")).reads("8 of 12")
    for cut in (lambda: phone.tap((0, 1))), (lambda: phone.press("Restart")):
        cut()
        phone.reads(re.compile(r"\b[12] of 12"))
        phone.press("Undo")
        phone.reads("8 of 12")
    phone.press("Undo")
    phone.reads("7 of 12")


def test_each_puzzle_is_offered_its_own_searches(desk):
    options = desk.page.locator("#search option")
    desk.open(link("S../..E", view="watch")).reads("Attempt")
    expect(options).to_have_text(["Random attempts", "Plain backtracking"])
    desk.open(link("S../..E", view="watch", search="bfs")).reads("Expanded")
    expect(options).to_have_text(["Depth first", "Breadth first", "Dijkstra", "A*"])


def test_with_costs_the_best_route_is_called_the_cheapest(desk):
    desk.open(link("S.E/...", job="maze", view="watch", costs="1_9_1x4", step=99))
    desk.reads("Depth first: cost 10", "Cheapest (dotted): cost 4")
    desk.press("Solve")
    desk.reads("cheapest route", "Cost 4")


def test_a_race_names_its_winner_is_kept_whole_and_goes_on_in_a_new_maze(desk):
    race = {"job": "maze", "view": "watch", "search": "bfs", "rival": "astar", "step": 99}
    page = desk.open(link("S..E/..../....", **race)).page
    desk.reads("A* gets there first", "A*: 4 expanded, 3 moves", "Breadth first: ")
    desk.press("Keep")
    desk.press("SVG")
    for side in "bfs", "astar":
        expect(page.get_by_role("img", name=f"board-{side}.svg")).to_be_visible()
    desk.press("Close")
    desk.press("New maze")
    desk.reads("Step 0 of", "Breadth first: ", "A*: ")


def test_a_route_through_a_fine_maze_is_no_hairline(phone):
    rows = ["." * 301] * 150 + ["S" + "." * 299 + "E"] + ["." * 301] * 150
    phone.open(link("/".join(rows), job="maze")).reads("300 moves")
    across = [phone.colour((row, 150)) for row in range(140, 161)]
    assert sum(max(colour) - min(colour) > 60 for colour in across) >= 2
