"""An ordered map over any `Executor`, with a bounded number of batches in flight.

`Executor.map` reads all of its input first, and sends items one at a time, which costs more than
solving a small board. Here batches grow until each takes about `BATCH_SECONDS`.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from functools import partial
from itertools import islice
from time import perf_counter
from typing import TypeVar

from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.run.cluster import stopping_if_cancelled

T = TypeVar("T")
Item = TypeVar("Item")

BATCH_SECONDS = 0.1
MAX_BATCH = 400
RUNNING_PER_WORKER = 3  # batches that are at work, or next in line
HELD_PER_WORKER = 24  # those, and finished ones that wait for a slow one before them
ITEMS_PER_WORKER = RUNNING_PER_WORKER * MAX_BATCH

_WAITING = Message("Waiting for the workers")


def spread(
    function: Callable[[Item], T], items: Iterable[Item], executor: Executor, workers: int
) -> Iterator[T]:
    """`map(function, items)` on `executor`. A fault in `items` comes after the values before it."""
    faults: list[Exception] = []
    source = _until_fault(items, faults)
    pending: deque[tuple[list[Item], Future[tuple[list[T], float]]]] = deque()
    size = 1

    def submit(batch: list[Item]) -> tuple[list[Item], Future[tuple[list[T], float]]]:
        return batch, executor.submit(partial(_run_batch, function, batch))

    def room() -> int:
        return min(
            workers * RUNNING_PER_WORKER - sum(not future.done() for _, future in pending),
            workers * HELD_PER_WORKER - len(pending),
            (workers * ITEMS_PER_WORKER - sum(len(batch) for batch, _ in pending)) // size,
        )

    try:
        while True:
            pending.extend(map(submit, islice(_batches(source, size), max(0, room()))))
            if not pending:
                break
            batch, future = pending[0]
            if not future.done():
                _wait([future, *(other for _, other in pending if not other.done())])
                continue
            values, seconds = future.result()
            pending.popleft()
            fitting = int(len(values) * BATCH_SECONDS / max(seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, MAX_BATCH))
            handed_back = [submit(part) for part in _batches(iter(batch[len(values) :]), size)]
            pending.extendleft(reversed(handed_back))
            yield from values
    finally:
        for _, future in reversed(pending):  # or a worker that is set free takes the next
            future.cancel()
    if faults:
        raise faults[0]


def _run_batch(function: Callable[[Item], T], batch: list[Item]) -> tuple[list[T], float]:
    """The values and the time taken. A batch that proves slow stops early, to be shared out."""
    began, values = perf_counter(), []
    with stopping_if_cancelled():
        for item in batch:
            values.append(function(item))
            if perf_counter() - began > 5 * BATCH_SECONDS:
                break
    return values, perf_counter() - began


def _batches(items: Iterator[Item], size: int) -> Iterator[list[Item]]:
    while batch := list(islice(items, size)):
        yield batch


def _until_fault(items: Iterable[Item], faults: list[Exception]) -> Iterator[Item]:
    try:
        yield from items
    except Exception as fault:
        faults.append(fault)


def _wait(futures: list[Future[T]]) -> None:
    """For a short spell, so that progress is shown and Ctrl-C is heard on every platform."""
    wait(futures, timeout=0.1, return_when=FIRST_COMPLETED)
    Clock().tick(_WAITING)
