"""The command as a user meets it: how soon it answers, and how a large pack scales with --jobs."""

import filecmp
import json
import os
import subprocess
import sys
import sysconfig
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from benchmarks.measure import SHARED, seconds, table, times

COMMAND = str(Path(sysconfig.get_path("scripts")) / "onestroke")
LEVEL_15 = str(Path(__file__).parents[1] / "examples" / "level15.txt")
STARTS, PACK_RUNS = 40, 3

# A child's peak memory starts from its parent's, so a bare interpreter stands between.
WATCH = """
import os, sys
_, status, used = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024, file=sys.stderr)
"""


class Cost(NamedTuple):
    wall: float
    cpu: float  # of all its processes
    peak: int  # bytes, of the largest process


def run(command, env, output=os.devnull):
    with Path(output).open("wb") as file:
        began = perf_counter()
        watcher = [sys.executable, "-S", "-c", WATCH, *map(str, command)]
        done = subprocess.run(watcher, stdout=file, stderr=subprocess.PIPE, env=env, check=True)
        wall = perf_counter() - began
    status, cpu, peak = done.stderr.split()[-3:]
    if int(status):
        raise RuntimeError(done.stderr.decode())
    return Cost(wall, float(cpu), int(peak))


def start_up(env):
    commands = {
        "`python -c pass`": [sys.executable, "-c", "pass"],
        "`python -c 'import click'`": [sys.executable, "-c", "import click"],
        "`onestroke solve examples/level15.txt`": [COMMAND, "solve", LEVEL_15],
    }
    rounds = [[run(command, env).cpu for command in commands.values()] for _ in range(STARTS)]
    medians = [median(column) for column in zip(*rounds, strict=True)]
    for name, cpu in zip(commands, medians, strict=True):
        yield name, seconds(cpu), times(cpu / medians[0])


def levels():
    """The real levels, or else as many of our own."""
    if SHARED:
        files = sorted((SHARED / "data" / "levels").glob("*.jsonl"))
        return [json.loads(line) for path in files for line in path.read_bytes().splitlines()]
    from onestroke import generate

    return [generate.level(7, 7, unique=False, seed=seed).to_dict() for seed in range(1200)]


def write_pack(path, boards, size):
    with path.open("w") as file:
        for number, board in enumerate(islice(cycle(boards), size)):
            print(json.dumps(board | {"id": str(number)}), file=file)
    return path


def packs(folder, env):
    boards = levels()
    small, large = (write_pack(folder / f"{n}.jsonl", boards, n) for n in (10_000, 100_000))
    alone = None
    for jobs in (1, 2):
        command, output = [COMMAND, "solve", "--json", "--jobs", jobs], folder / f"{jobs}.out"
        peak = run([*command, small], env).peak
        cost = min(run([*command, large], env, output) for _ in range(PACK_RUNS))
        alone = alone or cost
        same = filecmp.cmp(folder / "1.out", output, shallow=False)
        yield (
            jobs,
            seconds(cost.wall),
            times(alone.wall / cost.wall),
            seconds(cost.cpu),
            f"{cost.peak / 1e6:.1f} MB",
            times(cost.peak / peak),
            "identical" if same else "DIFFERENT",
        )


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        env = os.environ | {"PYTHONPYCACHEPREFIX": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
        table(
            f"From the shell, with bytecode cached (median CPU time of {STARTS} runs)",
            ["command", "time", "against bare Python"],
            start_up(env),
        )
        table(
            f"`solve --json` on 100,000 {'real' if SHARED else 'generated'} levels, "
            f"on {os.cpu_count()} cores (best of {PACK_RUNS})",
            ["jobs", "wall time", "speed-up", "CPU time", "peak", "against 10,000", "output"],
            packs(folder, env),
        )
