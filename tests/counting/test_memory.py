import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from onestroke import Board, BoardError, GaveUp, count
from onestroke.base.clock import Clock
from onestroke.counting import memory
from onestroke.counting._frontier import Tables
from onestroke.counting.sweep import Sweep

UNDER_AN_ADDRESS_LIMIT = """
import resource, onestroke.counting.counter
onestroke.counting.counter._LAST_SEARCH = 0
board = onestroke.Board.parse("\\n".join(["." * 24] * 24))
resource.setrlimit(resource.RLIMIT_AS, (120 << 20, 120 << 20))
try:
    onestroke.count(board, memory={limit})
except onestroke.GaveUp as stop:
    print(stop.message)
"""


def field(side):
    return Board.from_array([[1] * side] * side, loop=True)


def test_the_limit_decides_whether_a_count_is_made(short_search):
    assert count(field(12), memory=1 << 20) == 1076226888605605706
    with pytest.raises(GaveUp, match=r"more than the 0\.25 MB of memory"):
        count(field(12), memory=1 << 18)


def test_a_board_with_few_solutions_needs_no_room_for_a_sweep():
    board = Board.from_array([[1] * 6] * 6, start=(0, 0))
    with pytest.raises(GaveUp, match="memory"):
        list(Sweep(board, Clock(), memory.Memory(8200), cover=True).slices())
    assert count(board, memory=8200) == 22144


def test_a_board_that_would_itself_pass_the_limit_is_refused():
    with pytest.raises(GaveUp, match="the 1 MB"):
        count(Board.from_array([[1] * 100_000]), memory=1 << 20)


def test_the_default_is_half_of_what_the_system_can_spare(monkeypatch, short_search):
    monkeypatch.setattr(memory, "spare_bytes", lambda: 4 << 20)
    with pytest.raises(GaveUp, match="the 2 MB"):
        count(field(16))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("limit", [None, 1 << 40])
def test_an_address_space_limit_ends_a_count_in_words(limit):
    script = UNDER_AN_ADDRESS_LIMIT.format(limit=limit)
    assert "no more memory" in subprocess.check_output([sys.executable, "-c", script], text=True)


@pytest.mark.parametrize("limit", [0, -1, float("nan")])
def test_a_senseless_limit_is_refused(limit):
    with pytest.raises(BoardError, match="memory limit"):
        count(field(2), memory=limit)


def test_an_index_of_gigabytes_is_asked_for_in_full():
    asked = []

    class Recording(memory.Memory):
        def fit(self, needed, wanted, each, besides=0):
            asked.append(besides)
            return wanted

        def block(self, size):
            return super().block(min(size, 1 << 16))

    tables = Tables(Recording())
    for tables.index_bits in 29, 30, 32:
        tables.make_room()
    assert asked[-3:] == [2**31, 2**32, 2**34]


@pytest.mark.parametrize(
    ("files", "spare"),
    [
        ({}, 60 << 30),
        ({"proc/self/cgroup": "0::/", "sys/fs/cgroup/memory.max": "max"}, 60 << 30),
        (
            {
                "proc/self/cgroup": "0::/jobs/one",
                "sys/fs/cgroup/jobs/memory.max": "1000",
                "sys/fs/cgroup/jobs/memory.stat": "anon 300\nfile 600",
            },
            700,
        ),
        (
            {
                "proc/self/cgroup": "5:cpu:/box\n4:memory:/box",
                "sys/fs/cgroup/memory/memory.limit_in_bytes": "1000",
                "sys/fs/cgroup/memory/memory.stat": "total_cache 600\ntotal_rss 300",
            },
            700,
        ),
    ],
)
def test_a_containers_limit_counts_where_there_is_one(monkeypatch, tmp_path, files, spare):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(
        memory,
        "Path",
        lambda *parts: (
            Path(*parts) if parts[0][:1] != "/" else tmp_path.joinpath(parts[0][1:], *parts[1:])
        ),
    )
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=60 << 30))
    assert memory.spare_bytes() == spare
