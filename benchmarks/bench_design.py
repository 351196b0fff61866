"""A designer's tools: scores against real level order, repairs, new boards, and hints."""

import random
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from itertools import pairwise, product
from statistics import mean, median

import numpy as np
from scipy.stats import rankdata, spearmanr

import onestroke
from benchmarks.bench_levels import ORDERED_PACKS, in_order
from benchmarks.measure import SHARED, cpu_time, seconds, table
from onestroke import generate
from onestroke.hints.deductions import GRADES
from tests import brute
from tests.generate import oracle
from tests.levels import edits

FITTED, HELD_OUT = sorted(ORDERED_PACKS)[::2], sorted(ORDERED_PACKS)[1::2]


def main():
    if SHARED:
        for half, packs in (("fitted on", FITTED), ("held out", HELD_OUT)):
            table(
                f"Spearman's ρ with the order of levels, in the packs that were {half}.",
                ["pack", "levels", "score", "free cells", "score, among levels of one size"],
                correlations(packs),
            )
    table(
        "The mean score of 20 generated boards of one size and grade.",
        ["boards", *GRADES],
        [by_grade(generate.level, 8), by_grade(generate.zip, 7)],
    )
    table(
        "Repairs. A SAT solver confirms that each has one solution.",
        [
            "levels",
            "repaired",
            "unique",
            "mean edits",
            "most",
            "proven fewest",
            "median",
            "slowest",
        ],
        (repairs(*family) for family in faulty_levels()),
    )
    table(
        "Repairs of small seeded boards under every rule, against brute force up to two edits.",
        ["edits", "boards", "equal to brute force"],
        against_brute_force(),
    )
    table(
        "New boards in one process. A SAT solver confirms that each has one solution.",
        ["boards", "made", "unique", "CPU time", "notes"],
        new_boards(),
    )
    table(
        "100 levels of 8×8 with a hidden end, against 100 ordinary ones; the best of three turns. "
        "A SAT solver confirms each count.",
        ["levels", "CPU time", "ratio", "with a dead end", "counts confirmed", "solutions"],
        hidden_ends(),
    )
    table(
        "Hints at each move of 8×8 expert puzzles, and after each wrong move there.",
        ["puzzles", "hints", "median", "slowest", "mistakes with a reason to see"],
        map(hints, (generate.level, generate.zip)),
    )


def correlations(packs):
    rows = []
    for pack in packs:
        boards = in_order(pack)
        scores, sizes = list(map(onestroke.score, boards)), [each.free_count for each in boards]
        rhos = [spearmanr(range(len(boards)), each).statistic for each in (scores, sizes)]
        rows.append([*rhos, within_sizes(scores, sizes)])
        yield pack, len(boards), *(f"{rho:+.2f}" for rho in rows[-1])
    yield "mean", "", *(f"{rho:+.3f}" for rho in np.nanmean(rows, axis=0))


def within_sizes(scores, sizes):
    """Levels are ranked among those with as many free cells, and all those ranks are pooled."""
    groups = defaultdict(list)
    for score, size in zip(scores, sizes, strict=True):
        groups[size].append(score)
    ranks = [
        (np.array([rankdata(range(len(group))), rankdata(group)]) - 0.5) / len(group)
        for group in groups.values()
        if len(group) > 1
    ]
    return np.corrcoef(np.hstack(ranks))[0, 1] if ranks else np.nan


def by_grade(make, side):
    packs = (generate.pack(partial(make, side, side, difficulty=g), 20, seed=7) for g in GRADES)
    return f"{make.__name__} {side}×{side}", *(
        f"{mean(map(onestroke.score, p)):.0f}" for p in packs
    )


def faulty_levels():
    if SHARED:
        yield "real, ambiguous", onestroke.read_pack(SHARED / "data/levels/zedidle_onepen.jsonl")
    yield "7×7, ambiguous", (generate.level(7, 7, unique=False, seed=seed) for seed in range(30))
    holed = np.random.default_rng(7).random((30, 7, 7)) > 0.15
    holed[:, 0, 0] = True
    yield "7×7, random holes", (onestroke.Board.from_array(free, start=(0, 0)) for free in holed)


def repairs(name, boards):
    timed = [cpu_time(partial(onestroke.repair, board)) for board in boards]
    spent, made = zip(*((time, found) for time, found in timed if found.edits), strict=True)
    counts = [len(found.edits) for found in made]
    return (
        name,
        len(made),
        unique(found.board for found in made),
        f"{mean(counts):.2f}",
        max(counts),
        sum(found.fewest for found in made),
        seconds(median(spent)),
        seconds(max(spent)),
    )


def against_brute_force():
    rng, tried, equal = random.Random(77), Counter(), Counter()
    for board in (brute.random_board(rng, 3) for _ in range(1_000)):
        if not board.loop or min(board.rows, board.cols) > 1:
            count = min(len(onestroke.repair(board).edits), 3)
            tried[count] += 1
            equal[count] += edits.fewest(board, most=min(count, 2)) == (
                count if count < 3 else None
            )
    return [("3 or more" if n == 3 else n, tried[n], equal[n]) for n in sorted(tried)]


def new_boards():
    spent, levels = cpu_time(partial(generate.campaign, 200, size=(4, 4), to=(9, 9), seed=77))
    rises = [after.score - before.score for before, after in pairwise(levels)]
    notes = (
        f"scores {levels[0].score:.0f} to {levels[-1].score:.0f}, in steps of {min(rises):.1f} to "
        f"{max(rises):.1f}; {len({level.free_count for level in levels})} counts of cells"
    )
    yield "campaign, 4×4 to 9×9", len(levels), unique(levels), seconds(spent), notes
    spent, zips = cpu_time(partial(generate.campaign, 50, kind="zip", seed=77))
    notes = f"scores {zips[0].score:.0f} to {zips[-1].score:.0f}"
    yield "Zip campaign, 4×4 to 9×9", len(zips), unique(zips), seconds(spent), notes
    for symmetry in ("turn", "mirror"):
        make = partial(generate.zip, 7, 7, walls=12, symmetry=symmetry)
        spent, zips = cpu_time(partial(list, generate.pack(make, 100, seed=77)))
        notes = f"{mean(len(each.checkpoints) for each in zips):.1f} numbers on average"
        yield f"Zip 7×7, 12 walls, {symmetry}", len(zips), unique(zips), seconds(spent), notes


def hidden_ends():
    def pack(hidden):
        return list(generate.pack(partial(generate.level, 8, 8, hidden_end=hidden), 100, seed=77))

    turns = [[cpu_time(partial(pack, hidden)) for hidden in (False, True)] for _ in range(3)]
    least = [min(spent for spent, _ in runs) for runs in zip(*turns, strict=True)]
    for name, spent, (_, boards) in zip(("ordinary", "hidden end"), least, turns[0], strict=True):
        counts = [board.to_dict().get("count", 1) for board in boards]
        yield (
            name,
            seconds(spent),
            f"{spent / least[0]:.1f}×",
            sum(map(has_dead_end, boards)),
            sum(len(oracle.solutions(b, 5)) == n for b, n in zip(boards, counts, strict=True)),
            " to ".join(map(str, sorted({min(counts), max(counts)}))),
        )


def has_dead_end(board):
    sides = brute.neighbours(board).items()
    return any(len(near) == 1 for cell, near in sides if cell != board.start)


def hints(make):
    timed = []
    for board in generate.pack(partial(make, 8, 8, difficulty="expert"), 10, seed=77):
        answer = onestroke.solve(board).moves
        for made, move in product(range(len(answer)), "UDLR"):
            with suppress(onestroke.BoardError):  # a move that the game does not allow
                timed.append(cpu_time(partial(onestroke.hint, board, answer[:made] + move)))
    spent = [time for time, _ in timed]
    seen = mean(found.mistake.kind != "exhausted" for _, found in timed if found.mistake)
    return (
        f"10 {make.__name__}s",
        len(timed),
        seconds(median(spent)),
        seconds(max(spent)),
        f"{seen:.0%}",
    )


def unique(boards):
    return sum(len(oracle.solutions(board)) == 1 for board in boards)
