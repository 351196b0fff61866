import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from onestroke.cli.ending import exit_status

EXAMPLES = Path(__file__).parents[2] / "examples"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def record(self):
        (record,) = self.records
        return record

    def is_refusal(self, cause):
        return (self.status, self.err.count("\n")) == (2, 1) and cause in self.err


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An English user in a folder that holds the examples."""
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR", "COLUMNS", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm")
    return tmp_path


@pytest.fixture
def onestroke(capsys, monkeypatch):
    """Run a command line in this process. In `board`, a slash ends a row."""

    def run(line, board=""):
        stdin = io.TextIOWrapper(io.BytesIO(board.replace("/", "\n").encode()), "utf-8")
        monkeypatch.setattr(sys, "stdin", stdin)
        return Outcome(exit_status(line.split()), *capsys.readouterr())

    return run


@pytest.fixture
def spawn():
    """Start a command line as a process group of its own, as a shell does."""
    started = []

    def start(line, env=(), **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "onestroke", *line.split()]
        options = pipes | streams | {"env": os.environ | dict(env), "start_new_session": True}
        started.append(subprocess.Popen(command, **options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def write_pack():
    """Write `size` small boards, of which every seventh has no solution."""

    def write(size, name="many.jsonl"):
        grids = [["S..", "...", "..."]] * 6 + [[".S.", "...", "..."]]
        lines = (json.dumps({"id": f"b{n}", "grid": grids[n % 7]}) + "\n" for n in range(size))
        Path(name).write_text("".join(lines))

    return write
