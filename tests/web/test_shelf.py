"""No design is lost: not to Clear, another tab, a stray tap or a new release."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.web.player import Player, link, parsed

# What the database held after some work in the last release, with marks for what JSON lacks.
RELEASED = Path(__file__).with_name("released_shelf.jsonl").read_text("utf-8").splitlines()
STORE = """async (works) => {
  function revive(value, made) {
    if (value === null || typeof value !== "object") return value;
    if ("$undefined" in value) return undefined;
    if ("$same" in value) return made[value.$same];
    const bytes = value.$blob && Uint8Array.from(atob(value.$blob), (char) => char.charCodeAt(0));
    if (bytes) return made[made.push(new File([bytes], value.name, value)) - 1];
    if (value.$array) return made[made.push(window[value.$array].from(value.values)) - 1];
    const whole = made[made.push(Array.isArray(value) ? [] : {}) - 1];
    for (const key of Object.keys(value)) whole[key] = revive(value[key], made);
    return whole;
  }
  const request = indexedDB.open("onestroke");
  await new Promise((done) => (request.onsuccess = done));
  const transaction = request.result.transaction("works", "readwrite");
  for (const work of works) transaction.objectStore("works").put(revive(JSON.parse(work), []));
  await new Promise((done) => (transaction.oncomplete = done));
}"""
GRIDS = """async () => {
  const { newestFirst } = await import("./js/shelf.js");
  const { toJson } = await import("./js/board.js");
  return newestFirst().map(({ now }) => toJson(now.board).grid.join("/"));
}"""


def listed(player):
    player.press("Recent boards")
    expect(player.page.get_by_role("dialog")).to_be_visible()
    grids = player.page.evaluate(GRIDS)
    assert player.page.locator("#works button").count() == len(grids)
    player.press("Close")
    return grids


def reopen(player, words):
    player.press("Recent boards")
    player.page.locator("#works").get_by_role("button", name=words).click()


def test_clear_begins_another_design(desk):
    desk.open(link("S../...", view="edit")).tap((1, 0))
    desk.press("Clear")
    desk.tap((0, 2))
    desk.reload()
    assert listed(desk) == ["..#/...", ".../#.."]
    desk.press("Undo")
    desk.press("Undo")
    assert desk.board == parsed("S../#..")


def test_two_tabs_keep_both_edits_and_forget_together(visit):
    one = visit().open(link("S../...", view="edit"))
    one.tap((1, 0))
    one.stored()
    with one.page.expect_popup() as popup:
        one.page.evaluate("window.open(location.pathname)")
    two = Player(popup.value, one.address, touch=False)
    two.page.wait_for_selector("body[data-view]")
    reopen(two, "Edited")
    two.tap((1, 1))
    two.stored()
    one.page.bring_to_front()
    one.tap((0, 2))
    one.reload()
    assert one.board == parsed("S.#/#..")
    assert listed(one) == ["..#/#..", ".../##."]

    two.page.bring_to_front()
    assert listed(two) == ["..#/#..", ".../##."]
    two.open(link("S.", view="edit")).stored()
    one.page.bring_to_front()
    one.press("Recent boards")
    one.press("Forget them all")
    one.press("Forget")
    expect(one.page.locator("#works")).to_be_empty()
    two.page.bring_to_front()
    assert listed(two) == two.faults == []


def test_two_taps_on_forget_forget_nothing(player):
    player.open(link("S../...", view="edit")).tap((1, 0))
    player.press("Recent boards")
    box = player.page.get_by_role("button", name="Forget them all").bounding_box()
    for across in 0.1, 0.1, 0.5, 0.9:
        player.page.mouse.click(box["x"] + across * box["width"], box["y"] + box["height"] / 2)
    player.reload()
    assert listed(player) == [".../#.."]


def test_old_designs_are_never_pushed_out(desk):
    design = json.loads(RELEASED[0])
    many = [json.dumps(design | {"key": str(n), "touched": n}) for n in range(25)]
    desk.open().page.evaluate(STORE, many)
    desk.open("?").open(link("S../...", view="edit")).tap((1, 0))
    desk.reload()
    assert len(listed(desk)) == 26


def test_a_typed_board_outlasts_a_run_of_others(desk):
    desk.open().paste("S../#..")
    desk.reads("4 moves")
    for length in range(12):
        desk.open(link("S." + "." * length)).stored()
    grids = listed(desk)
    assert (len(grids), grids[-1]) == (11, ".../#..")


def test_what_the_last_release_stored_opens_whole(desk):
    desk.open().page.evaluate(STORE, RELEASED)
    desk.open("?")
    reopen(desk, "design")
    desk.press("Edit")
    for step, rows in ("Redo", "S../.../.##"), ("Undo", "S../.../..#"), ("Undo", "S../.../..."):
        desk.press(step)
        assert desk.board == parsed(rows)

    reopen(desk, "Zip")
    desk.reads("3 of 9 cells")
    desk.press("Solve")
    reopen(desk, "2×2")
    desk.reads("Cost 2")

    reopen(desk, "doubt.txt")
    desk.reads("No route")
    desk.notes.get_by_role("button").click()
    desk.reads("Solved", "4 moves")

    reopen(desk, "pack.jsonl")
    desk.press("Next level")
    desk.reads("3 moves")

    reopen(desk, "room.png")
    expect(desk.page.get_by_role("button", name="Enlarge your picture")).to_be_visible()
    field = desk.page.get_by_label("Pixels to a cell")
    expect(field).to_have_value("6")
    field.fill("3")
    field.press("Enter")
    desk.reads("12×20")


def test_zips_of_one_size_look_different(desk):
    for rows in "1../.2./..3", "1.2/.../3..":
        desk.open(link(rows))
    desk.press("Recent boards")
    expect(desk.page.locator("#works canvas")).to_have_count(2)
    pictures = desk.page.locator("#works canvas").evaluate_all("c => c.map(e => e.toDataURL())")
    assert pictures[0] != pictures[1]
