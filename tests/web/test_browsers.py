"""The main flows in Firefox and WebKit, and in a Chromium that lacks what iOS 15.0 lacks."""

from contextlib import closing, suppress

import pytest
from PIL import Image
from playwright.sync_api import expect

import onestroke
from tests.web.firefox import Firefox, find_firefox
from tests.web.player import EXAMPLES, SHELVED, TILE, link
from tests.web.running import eventually
from tests.web.test_layout import FAULTS
from tests.web.webkit import WebKit, find_webkit

OTHERS = {"Firefox": (Firefox, find_firefox), "WebKitGTK": (WebKit, find_webkit)}
AS_IOS_15 = """
  for (const name of ["at", "findLast", "findLastIndex"]) delete Array.prototype[name];
  for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
  for (const name of ["reportError", "structuredClone", "BroadcastChannel"]) delete window[name];
  delete AbortSignal.prototype.throwIfAborted;
  delete CanvasRenderingContext2D.prototype.roundRect;
  delete HTMLElement.prototype.inert;
"""


@pytest.fixture(scope="module", params=OTHERS)
def other(request, tmp_path_factory):
    kind, find = OTHERS[request.param]
    if not find():
        pytest.skip(f"needs {request.param}: see .ci/system")
    with closing(kind(tmp_path_factory.mktemp("browser"))) as other:
        other.start()
        yield other
    assert other.faults == []


def test_a_screenshot_is_solved_kept_and_downloaded(other, address):
    moves = onestroke.solve(onestroke.read(EXAMPLES / "screenshot.png")).moves
    other.open(address)
    other.reads("This is an example")
    other.pick(EXAMPLES / "screenshot.png")
    other.reads("Solved", f"{len(moves)} moves", "screenshot.png")
    assert other.call(FAULTS, False) == []

    def downloaded():
        with suppress(OSError), Image.open(other.downloads / "screenshot-answer.png") as image:
            return image.load()

    if other.downloads:
        other.click("#to-keep")
        other.click("[value=png]")
        eventually(downloaded)
    eventually(lambda: other.call(SHELVED))
    other.reload()
    other.reads("Solved", f"{len(moves)} moves")  # WebKit's driver is a private tab, with no files
    other.back()
    other.reads("This is an example")


def test_a_board_is_edited_and_played(other, address):
    other.open(f"{address}/{link('S../...', view='edit')}")
    other.reads("3 solutions")
    other.drag((1, 0))
    other.reads("2 solutions")
    other.click("#undo")
    other.reads("3 solutions")
    other.click("#to-play")
    other.reads("1 of 6 cells")
    other.drag((0, 0), (0, 2), (1, 2))
    other.keys("h")
    other.reads("It can still win")
    other.drag((1, 2), (1, 0))
    other.reads("You did it!", "1 hint")


def test_a_search_is_watched_in_both_languages(other, address):
    other.open(f"{address}/{link('S../.#./.E#', job='maze')}")
    other.reads("3 moves")
    other.click("#to-watch")
    other.reads("Step 0 of 9")
    other.keys(" ")
    other.reads("Found the end")
    other.click("#language")
    other.reads("到达终点")
    other.click("#language")


def test_the_page_works_without_what_ios_15_lacks(visit):
    phone = visit("phone")
    phone.page.add_init_script(AS_IOS_15)
    phone.open(link("S../#..", view="play")).reads("1 of 5")
    assert phone.colour((1, 2)) == TILE
    phone.drag((0, 0), (0, 2))
    phone.hints("It can still win", "Where to look", "Go down")
    phone.press("Keep")
    assert phone.download("SVG")[0] == "board.svg"
    phone.press("Close")
    expect(phone.page.locator("#keep")).to_be_hidden()


def test_a_script_that_fails_leaves_a_sentence(browser, address):
    with browser.new_context() as context:
        page = context.new_page()
        page.route(
            "**/letters.js", lambda route: route.fulfill(body="(?<", content_type="text/javascript")
        )
        page.goto(address)
        expect(page.locator("#unstarted")).to_have_css("opacity", "1")
        expect(page.get_by_text("The page has not started")).to_be_visible()
        expect(page.get_by_text("页面没有启动")).to_be_visible()
