"""New levels: how open they are and how fast they come; what grades mean; following hints."""

from collections import Counter, defaultdict
from functools import partial
from statistics import mean, median

from scipy.stats import spearmanr

import onestroke
from benchmarks.measure import SHARED, cpu_time, seconds, table
from onestroke import generate
from onestroke.hints.deductions import GRADES

DEFAULT_PACKS = [(generate.level, 6), (generate.level, 8), (generate.level, 12), (generate.zip, 7)]

ORDERED_PACKS = [
    "zedidle_onepen",
    "eaken_onelinetoend",
    "hongjie_egret",
    "xutianyue_fill",
    "linemaze_walls_nostart",
    "grahn_campaign_generated",
    "zhou274_oneline",
    "zip_paujimeno",
    "zip_loukis",
]
TIERS = ["beginner", "easy", "medium", "hard", "very-hard", "expert", "master"]


def main():
    table(
        "100 boards with the default options, in one process. `count` confirms each.",
        ["boards", "least free", "unique", "CPU time"],
        (default_pack(*case) for case in DEFAULT_PACKS),
    )
    table(
        "Mean CPU time for a board of a given grade, over 10 seeds.",
        ["boards", *GRADES],
        (
            by_grade(make, side)
            for make, side in [*((generate.level, n) for n in (6, 8, 12)), (generate.zip, 7)]
        ),
    )
    table("Large boards.", ["board", "free", "CPU time"], large_boards())
    table(
        "Generated 6×6 levels, 30 of each grade, all with 31 free cells: "
        "the attempts that the random method needs on average.",
        ["grade", "median", "least", "most"],
        map(random_attempts, GRADES),
    )
    if SHARED:
        real_grades()
    following_hints()


def name(make, side):
    return f"{make.__name__} {side}×{side}"


def made(make, side, count, **options):
    """The CPU seconds for a pack, and its boards."""
    make = partial(make, side, side, **options)
    return cpu_time(lambda: list(generate.pack(make, count, seed=1)))


def default_pack(make, side):
    spent, boards = made(make, side, 100)
    return (
        name(make, side),
        f"{min(board.free_count for board in boards) / side**2:.1%}",
        sum(onestroke.count(board) == 1 for board in boards),
        seconds(spent),
    )


def by_grade(make, side):
    spent = (made(make, side, 10, difficulty=grade)[0] for grade in GRADES)
    return name(make, side), *(seconds(total / 10) for total in spent)


def large_boards():
    for side, options in [(20, {}), (50, {}), (1000, {"holes": 0.15, "unique": False})]:
        spent, board = cpu_time(partial(generate.level, side, side, seed=1, **options))
        kind = "any" if options else "unique"
        yield f"{side}×{side}, {kind}", f"{board.free_count / side**2:.0%}", seconds(spent)


def random_attempts(grade):
    _, boards = made(generate.level, 6, 30, difficulty=grade)
    attempts = [float(1 / onestroke.walks(board).chance) for board in boards]
    return grade, *(f"{pick(attempts):,.0f}" for pick in (median, min, max))


def tier(board):
    return board.id.partition("-")[2].rpartition("-")[0]


def in_order(pack):
    """A pack's levels as its game gives them: by tier, if it has tiers."""
    boards = list(onestroke.read_pack(SHARED / f"data/levels/{pack}.jsonl"))
    if all(tier(board) in TIERS for board in boards):
        boards.sort(key=lambda board: TIERS.index(tier(board)))
    return boards


def real_grades():
    rows, tiers = [], defaultdict(list)
    for pack in ORDERED_PACKS:
        boards = in_order(pack)
        ranks = [GRADES.index(onestroke.grade(board)) for board in boards]
        sizes = [board.free_count for board in boards]
        rhos = (f"{spearmanr(range(len(boards)), each).statistic:+.2f}" for each in (ranks, sizes))
        rows.append((pack, *map(ranks.count, range(len(GRADES))), *rhos))
        for board, rank in zip(boards, ranks, strict=True):
            if tier(board) in TIERS:
                tiers[pack, tier(board)].append(rank)
    table(
        "Grades of real packs, and Spearman's ρ of level order with grade and with size.",
        ["pack", *GRADES, "ρ, grade", "ρ, free cells"],
        rows,
    )
    table(
        "The packs that name their own tiers: our mean grade, from 1 (easy) to 4 (expert).",
        ["pack", "their tier", "levels", "mean grade"],
        ((*key, len(ranks), f"{1 + mean(ranks):.2f}") for key, ranks in tiers.items()),
    )


def following_hints():
    if SHARED:
        paths = sorted(SHARED.glob("data/levels/*.jsonl"))
        boards = [board for path in paths for board in onestroke.read_pack(path)]
    else:
        boards = made(generate.level, 8, 100)[1]
    cited = Counter()
    spent, solved = cpu_time(lambda: sum(follow(board, cited) for board in boards))
    table(
        f"Following hints from the start of each {'real' if SHARED else 'generated'} level.",
        ["levels", "solved", "hints", "with a deduction", "CPU time a hint"],
        [
            (
                f"{len(boards):,}",
                f"{solved:,}",
                f"{cited.total():,}",
                f"{1 - cited[None] / cited.total():.0%}",
                seconds(spent / cited.total()),
            )
        ],
    )


def follow(board, cited):
    moves, found = "", onestroke.hint(board)
    while found.next:
        cited[found.deduction] += 1
        moves += found.next
        found = onestroke.hint(board, moves, start=found.start)
    return not onestroke.check(board, moves, start=found.start)
