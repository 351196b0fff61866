"""Kernels side by side. They hold no GIL, and no answer depends on how many threads there are."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextvars import copy_context
from threading import Thread
from typing import TypeVar

from onestroke.base.clock import watching
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message

T = TypeVar("T")


def thread_count(threads: int | None) -> int:
    """`threads` or, by default, one for each core. A worker process has only one to itself."""
    if threads is None:
        processes = sys.modules.get("multiprocessing")
        if processes and processes.parent_process():
            return 1
        return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if not hasattr(threads, "__index__") or threads < 1:
        raise BoardError(Message("The number of threads is 1 or more, not {n}.", n=repr(threads)))
    return threads


def run_all(functions: Sequence[Callable[[], T]], threads: int | None = None) -> list[T]:
    """What each function returns, in order. A fault or Ctrl-C stops the rest at their next tick.

    >>> run_all([lambda: 1, lambda: 2], threads=2)
    [1, 2]
    """
    count = min(thread_count(threads), len(functions))
    if count <= 1:
        return [function() for function in functions]
    results: dict[int, T] = {}
    faults: list[BaseException] = []
    waiting = deque(enumerate(functions))

    def stop_if_over(stage: str, share: float | None) -> None:
        if faults:
            raise GaveUp

    def work() -> None:
        try:
            while not faults:
                try:
                    place, function = waiting.popleft()
                except IndexError:
                    return
                results[place] = function()
        except BaseException as fault:
            faults.append(fault)

    def watched() -> None:
        with watching(stop_if_over):
            work()

    # This thread works too, and a pool would take longer to import than a board does to solve.
    helpers = [Thread(target=copy_context().run, args=[watched]) for _ in range(count - 1)]
    for helper in helpers:
        helper.start()
    work()
    for helper in helpers:
        while helper.is_alive():
            try:
                helper.join()
            except KeyboardInterrupt as fault:
                faults.append(fault)
    if faults:
        raise faults[0]
    return [results[place] for place in range(len(functions))]
