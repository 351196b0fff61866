"""Files, signals and faults: what exists is kept, and each ending says what it was."""

import errno
import io
import os
import signal
import stat
import sys
from pathlib import Path

import pytest

from onestroke import Board, draw
from onestroke.base.clock import Clock
from onestroke.base.errors import GaveUp
from onestroke.cli import replies
from onestroke.render import deadline

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and permissions")
KINDS = ["txt", "json", "jsonl", "svg", "pdf"]


def names():
    return {path.name for path in Path().iterdir()}


@pytest.mark.parametrize("inputs", ["nosuch", "nosuch1 nosuch2"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_run_that_answers_nothing_keeps_the_file(onestroke, kind, inputs):
    Path(f"k.{kind}").write_text("mine")
    before = names()
    assert onestroke(f"solve {inputs} -o k.{kind}").status == 2
    assert (Path(f"k.{kind}").read_text(), names()) == ("mine", before)


@posix
@pytest.mark.parametrize("inputs", ["level15.txt", "pack.jsonl"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_file_keeps_its_permissions_and_its_link(onestroke, kind, inputs):
    real, link = Path(f"k.{kind}"), Path(f"link.{kind}")
    real.write_text("mine")
    real.chmod(0o640)
    link.symlink_to(real)
    before = names()
    assert onestroke(f"solve {inputs} -o {link}").status == 0
    assert (stat.S_IMODE(real.stat().st_mode), link.is_symlink(), names()) == (0o640, True, before)
    assert real.read_bytes() != b"mine"


def test_a_read_only_file_is_refused(onestroke, monkeypatch):
    Path("k.txt").write_text("mine")
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path).name != "k.txt")  # even to root
    assert onestroke("solve level15.txt -o k.txt").is_refusal("read-only")


@posix
@pytest.mark.parametrize(
    ("blow", "jobs"), [("SIGTERM", 1), ("SIGHUP", 2), ("SIGINT", 1), ("SIGKILL", 1)]
)
def test_no_signal_leaves_litter(spawn, write_pack, blow, jobs):
    write_pack(4000)
    Path("k.json").write_text("mine")
    before, number = names(), getattr(signal, blow)
    process = spawn(f"solve many.jsonl --json -o k.json --jobs {jobs}")
    process.stdout.readline()  # it cannot finish, since nobody reads the rest
    os.killpg(process.pid, number)
    err = process.communicate()[1].decode()
    assert process.returncode == (130 if blow == "SIGINT" else -number)
    assert (Path("k.json").read_text(), names()) == ("mine", before)
    assert blow == "SIGKILL" or err.split() == ["Stopped.", "k.json", "was", "not", "written."]


def test_old_results_stay_until_the_new_ones_are_whole(onestroke, spawn, write_pack):
    write_pack(1500)
    Path("k.jsonl").write_text("mine")
    before, line = names(), "solve many.jsonl --json -o k.jsonl"
    process = spawn(line)
    process.stdout.readline()
    process.kill()
    process.wait()
    assert Path("k.jsonl").read_text() == "mine"
    done = onestroke(f"{line} --resume")
    assert "Resuming after 0" not in done.err and len(done.records) == 1500
    assert (Path("k.jsonl").read_text(), names()) == (done.out, before)


def fail_with(monkeypatch, error):
    def ask(question, board, **marks):
        raise error

    monkeypatch.setattr(replies, "ask", ask)


def test_a_bug_of_ours_has_a_status_of_its_own(onestroke, monkeypatch):
    fail_with(monkeypatch, IndexError("oops"))
    one = onestroke("solve level15.txt")
    assert one.status == 70 and "onestroke itself (IndexError: oops)" in one.err
    pack = onestroke("solve nosuch level15.txt --json")
    assert pack.status == 70 and [r.get("internal") for r in pack.records] == [None, True]


def test_so_has_a_bug_after_the_answer(onestroke, monkeypatch):
    monkeypatch.setattr("onestroke.export.pictures.render", lambda *_, **__: 1 / 0)
    assert onestroke("solve level15.txt -o k.svg").status == 70


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        OSError(errno.ENOMEM, "Cannot allocate memory"),
    ],
)
def test_lack_of_memory_is_unknown_however_it_is_said(onestroke, monkeypatch, error):
    fail_with(monkeypatch, error)
    done = onestroke("solve level15.txt")
    assert done.status == 3 and "memory ran out" in done.out


@pytest.mark.parametrize("line", ["solve level15.txt", "--help", "solve --help"])
def test_a_closed_pipe_on_windows_ends_quietly(onestroke, monkeypatch, line):
    class Closed(io.StringIO):
        def write(self, text):
            if super().write(text):
                raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Closed())
        done = onestroke(line)
    assert (done.status, done.err) == (141, "")


@pytest.mark.parametrize("kind", ["svg", "png", "gif", "pdf"])
def test_drawing_keeps_to_the_deadline(kind, monkeypatch):
    monkeypatch.setattr(deadline, "GRACE_SECONDS", 0)
    board = Board.parse("S..\n...")
    with Clock(0), pytest.raises(GaveUp):
        draw.render(board, kind)


def test_a_picture_that_was_not_written_is_said_to_be_so(onestroke, monkeypatch):
    monkeypatch.setattr(deadline, "GRACE_SECONDS", -100)
    done = onestroke("solve level15.txt -o k.png")
    assert done.status == 3 and "k.png was not written" in done.err and "k.png" not in names()


@pytest.mark.parametrize("inputs", ["level15.txt", "pack.jsonl"])
def test_the_timeout_bounds_each_answer_of_a_booklet(onestroke, monkeypatch, inputs):
    allowed = []

    def decide(board, clock, *_, **__):
        allowed.append(clock.timeout)
        raise GaveUp("late")

    monkeypatch.setattr("onestroke.ask.solving.decide", decide)
    assert onestroke(f"show {inputs} -o k.pdf --timeout 20").status == 0
    assert set(allowed) == {20}


@pytest.mark.parametrize("inputs", ["level15.txt", "level15.txt textbook.txt"])
def test_the_timeout_bounds_the_search_for_boards_in_a_file(onestroke, monkeypatch, inputs):
    monkeypatch.setattr("onestroke.readers.entries", lambda *_, **__: Clock().tick(""))
    done = onestroke(f"solve {inputs} --timeout 0 --json")
    assert [record["status"] for record in done.records] == ["unknown"] * len(inputs.split())


def test_a_quick_answer_does_not_wait_for_an_endless_board(spawn):
    Path("p.jsonl").write_text('{"grid": ["S."]}\n{"grid": [".S."]}\n')
    process = spawn("solve p.jsonl --method random --timeout inf --json")
    assert b'"solved"' in process.stdout.readline()


def test_a_full_standard_output_is_no_boards_fault(onestroke, monkeypatch):
    class Full(io.StringIO):
        def write(self, text):
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Full())
        patch.setattr("onestroke.cli.console._HELD_SECONDS", 0)
        done = onestroke("solve pack.jsonl --json -o k.jsonl")
    assert done.is_refusal("standard output") and '"error"' not in Path("k.jsonl").read_text()
