"""A player sees the answer only after asking for it."""

from playwright.sync_api import expect

from tests.web.player import EXAMPLES, TILE, link

SHOT = EXAMPLES / "screenshot.png"


def half_played(player, drawn="UR"):
    """Have the next screenshot read as half played. Empty moves mean that it shows no order."""

    def add_stroke(route):
        found = route.fetch().json()
        route.fulfill(json=found | {"drawn": drawn})

    player.page.route("**/api/read?*", add_stroke, times=1)


def test_a_half_played_screenshot_opens_with_its_stroke_and_can_be_corrected_unspoilt(phone):
    half_played(phone.open())
    phone.pick(SHOT)
    phone.reads("3 of 24 cells")
    assert phone.colour((0, 0)) == TILE
    phone.press("Correct")
    phone.reads("It has a solution")
    phone.tap((1, 1))
    phone.press("Undo")
    phone.reload()
    phone.reads("It has a solution")
    assert phone.colour((0, 0)) == TILE
    expect(phone.page.locator("#photo-path")).to_be_hidden()
    phone.press("Play on")
    phone.reads("3 of 24 cells")
    phone.press("Show the answer")
    phone.reads("Solved")
    assert phone.colour((0, 0)) != TILE


def test_played_tiles_with_no_line_are_no_fresh_screenshot(phone):
    half_played(phone.open(), drawn="")
    phone.pick(SHOT)
    phone.reads("1 of 24 cells")


def test_play_opens_a_screenshot_to_play(phone):
    phone.open().press("Play")
    with phone.page.expect_file_chooser() as chooser:
        phone.press("Open a screenshot")
    chooser.value.set_files(SHOT)
    phone.reads("1 of 24 cells")


def test_an_unfinished_level_comes_back_in_play(desk):
    for fields, words in ({"path": "0RR"}, "3 of 6 cells"), ({}, "1 of 6 cells"):
        desk.open(link("S../...", view="play", id=words, **fields)).reads(words)
        desk.open(link("S.")).reads("Solved")
        desk.press("Recent boards")
        desk.page.get_by_role("button", name=f"2×3 · {words}").click()
        desk.reads(words)
        assert desk.colour((1, 1)) == TILE


def test_the_tab_beside_play_spoils_nothing(desk):
    desk.open(link("S../#..", view="play")).reads("1 of 5 cells")
    desk.press("Edit")
    desk.reads("2 solutions")
    expect(desk.page.locator("#report")).not_to_contain_text("The dots")
    desk.press("Show the answer")
    desk.reads("The dots show a solution")
