"""Correcting and editing lose no work."""

import re

from playwright.sync_api import expect

from tests.web.player import link, parsed

PINCH = [(0, 0), (2, 2)]


def columns(player):
    return [col for _, col in player.board.checkpoints]


def test_any_number_can_be_put_back_inserted_set_or_moved(desk):
    desk.open(link("123456/......", view="edit")).choose("Number")
    desk.tap((0, 3), (0, 3))
    assert columns(desk) == [0, 1, 2, 3, 4, 5]
    desk.tap((0, 1), (0, 2), (1, 1), (1, 2))
    assert desk.board.checkpoints[:4] == ((0, 0), (1, 1), (1, 2), (0, 3))

    field = desk.page.get_by_role("spinbutton", name="Next")
    expect(field).to_have_value("7")
    field.fill("2")
    desk.tap((1, 5))
    assert columns(desk) == [0, 5, 1, 2, 3, 4, 5]
    field.fill("1")
    desk.tap((0, 4))
    assert columns(desk) == [4, 0, 5, 1, 2, 3, 5]
    desk.drag((0, 3), (1, 3), (1, 4))
    assert desk.board.checkpoints[5] == (1, 4)


def test_two_taps_on_the_start_change_nothing(phone):
    phone.open().paste("S../#..")
    phone.reads("4 moves")
    phone.press("Correct")
    for tool in "Hole", "Start":
        phone.choose(tool)
        for _ in range(2):
            phone.tap((0, 0))
            assert phone.board == parsed("S../#..")
    expect(phone.page.get_by_role("button", name="Undo")).to_be_disabled()
    phone.press("Remove the start")
    assert phone.board.start is None


def test_no_tool_deletes_another_mark(desk):
    marked = parsed("S../.../..E")
    desk.open(link("S../.../..E", view="edit"))
    for tool, cell in ("Start", (2, 2)), ("End", (0, 0)), ("Hole", (2, 2)):
        desk.choose(tool)
        desk.tap(cell)
        desk.notices("A mark stands here")
        assert desk.board == marked
    desk.drag((1, 0), (0, 0))
    assert desk.board == parsed("S../#../..E")
    desk.press("Undo")

    loop = desk.page.get_by_label("Loop")
    loop.check()
    expect(desk.notes).to_contain_text("the flag is ignored")
    desk.reload()
    loop.uncheck()
    assert desk.board == marked

    desk.choose("Number")
    desk.tap((1, 1), (0, 2))
    numbered = desk.board
    assert numbered.checkpoints == ((0, 0), (1, 1), (0, 2), (2, 2))
    for tool in "Start", "End":
        desk.choose(tool)
        desk.tap((1, 1))
        assert desk.board == numbered


def test_end_moves_the_end_unless_several_are_asked_for(desk):
    desk.open(link("S../..E", view="edit")).choose("End")
    desk.tap((1, 0))
    assert desk.board.ends == ((1, 0),)
    desk.page.get_by_label("Several").check()
    desk.tap((0, 2))
    desk.choose("Number")
    desk.tap((1, 1))
    desk.notices("only one end")
    assert desk.board == parsed("S.E/E..")


def test_a_lone_number_asks_for_another_and_a_loop_explains_its_last(desk):
    desk.open(link("1./..")).reads("Add another number")
    desk.press("Edit")
    desk.reads("Add another number")
    desk.choose("Number")
    desk.tap((1, 1))
    desk.page.get_by_label("Loop").check()
    desk.reads("No solution")
    expect(desk.notes).to_contain_text("must stop on the last number")


def test_a_typed_size_is_kept_and_an_empty_one_ignored(player):
    player.open(link("S../.../...", view="edit")).unfold()
    rows = player.page.get_by_role("spinbutton", name="Rows")
    rows.fill("5")
    player.tap((1, 1))
    assert (player.board.rows, player.board.free_count) == (5, 15)
    rows.fill("")
    player.press("More rows")
    assert player.board.rows == 6
    rows.fill("9999")
    rows.press("Enter")
    player.notices("1 to 2048")
    expect(rows).to_have_value("6")


def test_a_wall_from_a_corner_follows_the_drag(desk):
    desk.open(link("..../..../..../....", view="edit")).choose("Wall")
    for corner in (0.52, 0.56), (0.56, 0.52), (0.45, 0.48):
        desk.drag(corner, (0.5, 2.5), (1.5, 2.5))
        assert set(desk.board.walls) == {((0, 1), (1, 1)), ((0, 2), (1, 2)), ((1, 2), (1, 3))}
        desk.press("Undo")
        assert desk.board.walls == ()


def test_a_pinch_changes_nothing_and_keeps_redo(phone):
    phone.open(link(".../.../...", view="edit")).tap((1, 1))
    phone.press("Undo")
    first, second = ({**point, "id": id} for id, point in enumerate(phone.points(*PINCH)))
    phone.fingers([first], [first, second], [first, {**second, "x": second["x"] + 20}])
    assert phone.board.free_count == 9
    phone.press("Redo")
    assert phone.board == parsed(".../.#./...")


def test_back_returns_to_the_last_view_or_board_with_its_edits(desk):
    page = desk.open().page
    desk.paste("S../...")
    desk.reads("5 moves")
    desk.press("Edit")
    desk.tap((1, 0))
    page.go_back()
    expect(page.locator("body")).to_have_attribute("data-view", "solve")
    desk.reads("4 moves")
    page.go_back()
    desk.reads("This is an example")
    page.go_forward()
    desk.press("Correct")
    desk.press("Undo")
    desk.reads("5 moves")


def test_a_design_outlives_new_puzzles_and_reloads_with_its_undo(desk):
    page = desk.open(link("S../.../...", view="edit")).page
    desk.tap((2, 2), (2, 1))
    desk.press("Play")
    desk.press("New puzzle")
    desk.reads(re.compile(r"1 of \d\d cells"))
    for length in range(12):  # more than the shelf holds of boards that were not edited
        page.evaluate("link => location.hash = link", link("S." + "." * length))
    desk.open("?")
    desk.press("Recent boards")
    page.get_by_role("button", name="Edited").click()
    assert desk.board == parsed("S../.../.##")
    desk.press("Correct")
    desk.press("Undo")
    assert desk.board == parsed("S../.../..#")
    desk.reads("7 moves")
    desk.reload()
    desk.press("Correct")
    desk.press("Redo")
    assert desk.board == parsed("S../.../.##")

    desk.press("Recent boards")
    desk.press("Forget them all")
    desk.press("Forget")
    expect(page.locator("#works")).to_be_empty()


def test_changing_language_keeps_undo_and_needs_no_server(desk):
    desk.open(link("S../.../...", view="edit")).tap((0, 1))
    desk.reads("checkerboard")
    desk.page.context.set_offline(True)
    desk.press("Switch language")
    desk.reads("无解", "棋盘")
    desk.press("切换语言")
    desk.reads("No solution", "checkerboard")
    desk.press("Undo")
    assert desk.board.free_count == 9


def test_a_repair_is_shown_before_and_after_and_keeps_a_loops_end(desk):
    desk.open(link("SE../..../..../....", view="edit", loop=1)).press("Repair")
    desk.reads("Repaired", re.compile(r"In all: \d (hole|wall)"))
    expect(desk.page.locator("#legend")).to_be_empty()  # no letter covers the board
    repaired = desk.board
    desk.tap((1, 1))  # which only ends the comparison
    desk.reads("Exactly one solution")
    assert desk.board == repaired
    desk.page.get_by_label("Loop").uncheck()
    assert desk.board.ends == ((0, 1),)


def test_marks_that_a_smaller_board_cuts_off_are_named_and_come_back(desk):
    desk.open(link("1../.2./3.4", view="edit")).press("Fewer rows")
    desk.notes.get_by_role("button", name="Cut off: 2 numbers").click()
    assert len(desk.board.checkpoints) == 4


def test_the_cost_tool_outlasts_play_and_asks_for_a_cost_that_can_be_paid(desk):
    desk.open(link("S../..E", view="edit", job="maze")).choose("Cost")
    desk.tap((0, 1))
    desk.press("Play")
    desk.press("Edit")
    desk.tap((1, 1))
    painted = desk.board
    assert painted.to_dict()["costs"] == [[1, 5, 1], [1, 5, 1]]
    desk.reads("Cheapest route")
    for cost in "-3", "":
        desk.page.get_by_label("Pays").fill(cost)
        desk.tap((0, 1))
        desk.notices("Type a cost first")
        assert desk.board == painted
