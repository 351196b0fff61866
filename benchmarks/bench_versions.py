"""Routes against another version, whose built `src` folder is in ONESTROKE_BASELINE."""

import json
import os
import subprocess
import sys
from functools import partial
from itertools import product

import numpy as np

import onestroke
from benchmarks import bench_costs, bench_routes
from benchmarks.measure import cpu_time, seconds, table, times
from onestroke import Board

ROUNDS = 3


def workloads():
    """Those of `routes` and `costs`, and some maps on which a search over costs may go astray."""
    for name, make in bench_routes.BOARDS.items():
        yield name, partial(bench_routes.with_onestroke, *make())
    for name, free, queries in bench_routes.scenario_sets():
        yield name, partial(bench_routes.many_with_onestroke, free, queries)
    rng, side = np.random.default_rng(bench_costs.SEED), bench_costs.SIDE
    for family in bench_costs.FAMILIES:
        costs = family(rng, side)
        for kind, diagonal in product((np.uint8, np.float32), (False, True)):
            name = f"{family.__name__}, {kind.__name__}, {8 if diagonal else 4} directions"
            ends = (0, 0), (side - 1, side - 1)
            yield name, partial(bench_costs.with_onestroke, costs.astype(kind), *ends, diagonal)
    yield from _on_one_board(rng)


def _on_one_board(rng):
    shape, side = (512, 512), 512
    free, pairs = rng.random(shape) >= 0.25, rng.integers(0, side, (200, 2, 2))
    free[tuple(pairs.T)] = free[0, 0] = free[0, 1] = free[1, 0] = True
    for name, costs, count in [
        ("no costs", None, 200),
        ("patches", bench_costs.patches(rng, side).astype(np.uint8), 50),
        ("noise", bench_costs.noise(rng, side), 20),
        ("nearly flat", np.where(rng.random(shape) < 0.001, 2.5, 1), 50),
        ("costs of any size", 10 ** rng.uniform(-12, 12, shape), 3),
    ]:
        board = Board.from_array(free, costs=costs)
        for diagonal in False, True:
            how = f"{name}, {8 if diagonal else 4} directions"
            many = partial(onestroke.shortest_many, diagonal=diagonal, threads=1)
            yield f"`shortest_many`, {how}", partial(many, board, pairs[:count])
            if count > 20:
                starts = pairs[0]
                yield (
                    f"`distances`, {how}",
                    partial(onestroke.distances, board, starts, diagonal=diagonal),
                )
    for name, costs in ("no costs", None), ("noise", bench_costs.noise(rng, side)):
        board = Board.from_array(np.ones(shape, bool), costs=costs)
        query = partial(onestroke.shortest, board, (40, 40), (45, 47), True)
        yield f"1,000 short routes, {name}", lambda query=query: [query().cost for _ in range(1000)]
    small = bench_costs.noise(rng, 20)
    new_board = partial(bench_costs.with_onestroke, small, (0, 0), (19, 19), True)
    yield "100 new boards of 20×20", lambda: [new_board() for _ in range(100)]


def _times(path):
    command = [sys.executable, "-m", "benchmarks.bench_versions"]
    return json.loads(subprocess.check_output(command, env=os.environ | path))


def main():
    if not (baseline := os.environ.get("ONESTROKE_BASELINE")):
        print("\nSkipped: ONESTROKE_BASELINE names no other version.")
        return
    runs = [_times(path) for _ in range(ROUNDS) for path in ({}, {"PYTHONPATH": baseline})]
    best = {name: [min(run[name] for run in runs[each::2]) for each in (0, 1)] for name in runs[0]}
    table(
        "In turns, in CPU time",
        ["job", "this version", "the other", "against it"],
        (
            (name, seconds(ours), seconds(other), times(other / ours))
            for name, (ours, other) in best.items()
        ),
    )


if __name__ == "__main__":
    print(json.dumps({name: cpu_time(call, 2)[0] for name, call in workloads()}))
