"""A hint's three levels, as maps, JSON and pictures."""

import json
from pathlib import Path

import pytest

from onestroke import Board, draw, hint
from onestroke.answers.answer import present
from onestroke.render.terminal import Screen

BOARD = ".S../.#../...."


def test_a_lost_stroke_is_shown_its_mistake_and_then_the_move(onestroke):
    assert onestroke("hint --moves RD --ascii", "S../..E").out.splitlines()[:4] == [
        "[>] @  .",
        " !  .  E",
        "The stroke can no longer win.",
        "The mistake was move 1, from (0, 0) to (0, 1). "
        "It leaves a dead end at (1, 0), where the stroke may not finish.",
    ]
    assert onestroke("hint --moves RD --ascii", "S../..E").out.splitlines()[4:10] == [
        "  S   .   .",
        '  "',
        "  + = .   E",
        "Take back 2 moves.",
        "Start at (0, 0).",
        "Next, go down.",
    ]


def test_a_hard_hint_draws_its_links_and_crosses(onestroke):
    level = Path("pack.jsonl").read_text().splitlines()[4]
    record = onestroke("hint --json", level).record
    drawn = onestroke("hint --ascii", level).out.split("Start at")[0]
    assert drawn.count("=") + drawn.count('"') == len(record["links"]) > 5
    assert drawn.count("x") == len(record["crossed"]) > 0
    found = hint(Board.parse(level))
    assert present(found).figures()[-1].pencil == (found.links, found.crossed)
    assert "#803ee0" in draw.svg(found).lower()


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize("moves", ["", "R"])
def test_no_output_of_a_lower_level_has_the_move(onestroke, level, moves):
    line = f"hint --level {level}" + f" --moves {moves}" * bool(moves)
    text = onestroke(f"{line} -o hint.svg", BOARD).out
    assert not set(text) & set("◆=‖") and "Next" not in text + Path("hint.svg").read_text()
    assert not {"next", "links", "crossed"} & set(onestroke(f"{line} --json", BOARD).record)
    found = hint(Board.parse(BOARD.replace("/", "\n")), moves, level=level)
    for figure in present(found).figures():
        assert moves.startswith(figure.path.moves) and not figure.is_pencilled


def test_level_2_marks_every_possible_next_cell_alike(onestroke):
    out = onestroke("hint level15.txt --moves D --level 2").out
    assert out.splitlines()[1:3] == [" ▲  ●  ▲  □", " □  ▲  □  □"]
    assert out.endswith("For more help, use --level 3.\n")


def test_a_level_with_no_start_keeps_its_start_for_level_3(onestroke):
    for level in 1, 2:
        assert "start" not in onestroke(f"hint --level {level} --json", ".../#..").record
        assert "◎" not in onestroke(f"hint --level {level}", ".../#..").out
    assert onestroke("hint --start 0 1 --moves R", ".../.../...").out.count("◎") == 1


@pytest.mark.parametrize("kind", ["png", "gif", "pdf", "txt"])
def test_a_lost_stroke_can_be_saved_in_every_format(onestroke, kind):
    assert onestroke(f"hint level15.txt --moves DR -o hint.{kind}").status == 0
    assert Path(f"hint.{kind}").stat().st_size > 100


def test_every_sentence_is_in_chinese(onestroke):
    for level in 1, 2, 3:
        record = onestroke(f"hint level15.txt --moves DR --level {level} --json --lang zh").record
        assert record["mistake"]["message"].startswith("错在第 2 步")
        assert "the " not in json.dumps(record)


def test_a_map_with_links_needs_more_room():
    board = Board.parse("S...\n....")
    assert Screen(size=(4, 14)).fits(board) and not Screen(size=(4, 14)).fits(board, spaced=True)


def test_a_level_that_does_not_exist_is_refused(onestroke):
    assert onestroke("hint level15.txt --level 4").is_refusal("1, 2 or 3")
