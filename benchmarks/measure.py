"""What every benchmark measures with."""

import multiprocessing
import resource
from pathlib import Path
from time import process_time

_SHARED = Path(__file__).resolve().parents[2] / "shared"
SHARED = _SHARED if _SHARED.is_dir() else None
"""Other people's boards and tools. Without them, benchmarks generate their own boards."""


def cpu_time(call, repeats=1):
    """The least CPU seconds of `repeats` calls, and what the last one returned."""
    times = []
    for _ in range(repeats):
        began = _cpu_so_far()
        value = call()
        times.append(_cpu_so_far() - began)
    return min(times), value


def best_in_turns(calls, rounds):
    """The least CPU seconds of each call. Taking turns, they share any spell of a busy machine."""
    spent = [[cpu_time(call)[0] for call in calls] for _ in range(rounds)]
    return [min(each) for each in zip(*spent, strict=True)]


def _cpu_so_far():
    """With that of finished child processes, in which SAT runs on a large board."""
    return process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def in_child(function, *args, cpu_limit=None):
    """`function(*args)` in a new interpreter; None if it is stopped after `cpu_limit` seconds."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_answer, args=(sender, function, args, cpu_limit))
    child.start()
    sender.close()
    try:
        return receiver.recv()
    except EOFError:
        child.join()
        if cpu_limit is None or child.exitcode >= 0:
            raise RuntimeError(f"{function.__name__} failed") from None
        return None
    finally:
        child.join()


def _answer(sender, function, args, cpu_limit):
    if cpu_limit is not None:
        seconds = int(process_time() + cpu_limit) + 2
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    sender.send(function(*args))


def peak_bytes():
    """The most memory that this process has held (Linux)."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024


def seconds(value):
    unit, scale = ("s", 1) if value >= 1 else ("ms", 1e3) if value >= 1e-3 else ("µs", 1e6)
    return f"{value * scale:.3g} {unit}"


def times(ratio):
    return f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.2f}×"


def table(title, header, rows):
    """Print a Markdown table, each row as soon as it has been measured."""
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
