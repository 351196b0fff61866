"""The contract: each command's JSON, words and exit status."""

import json
import re
from itertools import permutations
from pathlib import Path

import pytest

from onestroke import Board, __version__, generate
from onestroke.base import clock
from onestroke.hints.deductions import GRADES

LEVEL_15 = {"DLDRDRUURDD", "DLDRDRRUULD", "DLDRDRRULUR", "DLDRRURDDLL"}
HARD_FOR_CHANCE = "S" + "/".join(["." * 30] * 30)[1:]


def test_solve_prints_one_line_of_json(onestroke):
    done = onestroke("solve level15.txt --json")
    assert (done.status, done.err) == (0, "")
    assert list(done.record) == ["id", "status", "start", "moves"]
    assert done.record["start"] == [0, 1] and done.record["moves"] in LEVEL_15


@pytest.mark.parametrize("line", ["solve -", "solve"])
def test_solve_reads_a_pipe_and_answers_with_a_map_and_words(onestroke, line):
    assert onestroke(line, "2 3/3/0 0").out.splitlines() == [
        "[→] →  ↓",
        " ■  ●  ←",
        "Solved: 4 moves from (0, 0) to (1, 1).",
        "Go right 2, down, left.",
        "Moves: RRDL",
    ]


def test_an_unsolvable_board_has_its_reason_marked(onestroke):
    done = onestroke("solve", "#.#/.../#S#")
    assert done.status == 1
    assert done.out.startswith("■ ▲ ■\n▲ □ ▲\n■ ◎ ■\nNo solution.")
    assert onestroke("solve --json", "#.#/.../#S#").record["reason"]["kind"] == "dead_ends"


def test_solve_on_a_maze_points_to_the_other_command(onestroke):
    assert "`onestroke maze`" in onestroke("solve", "S.E/#.#").out
    assert "`onestroke maze`" not in onestroke("solve", "S../#.#").out


def test_options_change_the_rules(onestroke):
    assert onestroke("solve --json --start 0 2", "...").record["moves"] == "LL"
    assert onestroke("solve --json --end 1 0 --end 1 1", "S./..").record["moves"] == "RDL"
    assert onestroke("solve --loop", "S..").status == 1
    assert onestroke("solve --json --blocked 0 --start 0 0", "1 1 1/0 1 1").status == 0


def test_the_random_method_repeats_and_traces_each_attempt(onestroke):
    line = "solve level15.txt --method random --seed 3"
    record = onestroke(f"{line} --json").record
    traced = onestroke(f"{line} --json --trace")
    assert traced.record == record and record["moves"] in LEVEL_15
    assert traced.err.count("Attempt") == record["attempts"] > 1
    assert onestroke(f"{line} --trace").out.startswith(traced.err)


@pytest.mark.parametrize("limit", ["--attempts 5", "--timeout 0"])
def test_giving_up_is_unknown(onestroke, limit):
    done = onestroke(f"solve --json --method random --seed 1 {limit}", HARD_FOR_CHANCE)
    assert (done.status, done.record["status"]) == (3, "unknown")


@pytest.mark.parametrize(("order", "length"), [("URDL", 10), ("drul", 10), ("ULDR", 28)])
def test_the_textbook_maze(onestroke, order, length):
    record = onestroke(f"maze textbook.txt --order {order} --json").record
    assert len(record["moves"]) == length and "dead_ends" in record


@pytest.mark.parametrize("method", ["", "--order URDL"])
def test_with_no_route_four_cells_are_marked(onestroke, method):
    done = onestroke(f"maze no-route.txt {method}")
    assert (done.status, done.out.count("?")) == (1, 4)


def test_a_maze_is_redrawn_at_each_backtrack(onestroke):
    frames = onestroke("maze no-route.txt --order URDL --trace").out.split("\n\n")
    assert [frame.count("?") for frame in frames] == [1, 2, 3, 4, 4]


def test_the_best_of_24_orders_is_not_the_shortest(onestroke):
    record = onestroke("maze best-of-24.txt --all-orders --json").record
    assert set(record["orders"]) == set(map("".join, permutations("URDL")))
    assert (min(record["orders"].values()), len(record["moves"])) == (12, 10)
    text = onestroke("maze best-of-24.txt --all-orders").out
    assert dict(re.findall(r"\b([URDL]{4}) (\d+)", text)).keys() == record["orders"].keys()
    assert onestroke("maze no-route.txt --all-orders").status == 1


def test_a_diagonal_route_has_cells_and_a_cost(onestroke):
    record = onestroke("maze --diagonal --json", "S./.E").record
    assert (record["cells"], "moves" in record) == ([[0, 0], [1, 1]], False)
    assert record["cost"] == pytest.approx(2**0.5)
    assert "down-right" in onestroke("maze --diagonal", "S./.E").out


def test_a_scenario_file_is_compared_with_our_lengths(onestroke):
    Path("a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n...\n...\n")
    rows = [f"0\ta.map\t3\t2\t0\t0\t2\t1\t{length}\n" for length in (2.414, 3)]
    Path("a.map.scen").write_text("version 1\n" + "".join(rows))
    done = onestroke("maze a.map.scen --json")
    assert [record.get("stated") for record in done.records] == [None, 3]
    assert done.err.count("but the shortest is 2.414") == 1 and done.status == 0
    straight = onestroke("maze a.map.scen --json --no-diagonal")
    assert [len(record["moves"]) for record in straight.records] == [3, 3]


def test_count(onestroke):
    record = onestroke("count level15.txt --json --walks --list 9").record
    assert (record["count"], record["walks"], record["chance"]) == ("4", 35, "13/72")
    assert {found["moves"] for found in record["solutions"]} == LEVEL_15
    record = onestroke("count level15.txt --json --list 2").record
    assert (record["count"], len(record["solutions"])) == ("4", 2)
    assert onestroke("count --routes", "S../.../..E").out == "Routes: 12\n"


def test_a_count_of_none_is_unsolvable(onestroke):
    done = onestroke("count --json", ".S./.../...")
    assert (done.status, done.record["count"], done.record["reason"]["kind"]) == (1, "0", "colours")


def test_a_count_past_its_memory_is_unknown(onestroke):
    done = onestroke("count --json --memory 1M --timeout 0.5", HARD_FOR_CHANCE)
    assert (done.status, done.record["status"], "count" in done.record) == (3, "unknown", False)


def test_check(onestroke):
    assert onestroke("check level15.txt --moves DLDRDRUURDD --json").record["status"] == "solved"
    assert onestroke("check level15.txt --moves -", "下 左 d r d r u u r d d/").status == 0
    done = onestroke("check level15.txt --moves DLU --json")
    assert (done.status, done.record["status"], done.record["fault"]["move"]) == (1, "wrong", 3)


@pytest.mark.parametrize(("moves", "arrows"), [("U", 0), ("RL", 1), ("RD", 2), ("RRRR", 2)])
def test_a_wrong_stroke_is_drawn_as_far_as_it_can_be(onestroke, moves, arrows):
    done = onestroke(f"check --moves {moves}", "S../...")
    assert (done.status, len(re.findall("[↑↓←→]", done.out))) == (1, arrows)


def test_hint(onestroke):
    record = onestroke("hint --moves RD --json", "S../...").record
    assert (record["status"], record["undo"], record["next"]) == ("solved", 1, "R")
    assert "Take back 1 move.\nNext, go right." in onestroke("hint --moves RD", "S../...").out
    assert onestroke("hint --moves R --json", "S.").record["next"] is None
    assert onestroke("hint", ".S.").status == 1
    assert onestroke("hint", "S..").out.startswith("◎ ◆ □\n")


def test_show_gives_the_format_and_the_grade(onestroke):
    text = onestroke("show level15.txt").out
    assert text.startswith("■ ◎ ■ ■\n") and "Format: three-line.\nGrade: " in text
    record = onestroke("show level15.txt --json").record
    assert record["grid"] == ["#S##", "....", "....", "#..."] and record["grade"] in GRADES
    assert "grade" not in onestroke("show level15.txt --json --no-grade").record


def test_show_says_why_there_is_no_grade_where_one_is_wanted(onestroke):
    assert "add --grade" in onestroke("show", HARD_FOR_CHANCE).out
    assert "No grade. No stroke" in onestroke("show textbook.txt --grade").out
    assert "rade" not in onestroke("show textbook.txt").out
    assert "rade" not in onestroke("show", "S" + "." * 20_000).out


@pytest.mark.parametrize("kind", ["level", "zip", "maze"])
def test_generate_repeats_with_the_seed_that_it_names(onestroke, kind):
    first = onestroke(f"generate {kind} --size 4 5 --count 3 --json")
    seed = re.search(r"--seed (\d+)", first.err)[1]
    assert onestroke(f"generate {kind} --size 4 5 --count 3 --json --seed {seed}").out == first.out
    boards = {Board.parse(line) for line in first.out.splitlines()}
    assert len(boards) == 3 and getattr(generate, kind)(4, 5, seed=int(seed)) in boards


def test_generate_passes_its_options_on(onestroke):
    Path("mask.txt").write_text("#...\n....\n....\n...#\n")
    grid = onestroke("generate level --mask mask.txt --seed 1 --json").record["grid"]
    assert (len(grid), grid[0][0], grid[3][3]) == (4, "#", "#")
    hard = onestroke("generate level --difficulty hard --seed 1 --json").out
    assert onestroke("show --json --grade", hard).record["grade"] == "hard"
    maze = onestroke("generate maze --size 3 4 --style prim --braid 1 --blocks --seed 1 --json").out
    assert Board.parse(maze) == generate.maze(3, 4, style="prim", braid=1, blocks=True, seed=1)


def test_a_new_board_is_piped_whole_however_large(onestroke):
    piped = onestroke("generate maze --size 130 2 --blocks --seed 1").out
    assert Board.parse(piped) == generate.maze(130, 2, blocks=True, seed=1)


def test_a_pack_that_cannot_be_filled_says_so(onestroke):
    done = onestroke("generate level --size 2 2 --count 50 --seed 1 --json")
    assert (done.status, done.records[-1]["status"]) == (3, "unknown")
    filed = onestroke("generate level --size 2 2 --count 50 --seed 1 -o few.jsonl")
    assert filed.status == 3 and done.records[-1]["message"] in filed.err
    assert Path("few.jsonl").read_text().splitlines() == done.out.splitlines()[:-1]


def test_version_says_whether_the_kernels_are_compiled(onestroke):
    kernels = "compiled" if clock.COMPILED else "uncompiled"
    assert onestroke("--version").out == f"onestroke {__version__} ({kernels} kernels)\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("so", "solve"), ("maze --al", "--all-orders"), ("show --format thr", "three-line")],
)
def test_the_shell_completes(onestroke, monkeypatch, typed, offered):
    monkeypatch.setenv("_ONESTROKE_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"onestroke {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert onestroke("").out == f"plain,{offered}\n"


def test_serve_passes_its_options_on(onestroke, monkeypatch):
    calls = []
    monkeypatch.setattr("onestroke.web.serve", lambda **options: calls.append(options))
    assert onestroke("serve --port 0 --no-browser --lang zh").status == 0
    private = {"host": None, "public": None, "proxies": ()}
    assert calls == [{"port": 0, "open_browser": False, "lang": "zh", **private}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve missing.txt", "missing.txt"),
        ("solve level15.txt --start 0 0", "is a wall"),
        ("solve level15.txt --start -1 0", "is off the"),
        ("solve level15.txt --start 1", "--start"),
        ("solve level15.txt --timeout -1", "--timeout"),
        ("solve level15.txt --timeout nan", "timeout"),
        ("solve level15.txt --jobs 0", "--jobs"),
        ("solve level15.txt --format nonsense", "three-line"),
        ("solve level15.txt --trace", "--method random"),
        ("solve level15.txt --resume", "-o FILE.jsonl"),
        ("maze textbook.txt --order UURD", "once each"),
        ("maze textbook.txt --order URDL --diagonal", "cannot go with"),
        ("maze textbook.txt --trace", "--order"),
        ("count level15.txt --memory lots", "500M"),
        ("check level15.txt", "--moves"),
        ("check level15.txt --moves DX", "Move 2"),
        ("check - --moves -", "both"),
        ("generate level --size 0 3 --seed 1", "0×3"),
        ("generate level --size 0 3", "0×3"),
        ("slove", "Did you mean solve?"),
        ("level15.txt", "onestroke solve level15.txt"),
        ("solve --jsn", "Did you mean --json?"),
        ("solve --json=1", "--json takes no value"),
        ("solve --seed x", "--seed takes a whole number"),
        ("solve --method best", "exact, random"),
        ("solve -o", "FILE"),
        ("generate maze --braid 2", "from 0 to 1"),
        ("generate level 5 5", "only options"),
        ("--ascii", "`onestroke --help`"),
        ("generate --lang=en", "Name a command"),
    ],
)
def test_bad_input_gets_one_line(onestroke, line, cause):
    done = onestroke(line)
    assert done.is_refusal(cause) and not done.out
    assert re.search("[一-龥]", onestroke("--lang zh " + line.replace("=en", "=zh")).err)


def test_bad_input_is_a_line_of_json_too(onestroke):
    done = onestroke("solve --json", "S.S")
    assert done.record["status"] == "error" and done.is_refusal(done.record["error"])


@pytest.mark.parametrize(("error", "status"), [(ZeroDivisionError, 70), (MemoryError, 3)])
@pytest.mark.parametrize("place", ["onestroke.ask.solving.decide", "onestroke.readers.entries"])
def test_a_crash_never_passes_for_a_proof(onestroke, monkeypatch, place, error, status):
    def crash(*_, **__):
        raise error

    monkeypatch.setattr(place, crash)
    assert onestroke("solve level15.txt").status == status


def test_the_language_follows_the_locale_unless_it_is_given(onestroke, monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert "依次走：右 2 格。" in onestroke("solve", "S..").out
    assert not onestroke("solve --json", ".S.").record["reason"]["message"].isascii()
    assert "是墙" in onestroke("solve --start 0 1", "S#").err
    assert "Go right 2." in onestroke("solve --lang en", "S..").out


def test_a_large_board_is_summarised(onestroke):
    board = "S" + "." * 999
    advice, summary = onestroke("solve", board).out.splitlines()
    assert "--json" in advice and "999 moves" in summary
    assert onestroke("solve -o path.txt", board).out == f"{summary}\n"
    assert Path("path.txt").read_text("utf-8").count("→") == 999


def test_ids_stay_text(onestroke):
    names = ["\x1b[2J\n{x}", "第一关", "\ud800\u2028"]
    Path("ids.jsonl").write_text("\n".join(json.dumps({"id": n, "grid": ["S"]}) for n in names))
    done = onestroke("solve ids.jsonl --json")
    assert [record["id"] for record in done.records] == names and "第一关" in done.out
    assert "== \\x1b[2J\\n{x} ==" in onestroke("solve ids.jsonl").out


def test_a_slow_uncompiled_run_says_why(onestroke, monkeypatch):
    monkeypatch.setattr("onestroke.cli.progress.QUIET_SECONDS", 0)
    monkeypatch.setattr("onestroke.cli.progress.SLOW_SECONDS", 0)
    for compiled in (True, False):
        monkeypatch.setattr(clock, "COMPILED", compiled)
        assert onestroke("solve pack.jsonl").err.count("not compiled") == (not compiled)


def test_solving_imports_nothing_heavy(spawn):
    process = spawn("solve level15.txt", {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"\| +(\w+)", process.communicate()[1].decode()))
    assert "click" in imported
    assert not imported & {"numpy", "rich", "PIL", "pysat", "multiprocessing", "concurrent"}
