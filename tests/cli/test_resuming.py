"""A stored line is kept only if it answers the present board."""

import json
import os
import random
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from onestroke.base.clock import Clock
from onestroke.cli import replies

FIRST_RELEASE = Path(__file__).with_name("first_release")
RUNS = [json.loads(line) for line in (FIRST_RELEASE / "runs.jsonl").read_bytes().splitlines()]
RESUME = "solve p.jsonl -o a.jsonl --resume"


def write(grids):
    lines = (json.dumps({"id": f"b{n}", "grid": grid}) + "\n" for n, grid in enumerate(grids))
    Path("p.jsonl").write_text("".join(lines))


def stored():
    return [json.loads(line) for line in Path("a.jsonl").read_bytes().splitlines()]


def random_grid(dice):
    cells = "S" + "".join(dice.choices(".#", [6, 1], k=8))
    return [cells[:3], cells[3:6], cells[6:]]


@pytest.fixture
def asked(monkeypatch):
    """The id of each board that is put to a solver."""
    ids, ask = [], replies.ask
    monkeypatch.setattr(
        replies, "ask", lambda q, b, **marks: ids.append(b.id) or ask(q, b, **marks)
    )
    return ids


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize("run", RUNS, ids=lambda run: run["command"])
def test_what_the_first_release_stored_resumes(onestroke, asked, run, finished):
    shutil.copy(FIRST_RELEASE / "p.jsonl", ".")
    lines = run["results"].encode().splitlines(keepends=True)
    Path("a.jsonl").write_bytes(b"".join(lines if finished else lines[:3]))
    if not finished:
        Path(".a.jsonl.resume").write_text(run["fingerprint"])
    done = onestroke(f"{run['command']} -o a.jsonl --resume")
    old = [json.loads(line) for line in lines]
    assert [(r["id"], r.get("status")) for r in stored()] == [
        (r["id"], r.get("status")) for r in old
    ], done.err
    assert finished or (stored()[:3] == old[:3] and old[0]["id"] not in asked)


@pytest.mark.parametrize("command", ["solve", "count", "maze --end 1 2", "show"])
def test_a_finished_file_is_not_kept_for_a_board_that_has_changed(onestroke, command):
    write([["S..", "..."], ["S..", "..."], ["S..", "..."]])
    onestroke(f"{command} p.jsonl -o a.jsonl")
    before = stored()
    write([["S#.", "#.."], ["S..", "..."], ["S..", "..."]])
    assert onestroke(f"{command} p.jsonl -o a.jsonl --resume").is_refusal("another input")
    assert stored() == before


def test_a_stroke_is_checked_and_not_found_again(onestroke, asked):
    write([["S.", ".."], ["S."]])
    line = '{"id": "b0", "status": "solved", "start": [0, 0], "moves": "%s"}\n'
    for moves in "RDL", "DRU":
        Path("a.jsonl").write_text(line % moves)
        assert (onestroke(RESUME).status, stored()[0]["moves"]) == (0, moves)
    assert asked == ["b1", "b1"]


def test_an_error_that_was_mended_and_an_unknown_get_their_answers(onestroke):
    write([["SS"], ["S."], ["S."]])
    onestroke("solve p.jsonl -o a.jsonl --timeout 0")
    write([["S."], ["S."], ["S."]])
    assert onestroke(RESUME).status == 0
    assert [record["moves"] for record in stored()] == ["R"] * 3


def test_an_answer_that_cannot_be_checked_in_time_is_neither_trusted_nor_lost(
    onestroke, monkeypatch
):
    write([["S."], ["S."]])
    onestroke("count p.jsonl -o a.jsonl")
    before = stored()
    monkeypatch.setattr(replies, "ask", lambda *_, **__: Clock(0).tick(""))
    done = onestroke("count p.jsonl -o a.jsonl --resume")
    assert (done.status, stored()) == (3, before) and "b0 could not be checked" in done.err


def test_one_board_written_over_an_unfinished_run_is_not_taken_for_it(onestroke):
    shutil.copy(FIRST_RELEASE / "p.jsonl", ".")
    Path(".a.jsonl.resume").write_text(RUNS[0]["fingerprint"])
    onestroke("solve -o a.jsonl", '{"id": "b0", "grid": ["S."]}')
    assert onestroke(RESUME).status == 2


def killed_at(moment, run):
    """Run in a fork that dies, with no tidying, after so many lines of the code that saves."""
    saving = ("journal.py", "files.py", "resuming.py")

    def count_down(frame, event, arg):
        nonlocal moment
        if (moment := moment - 1) < 0:
            os._exit(9)
        return count_down

    if not (child := os.fork()):
        with suppress(BaseException):
            sys.settrace(
                lambda f, *_: count_down if f.f_code.co_filename.endswith(saving) else None
            )
            run()
        os._exit(0)
    os.waitpid(child, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("seed", range(int(os.environ.get("ONESTROKE_KILLS", 40))))
def test_a_run_killed_anywhere_never_ends_with_a_stale_or_missing_line(onestroke, seed):
    dice = random.Random(seed)
    grids = [random_grid(dice) for _ in range(6)]
    command = dice.choice(["solve", "count"])
    write(grids)
    if dice.random() < 0.7:
        onestroke(f"{command} p.jsonl -o a.jsonl")
    edited = False
    for _ in range(dice.randint(1, 3)):
        line = f"{command} p.jsonl -o a.jsonl" + dice.choice(["", " --resume"])
        killed_at(dice.randrange(330), lambda line=line: onestroke(line))
        if dice.random() < 0.4:
            place, (old, new) = dice.randrange(4), dice.choice([(1, 1)] * 4 + [(0, 1), (1, 0)])
            grids[place : place + old] = [random_grid(dice)] * new
            edited = True
            write(grids)
    done = onestroke(f"{command} p.jsonl -o a.jsonl --resume")
    if edited and done.is_refusal("another input"):
        return
    right = onestroke(f"{command} p.jsonl --json").records
    assert [r["id"] for r in stored()] == [r["id"] for r in right]
    for found, expected, grid in zip(stored(), right, grids, strict=True):
        if found != expected:  # another stroke may still solve an edited board
            assert onestroke(f"check --moves {found['moves']}", "/".join(grid)).status == 0


@pytest.mark.parametrize("own", ['{"id": "a", "grid": ["S.."]}', "notes"])
def test_a_file_with_no_final_newline_is_no_torn_result(onestroke, own):
    write([["S.."], ["S.."]])
    Path("a.jsonl").write_text(own)
    assert onestroke(RESUME).is_refusal("another input")
    assert Path("a.jsonl").read_text() == own
