"""What holds all over the page: links, languages, themes, the keyboard, and large boards."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from onestroke import Board
from tests.web.player import LIT, SAY, link
from tests.web.running import eventually

LINKS = json.loads(Path(__file__).with_name("links.json").read_bytes())
WATCH_CONFETTI = """
  new MutationObserver(() => (window.cheered = true)).observe(confetti, { childList: true })"""
CUTS_THAT_OPEN = """async (link) => {
  const { decode } = await import("./js/link.js");
  const opens = (length) => { try { return decode(link.slice(0, length)); } catch {} };
  return Array.from(link, (_, at) => at + 1).filter(opens);
}"""
UNDER_ZOOM = """(all) => all.filter((e) => {
  const [a, b] = [e, zoom].map((each) => each.getBoundingClientRect());
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}).map((e) => e.id)"""
CAMERA = "async () => ({ ...(await import('./js/stage/stage.js')).camera })"


def test_stored_links_mean_what_they_meant_and_their_fields_are_still_written_so(desk):
    player = desk.open()
    for old, board in LINKS.items():
        new = player.open(old).kept_link()
        assert re.fullmatch(r"#v=2&check=\w+" + re.escape(old.removeprefix("#v=1")), new)
        for each in old, new:
            assert player.open(each).board == Board.parse(json.dumps(board))
            assert player.board.id == board.get("id")


def test_a_link_cut_anywhere_is_refused(desk):
    whole = desk.open(link("1.2/.../3..", down="gA", path="0RR", view="play")).kept_link()
    assert desk.page.evaluate(CUTS_THAT_OPEN, whole) == [len(whole)]
    desk.open(whole[: whole.index("&numbers")]).reads("Not opened", "cut short")
    desk.reload()
    desk.reads("cut short")


def test_a_bad_link_says_so(desk):
    player = desk.open("#v=3&size=1x1")
    player.reads("newer version")
    for fields in [
        "size=4x4&free=T_",
        "size=99999x99999",
        "size=4x4&free=T_c&start=0",
        "size=2x2&free=8&right=Q",
        "size=2x2&free=8&path=0RL",
        "size=2x2&free=8&costs=1x3",
        "size=2x2&free=8&costs=1x3_-1",
        "size=2x2&free=8&view=constructor",
    ]:
        player.open(f"#v=1&{fields}").reads("damaged")
        player.press("Show the last board")
        player.reads("Solved")


def test_a_stale_answer_never_replaces_a_newer_one(desk):
    player, held = desk, []
    player.page.route("**/api/count*", lambda route: held.append(route), times=1)
    with player.page.expect_request("**/api/count*"):
        player.open("#v=1&size=3x3&free=_4&start=0&view=edit")
    with player.page.expect_event("requestfailed"):
        player.drag((0, 1))
    player.reads("No solution")
    held[0].fulfill(json={"status": "solved", "count": "8"})
    player.points((0, 0))  # lets two frames pass
    player.reads("No solution")


def test_sentences_letter_their_cells_but_leave_quotations(desk):
    desk.open(link("S#.#./.....")).reads("dead ends: A, B.")
    desk.page.evaluate(SAY, "See (1, 1), (0, 4) and the line '(1, 2)'.")
    expect(desk.notes).to_have_text("See C, B and the line '(1, 2)'.")
    expect(desk.page.locator("#legend")).to_contain_text("C: Row 1, column 1")
    assert desk.colour((0.72, 0.56)) == LIT != desk.colour((0.72, 1.56))
    desk.page.evaluate(SAY, " ".join(f"(9, {col})" for col in range(25)))
    expect(desk.notes).to_contain_text("Y Z A2")
    desk.press("Allow repeats")
    desk.reads("Tour")
    assert desk.colour((0.72, 0.56)) != LIT


def test_a_notice_covers_no_cell(phone):
    phone.open(link("S../.../...", view="edit")).tap((0, 0))
    board = phone.page.locator("#board").bounding_box()
    top = phone.page.locator("#notice").evaluate(
        "e => { e.hidden = false; return e.getBoundingClientRect().top; }"
    )
    assert top > board["y"] + board["height"]
    phone.notices("A mark stands here")


def test_names_stay_text(desk):
    name = "<img src=x onerror=alert(1)>&amp;{n}.txt"
    player = desk.open()
    player.hand_over("drop", b"S..", name)
    player.reads(name)
    player.hand_over("drop", b"", name)
    player.reads("Not opened", name)
    assert player.page.locator("img").count() == 1  # the logo


def test_language_and_theme_follow_the_browser_until_switched(visit):
    player = visit("phone", locale="zh-CN", color_scheme="dark")
    root = player.open("#v=1&size=3x3&free=_4&start=1").page.locator("html")
    player.reads("无解", "棋盘")
    expect(root).to_have_attribute("data-theme", "dark")
    player.press("切换深浅色")
    player.press("切换语言")
    player.reads("No solution", "checkerboard")
    expect(root).to_have_attribute("data-theme", "light")


def test_the_keyboard_alone_edits_and_plays(desk):
    player = desk.open("#v=1&size=2x3&free=_&view=edit")
    player.keys("Space ArrowRight Shift+ArrowDown")
    assert (player.board.free_count, player.board.walls) == (5, (((0, 1), (1, 1)),))
    expect(player.page.locator("#announcer")).to_have_text("Row 0, column 1. Open: right")
    player.keys("Shift+Tab Shift+Tab Shift+Tab Enter")
    player.reads("0 of 5 cells")
    player.keys("ArrowUp Space ArrowRight ArrowDown Backspace h")
    player.reads("It can still win")
    player.keys("ArrowDown ArrowLeft ArrowLeft")
    player.reads("You did it!")


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_every_control_has_a_name_and_fits_a_small_phone(visit, locale):
    page = visit("phone", locale=locale, viewport={"width": 340, "height": 640}).open().page
    for view in "solve", "edit", "play", "watch", "keep":
        page.click(f"#to-{view}")
        tree = page.locator("body").aria_snapshot().splitlines()
        roles = ("- button", "- radio", "- combobox", "- slider", "- textbox", "- application")
        controls = [line for line in tree if line.strip().startswith(roles)]
        assert len(controls) > 8
        assert [line for line in controls if '"' not in line] == []
        too_wide = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.outerHTML)"
        assert page.locator("#panel, .row, button").evaluate_all(too_wide) == []


def test_a_large_board_pans_and_zooms(player):
    page = player.open(f"#v=1&size=300x300&free={'_' * 15000}&start=0").page
    player.reads("89,999 moves")
    assert player.colour((10, 10)) != player.colour((290, 290))
    left, right = player.points((150, 140), (150, 160))
    if player.touch:
        player.fingers([left, right], player.points((150, 50), (150, 250)))
    else:
        page.mouse.move(**left)
        page.mouse.wheel(0, -900)
    player.points((0, 0))  # lets two frames pass
    before = page.evaluate(CAMERA)
    assert before["zoom"] > 5
    player.drag((150, 150), (150, 145))
    assert page.evaluate(CAMERA)["centre"][0] == pytest.approx(before["centre"][0] + 5, abs=0.5)
    assert player.board.free_count == 90_000
    player.press("Show the whole board")
    assert page.evaluate(CAMERA)["zoom"] == 1


def test_the_answer_draws_itself_and_a_win_is_cheered(visit):
    player = visit(reduced_motion="no-preference").open("#v=1&size=2x2&free=8&start=0&loop=1")
    player.reads("Solved")
    eventually(lambda: (255, 255, 255) not in {player.colour((1, 0.3)), player.colour((0.6, 0))})
    player.press("Play")
    player.page.evaluate(WATCH_CONFETTI)
    player.keys("ArrowRight ArrowDown ArrowLeft")
    player.reads("You did it!", "No hints")
    assert player.page.evaluate("window.cheered")


def test_the_zoom_buttons_cover_nothing(player):
    page = player.open(link("/".join(["." * 60] * 60), job="maze")).page
    expect(page.locator("#zoom")).to_be_visible()
    assert page.locator("#board, #panel, nav, #settings").evaluate_all(UNDER_ZOOM) == []
