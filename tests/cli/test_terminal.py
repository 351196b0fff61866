"""The command on a real pseudo-terminal, and on streams that are not UTF-8."""

import os
import signal
from contextlib import suppress
from pathlib import Path

import pytest

termios = pytest.importorskip("termios")


class Terminal:
    def __init__(self, spawn, line, env=(), size=(24, 80)):
        self.fd, far = os.openpty()
        termios.tcsetwinsize(far, size)
        self.process = spawn(line, env, stdin=far, stdout=far, stderr=far)
        os.close(far)
        self.seen = b""

    def expect(self, text):
        """Read until `text` appears anew. The read fails if the command ends first."""
        since = len(self.seen)
        while text.encode() not in self.seen[since:]:
            self.seen += (chunk := os.read(self.fd, 4096))
            assert chunk

    def answer(self, question, text):
        self.expect(question)
        os.write(self.fd, text.encode())

    def finish(self):
        with suppress(OSError):
            while chunk := os.read(self.fd, 4096):
                self.seen += chunk
        os.close(self.fd)
        return self.process.wait(), self.seen.decode()


def test_the_three_questions_are_asked_again_after_a_typo(spawn):
    terminal = Terminal(spawn, "solve")
    terminal.answer("Rows and columns (", "2 x\n")
    terminal.answer("Rows and columns (", "２，３\n")
    terminal.answer("Blocked cells, ", "6\n")
    terminal.answer("Blocked cells, ", "\n")
    terminal.answer("The start's row", "5 5\n")
    terminal.answer("The start's row", "0 0\n")
    status, seen = terminal.finish()
    assert status == 0 and "Solved: 5 moves" in seen and "\x1b[1;36m" in seen
    assert "6 is off" in seen and "Line 2" not in seen


@pytest.mark.parametrize(
    ("closed", "line", "status"), [(0, "", 2), (1, "zip.json", 0), (2, "x", 2)]
)
def test_a_closed_stream_changes_no_status(spawn, closed, line, status):
    process = spawn(f"solve {line}", preexec_fn=lambda: os.close(closed))
    assert b"fault" not in process.communicate()[1] and process.returncode == status


def test_ctrl_d_ends_the_questions(spawn):
    terminal = Terminal(spawn, "solve")
    terminal.answer("Rows and columns", "\x04")
    assert terminal.finish()[0] == 2


def test_other_commands_do_not_wait_for_the_keyboard(spawn):
    status, seen = Terminal(spawn, "maze").finish()
    assert status == 2 and "Name a file" in seen


@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_colour_can_be_refused(spawn, env):
    seen = Terminal(spawn, "solve level15.txt", env).finish()[1]
    assert "[↓]" in seen and "\x1b" not in seen


def test_a_map_wider_than_the_terminal_is_summarised(spawn):
    seen = Terminal(spawn, "maze textbook.txt", size=(24, 15)).finish()[1]
    assert "--json" in seen and "※" not in seen


def test_a_trace_is_redrawn_in_place(spawn):
    seen = Terminal(spawn, "maze no-route.txt --order URDL --trace").finish()[1]
    assert seen.count("Backtrack") == seen.count("\x1b[9A") == 4


@pytest.mark.parametrize(
    ("boards", "progress"), [("open.txt", "Walking"), ("open.txt open.txt --jobs 2", "0 boards")]
)
def test_a_long_run_shows_progress_and_stops_at_ctrl_c(spawn, boards, progress):
    Path("open.txt").write_text(("." * 30 + "\n") * 30)
    terminal = Terminal(spawn, f"solve {boards} --method random --timeout inf")
    terminal.expect(progress)
    os.killpg(terminal.process.pid, signal.SIGINT)
    status, seen = terminal.finish()
    assert status == 130 and "Stopped." in seen and "Traceback" not in seen
    assert seen.rindex("\x1b[?25h") > seen.rindex("\x1b[?25l")  # the cursor is back


@pytest.mark.parametrize(
    ("encoding", "shown"), [("ascii", "[v]"), ("cp1252", "[v]"), ("gbk", "[↓]")]
)
def test_the_map_suits_the_encoding(spawn, encoding, shown):
    env = {"PYTHONIOENCODING": encoding, "LANG": "zh_CN"}
    text = spawn("solve level15.txt", env).communicate()[0].decode(encoding)
    assert shown in text and "\\" not in text
