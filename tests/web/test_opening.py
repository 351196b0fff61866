"""Boards on their way into the page: the job that they get, doubts, packs, and failures."""

import json
import re
from io import BytesIO

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import onestroke
from onestroke import Board
from onestroke.web import limits
from tests.web.agreement import JOBS, gist, through_command, through_page
from tests.web.player import EXAMPLES, SAY, link, parsed

NARROW_LEVEL = "...#S../.#...../..###../#...#.#/......./.#.#.#./...#..."
SPREADSHEET = """(bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([Uint8Array.from(bytes)], "image.png", { type: "image/png" }));
  clipboardData.setData("text/plain", "S\\t.\\t.\\r\\n#\\t.\\t.\\r\\n");
  document.body.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData }));
}"""
SHARE = """() => {
  const form = { action: "share", method: "post", enctype: "multipart/form-data", id: "sharing" };
  const field = Object.assign(document.createElement("input"), { type: "file", name: "file" });
  document.body.appendChild(Object.assign(document.createElement("form"), form)).append(field);
}"""


def has_job(player, name):
    expect(player.page.get_by_role("radio", name=name, exact=True)).to_be_checked()


def test_the_first_screen_says_what_the_page_does_and_that_it_is_an_example(phone):
    phone.open().reads("Open a screenshot of a puzzle or a maze", "This is an example.")
    phone.paste("S../#..")
    phone.reads("4 moves")
    expect(phone.page.get_by_role("status")).not_to_contain_text("example")


def test_each_job_has_its_example(phone):
    phone.open().choose("Maze")
    phone.reads("Solved", "32 moves", "This is an example")
    phone.choose("Tour")
    phone.reads("Tour", "repeats")


def test_a_file_that_is_plainly_another_kind_opens_as_that(desk):
    desk.open().choose("One stroke")
    desk.pick(EXAMPLES / "hexagons.png")
    desk.reads("Solved", "hexagons.png")
    has_job(desk, "Maze")
    desk.choose("Maze")
    desk.pick(EXAMPLES / "zip.json")
    desk.reads("Solved", "zip.json")
    has_job(desk, "One stroke")
    desk.choose("Maze")  # for this very file, whose numbers a route ignores
    desk.reads("Shortest route")
    expect(desk.page.locator("#verdict")).to_have_attribute("data-tone", "unsure")


def test_a_ros_map_opens_together_or_one_file_after_the_other(desk):
    yaml, picture = EXAMPLES / "flat.yaml", EXAMPLES / "flat.png"
    field = desk.page.get_by_label("Metres to a cell")
    for picks in [[picture, yaml]], [yaml, picture], [picture, yaml]:
        desk.open(link("S.")).reads("1 move")
        for files in picks:
            desk.pick(files)
            desk.reads("flat.yaml" if files != picture else "repeat")
        desk.reads("repeat", "flat.yaml", "30×50")
        expect(field).to_have_value("0.3")
    field.fill("0.5")
    field.press("Enter")
    desk.reads("18×30")


def test_a_tour_on_its_picture_shows_its_start_its_direction_and_what_it_leaves_out(phone):
    plan = Image.open(EXAMPLES / "flat.png").convert("RGB")
    ImageDraw.Draw(plan).rectangle((0, 110, 200, 140), "black")  # shuts a room
    plan.save(file := BytesIO(), "png")
    phone.open().hand_over("drop", file.getvalue(), "shut.png")
    phone.reads("Part of a tour", "out of reach")
    for part in "start", "arrows", "unreached":
        expect(phone.page.locator(f"#photo-{part}")).to_be_visible()
    assert phone.page.locator("#photo-colours polyline").count() > 20


def test_files_that_were_not_opened_are_mentioned(desk):
    desk.open().pick([EXAMPLES / "level15.txt", EXAMPLES / "zip.json"])
    desk.reads("level15.txt")
    expect(desk.notes).to_contain_text("one at a time")


def test_a_link_to_the_page_can_be_typed(desk):
    desk.open().press("Type")
    desk.page.get_by_role("textbox").fill(f" https://puzzles.example/{link('S../#..')}\n")
    desk.page.get_by_role("dialog").get_by_role("button", name="Solve").click()
    desk.reads("4 moves")


def test_a_photo_over_the_limit_is_made_smaller_and_other_files_get_a_sentence(desk, tmp_path):
    shot, text = tmp_path / "large.png", tmp_path / "large.txt"
    shot.write_bytes((EXAMPLES / "screenshot.png").read_bytes() + bytes(limits.MAX_BODY_BYTES))
    text.write_bytes(b"." * (limits.MAX_BODY_BYTES + 1))
    desk.open().pick(shot)
    desk.reads("Solved", "large.png")
    desk.hold("read")  # so that only the page can know the limit
    desk.pick(text)
    desk.reads("Not opened", f"at most {limits.MAX_BODY_BYTES >> 20} MB")
    desk.page.unroute_all()
    desk.page.route("**/api/read?*", lambda route: route.fulfill(status=413, body="<html>"))
    desk.paste("S.")
    desk.reads("too large for this server")


def test_levels_typed_one_under_another_are_a_pack(phone):
    phone.open().paste("S../#..//S.../....")
    phone.reads("4 moves")
    phone.press("Next level")
    phone.reads("7 moves")


def test_with_no_choice_the_reader_chooses_and_the_other_job_is_a_tap_away(desk):
    desk.open()
    for name in "hexagons.png", "textbook.txt":
        desk.pick(EXAMPLES / name)
        desk.reads("Solved", name)
        has_job(desk, "Maze")
    desk.paste(NARROW_LEVEL)
    desk.reads("Solved" if onestroke.solve(parsed(NARROW_LEVEL)).moves else "No solution")
    has_job(desk, "One stroke")
    desk.paste("S../.../.E.")
    desk.press("Try as a maze")
    desk.reads("Solved", "3 moves")
    desk.paste("S../#..")  # that offer was for one board only
    desk.reads("4 moves")
    has_job(desk, "One stroke")


@pytest.mark.parametrize("command", JOBS)
def test_every_example_gets_the_commands_answer(desk, command, tmp_path):
    first = tmp_path / "pack.jsonl"
    first.write_bytes((EXAMPLES / "pack.jsonl").read_bytes().splitlines()[0])
    paths = sorted(set(EXAMPLES.iterdir()) - set(EXAMPLES.glob("flat*")))  # a plan is neither
    singles = [first if path.name == first.name else path for path in paths]
    expected = [gist(answer) for answer in through_command(command, singles)]
    page = desk.open().page
    assert [gist(through_page(page, path, command)) for path in paths] == expected


def test_a_doubt_is_a_button_that_takes_the_rival_reading(desk):
    desk.open().choose("Maze")
    desk.paste("3 1 0/0 1 0/0 1 4")
    desk.reads("No route")
    assert "--" not in desk.page.inner_text("#report")
    desk.reload()  # the file is kept too
    desk.notes.get_by_role("button").first.click()
    desk.reads("Solved", "4 moves")
    desk.press("Undo")
    desk.reads("No route")


def test_notes_follow_the_language_and_go_when_the_board_changes(desk):
    desk.open().paste("2 0 0/1 0 0")
    expect(desk.notes).to_contain_text("was read as")
    desk.press("Switch language")
    expect(desk.notes).to_have_text(re.compile("^[^a-z]+$"))
    desk.tap((1, 2))
    expect(desk.notes).to_be_empty()
    desk.press("撤销")
    expect(desk.notes).not_to_be_empty()


def test_a_failed_or_cancelled_read_never_leaves_the_last_answer_up(desk):
    status = desk.open().page.get_by_role("status")
    desk.reads("Solved")
    desk.hand_over("drop", b"\x89PNG\r\n\x1a\nbroken", "broken.png")
    desk.reads("Not opened", "broken.png")
    expect(status).not_to_contain_text("Solved")
    desk.press("Show the last board")
    desk.reads("Solved")

    desk.hold("read")
    desk.paste("S../#..")
    desk.reads("Reading", busy=True)
    desk.tap((1, 1))
    with desk.page.expect_event("requestfailed"):
        desk.press("Cancel")
    desk.reads("Not opened", "cancelled")
    assert desk.board.free_count == 24


def test_back_leaves_a_refusal(phone):
    page = phone.open().page
    phone.pick(EXAMPLES / "flat.yaml")
    phone.reads("Now open its picture", "flat.png")
    phone.hand_over("drop", b"", "empty.txt")
    phone.reads("Not opened")
    phone.paste("S..")
    phone.reads("2 moves")
    page.go_back()
    phone.reads("This is an example")


def test_a_spreadsheets_text_wins_over_its_picture(desk):
    desk.open().page.evaluate(SPREADSHEET, list((EXAMPLES / "screenshot.png").read_bytes()))
    desk.reads("4 moves")
    assert desk.board == parsed("S../#..")


def test_a_pack_is_stepped_through_past_a_bad_level(phone):
    pack = b'{"grid": ["S."]}\n{"grid": ["SS"]}\n{"grid": ["S..."]}\n'
    phone.open().hand_over("drop", pack, "pack.jsonl")
    phone.reads("1 move")
    expect(phone.page.get_by_role("button", name="Previous level")).to_be_disabled()
    phone.press("Play")
    phone.press("Next level")
    phone.reads("Not opened")
    phone.press("Next level")
    phone.reads("1 of 4 cells")
    expect(phone.page.get_by_role("button", name="Next level")).to_be_disabled()
    place = phone.page.get_by_role("spinbutton", name="of 3")
    expect(place).to_have_value("3")
    place.fill("1")
    place.press("Enter")
    phone.reads("1 of 2 cells")


def test_the_route_through_a_maze_with_no_grid_is_shown_large_on_its_picture(phone):
    page = phone.open().page
    phone.pick(EXAMPLES / "hexagons.png")
    phone.reads("Solved", "hexagons.png")
    expect(page.locator("#board")).to_be_hidden()
    route = page.locator("#photo-path")
    assert route.bounding_box()["height"] > 150
    assert route.evaluate("e => e.getAttribute('stroke-width') * e.getScreenCTM().a") >= 2
    phone.page.evaluate(SAY, "A gap at (300, 20).")
    expect(page.locator("#photo-letters text")).to_be_visible()
    phone.press("Enlarge your picture")
    expect(page.locator("#board")).to_be_visible()


def test_the_camera_button_takes_a_photo(phone):
    with phone.open().page.expect_file_chooser() as chooser:
        phone.press("Take a photo")
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files(EXAMPLES / "screenshot.png")
    phone.reads("Solved", "screenshot.png")


def test_the_page_is_installable_and_a_shared_screenshot_goes_to_its_answer(visit, client):
    phone = visit("phone", service_workers="allow").open()
    page = phone.page
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = client.get(found["url"]).json()
    assert (found["errors"], manifest["display"]) == ([], "standalone")
    for icon in manifest["icons"]:
        assert (
            "{}x{}".format(*Image.open(BytesIO(client.get(icon["src"]).content)).size)
            == icon["sizes"]
        )
    target = manifest["share_target"]
    assert (target["action"], target["params"]["files"][0]["name"]) == ("share", "file")

    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.evaluate(SHARE)
    page.set_input_files("#sharing input", EXAMPLES / "screenshot.png")
    page.evaluate("sharing.submit()")
    phone.reads("Solved", "screenshot.png")
    assert phone.board == onestroke.read(EXAMPLES / "screenshot.png")
    phone.open("#shared").reads("did not arrive")


def test_downloads_run_side_by_side(desk):
    desk.open(link("S../#..")).press("Keep")
    held = desk.hold("export")
    with desk.page.expect_request("**/api/export?*"):
        desk.press("GIF")
    assert desk.download("SVG")[0] == "board-answer.svg"
    desk.press("Close")
    with desk.page.expect_download() as download:
        held[0].continue_()
    assert download.value.suggested_filename == "board-answer.gif"


@pytest.mark.parametrize(
    ("rows", "job", "stem"),
    [("#.#/.../#S#", "stroke", "board-unsolvable"), ("S../...", "maze", "board")],
)
def test_a_board_with_no_answer_downloads_as_what_it_is(desk, rows, job, stem):
    desk.open(link(rows, job=job)).press("Keep")
    name, content = desk.download("JSON")
    assert (name, Board.parse(content)) == (f"{stem}.json", parsed(rows))
    desk.notices("no answer")
    assert desk.download("GIF")[0] == f"{stem}.png"


def test_a_browser_that_ignores_downloads_gets_a_picture_to_hold_and_the_share_sheet(visit):
    phone = visit("phone")
    phone.page.add_init_script(
        "HTMLAnchorElement.prototype.click = () => {}; navigator.canShare = () => true;"
        "navigator.share = async ({ files }) => { window.shared = files[0].name; };"
    )
    phone.open(link("S../#..")).press("Keep")
    phone.press("PNG")
    picture = phone.page.get_by_role("img", name="board-answer.png")
    expect(picture).to_have_attribute("src", re.compile("^data:image/png"))
    phone.press("Share")
    assert phone.page.evaluate("shared") == "board-answer.png"


def test_a_level_of_a_pack_comes_back_as_it_was_left(phone):
    phone.open().hand_over("drop", b'{"grid": ["S..."]}\n{"grid": ["S."]}\n', "pack.jsonl")
    phone.reads("3 moves")
    phone.press("Play")
    phone.reads("1 of 4 cells")
    phone.tap((0, 2))
    phone.reads("3 of 4 cells")
    phone.press("Next level")
    phone.reads("1 of 2 cells")
    phone.press("Previous level")
    phone.reads("3 of 4 cells")


def test_a_designers_own_keys_outlast_a_repair_and_a_reload(desk):
    level = {"id": "a", "grid": ["S.", ".."], "name": "晨", "stars": [3, 5, 8]}
    desk.open().hand_over("drop", json.dumps(level).encode(), "own.json")
    desk.reads("3 moves")
    desk.press("Edit")
    desk.press("Repair")
    desk.reads("Repaired")
    desk.reload()
    desk.reads("Exactly one solution")
    desk.press("Keep")
    assert json.loads(desk.download("JSON")[1]) == level | {"grid": ["S#", ".."]}
