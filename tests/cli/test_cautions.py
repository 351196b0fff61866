"""What an answer leaves out, and what it doubts, is in every output."""

import csv
import json
import re
import warnings
from pathlib import Path

import pytest

import onestroke as library
from onestroke import Board, DoubtWarning

TWO_ROOMS = "...#..../...#...."
DOUBTED = '{"grid": ["S.", ".."], "portals": [[0, 1]]}'


def rows(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("kind", ["txt", "svg", "csv"])
def test_rooms_out_of_reach(onestroke, kind):
    assert "Out of reach: 6 cells." in onestroke(f"tour -o t.{kind}", TWO_ROOMS).out
    text = re.sub("<[^>]*>", " ", Path(f"t.{kind}").read_text())
    assert "Out of reach: 6 cells." in " ".join(text.split())


def test_the_tally_counts_partial_tours_even_when_resumed(onestroke):
    Path("rooms.txt").write_text(TWO_ROOMS.replace("/", "\n"))
    line = "tour rooms.txt level15.txt rooms.txt -o t.jsonl"
    for more in "", " --resume":
        assert "3 solved, 2 with cells out of reach." in onestroke(line + more).err


@pytest.mark.parametrize("command", ["tour", "audit"])
def test_a_table_holds_the_doubts(onestroke, command):
    (doubt,) = onestroke(f"{command} --json", DOUBTED).record["doubts"]
    onestroke(f"{command} -o t.csv", DOUBTED)
    assert all(doubt["message"] in row["cautions"] for row in rows("t.csv")) and rows("t.csv")


@pytest.mark.parametrize("command", ["solve", "count", "hint", "tour", "repair", "check --moves R"])
def test_a_picture_holds_the_doubts(onestroke, command):
    doubted = onestroke(f"{command} --json -o p.svg", DOUBTED).record.get("doubts")
    assert doubted and "portals" in Path("p.svg").read_text()


@pytest.mark.parametrize("call", ["count", "grade", "score", "walks", "check"])
def test_a_bare_value_comes_with_a_warning(call):
    board, moves = Board.parse(DOUBTED), ["RDDR"] * (call == "check")
    with pytest.warns(DoubtWarning, match="portals") as caught:
        getattr(library, call)(board, *moves)
    assert (caught[0].message.doubt, caught[0].filename) == (*board.doubts, __file__)
    with warnings.catch_warnings(action="error"):
        getattr(library, call)(Board.parse(str(board)), *moves)


def test_a_hint_and_each_solution_carry_the_doubts():
    assert library.hint(Board.parse(DOUBTED)).doubts
    assert next(library.solutions(Board.parse(DOUBTED))).doubts


def test_a_table_in_chinese_opens_in_excel(onestroke):
    onestroke("audit --lang zh -o zh.csv", ".S.")
    onestroke("audit -o en.csv", ".S.")
    assert Path("zh.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    assert Path("en.csv").read_bytes().startswith(b"id,")


@pytest.mark.parametrize("name", ["\x01", " ", "", "\n"])
@pytest.mark.parametrize("line", ["show -o u.png", "solve -o u.svg", "show -o u.pdf"])
def test_an_id_with_nothing_to_print_is_drawn(onestroke, name, line):
    Path("u.jsonl").write_text((json.dumps({"id": name, "grid": ["S."]}) + "\n") * 2)
    assert onestroke(f"{line} u.jsonl").status == 0


@pytest.mark.parametrize("option", ["--start", "--start-pixel", "--end-pixel"])
def test_a_second_start_is_an_error(onestroke, option):
    assert onestroke(f"solve {option} 0 0 {option} 0 1", "../..").is_refusal("only once")
