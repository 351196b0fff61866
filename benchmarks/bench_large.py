"""Large boards, against the C++ trial of the same method: time, memory, scaling and hard cases."""

from statistics import geometric_mean

from benchmarks.families import FAMILIES, board_file, yardstick
from benchmarks.measure import SHARED, cpu_time, in_child, peak_bytes, seconds, table, times
from onestroke import Board, solve

SOLVABLE = ["planted95", "planted85", "planted70", "rooms", "hidden80", "striped90", "closets"]
MAIN = SOLVABLE if SHARED else list(FAMILIES)
SEEDS = range(101, 106)  # tuning uses those below 100
TIMEOUT = 60
RUNS = 3  # of each board, each in a new process; the best counts


def ours(path):
    """CPU seconds of `Board.parse` and `solve`, the verdict, and the whole process's peak."""
    solve(Board.parse("\n".join(["." * 20] * 20)))  # imports are not timed
    text = path.read_text()
    spent, result = cpu_time(lambda: solve(Board.parse(text), timeout=TIMEOUT))
    return spent, result.reason.kind if result.reason else result.status, peak_bytes()


def measure(family, side, seeds, runs=RUNS, trial=False):
    """Our times, verdicts and peaks, and the trial's times. The two run in turns."""
    rows = []
    for seed in seeds:
        path = board_file(family, side, seed)
        rounds = [(*in_child(ours, path), yardstick(path) if trial else 0) for _ in range(runs)]
        spent, found, peaks, theirs = zip(*rounds, strict=True)
        rows.append((min(spent), found[0], max(peaks), min(theirs)))
    return zip(*rows, strict=True)


def verdicts(found):
    return ", ".join(f"{found.count(verdict)} {verdict}" for verdict in sorted(set(found)))


def beside_the_trial(families, means):
    ratios = []
    for family in families:
        spent, found, peaks, trial_spent = measure(family, 1000, SEEDS, trial=bool(SHARED))
        means[family] = geometric_mean(spent)
        trial = ["-", "-"]
        if SHARED:
            theirs = geometric_mean(trial_spent)
            ratios.append(means[family] / theirs)
            trial = [seconds(theirs), times(ratios[-1])]
        yield family, verdicts(found), seconds(means[family]), *trial, round(max(peaks) / 1e6)
    if ratios:
        yield "geometric mean", "", "", "", times(geometric_mean(ratios)), ""


def scaling(means):
    ratios = []
    for family in MAIN:
        spent, found, *_ = measure(family, 3162, SEEDS[:1])
        ratios.append(spent[0] / means[family])
        yield family, verdicts(found), seconds(spent[0]), times(ratios[-1])
    yield "geometric mean", "", "", times(geometric_mean(ratios))


def hard_cases():
    for family, side, seeds in ("parity_even", 100, SEEDS), ("gadgets80", 1000, range(101, 111)):
        spent, found, *_ = measure(family, side, seeds, runs=1)
        yield family, side, verdicts(found), seconds(geometric_mean(spent)), seconds(max(spent))


def main():
    means = {}
    header = ["family", "verdicts", "CPU", "the trial's", "ratio", "peak bytes a cell"]
    title = "Side 1000 (targets: a mean ratio of at most 1, none over 1.5, 150 bytes a cell)"
    table(title, header, beside_the_trial(MAIN, means))
    title = "Side 3162: ten times the cells (target: 15×)"
    table(title, ["family", "verdicts", "CPU", "against side 1000"], scaling(means))
    if SHARED:
        traps = beside_the_trial(["trap_colour", "trap_sealed", "trap_theta"], means)
        table("Unsolvable, side 1000 (target: no ratio over 1)", header, traps)
        title = f"Where the trial fails (target: decided within {TIMEOUT} s)"
        table(title, ["family", "side", "verdicts", "CPU", "slowest"], hard_cases())
