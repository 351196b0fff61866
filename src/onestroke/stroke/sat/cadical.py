"""CaDiCaL, here or in a child process. A call into it cannot be interrupted, and holds the GIL."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache, partial
from typing import Literal, NamedTuple

from pysat.solvers import Cadical195


class Request(NamedTuple):
    clauses: list[list[int]]  # to add to the earlier ones
    phases: list[int]  # the literals to try first
    conflicts: int  # after which to stop; with 0, nothing is searched


Outcome = tuple[list[int] | Literal[False] | None, int]
"""A model, False if there is none, or None if the conflicts ran out; and the propagations made."""

Solver = Callable[[Request], Outcome]


@contextmanager
def in_process() -> Iterator[Solver]:
    with Cadical195() as solver:
        yield partial(_ask, solver)


@contextmanager
def in_child(waiting: Callable[[], None]) -> Iterator[Solver]:
    """`waiting` is called often, and may raise; the child is then killed."""
    from onestroke.base.processes import FRESH, Pool

    def ask(request: Request) -> Outcome:
        job = pool.submit(_ask_in_child, request)
        while not wait([job], timeout=0.05).done:
            waiting()
        return job.result()

    with Pool(1, FRESH) as pool:
        yield ask


def _ask(solver: Cadical195, request: Request) -> Outcome:
    clauses, phases, conflicts = request
    solver.append_formula(clauses)
    if phases:
        solver.set_phases(phases)
    if not conflicts:
        return None, 0
    before = solver.accum_stats()["propagations"]
    solver.conf_budget(conflicts)
    # On the main thread PySAT catches Ctrl-C, and leaves a handler that crashes at the next.
    with ThreadPoolExecutor(1) as thread:
        verdict = thread.submit(solver.solve_limited).result()
    work = solver.accum_stats()["propagations"] - before
    return solver.get_model() if verdict else verdict, work


_childs_solver = cache(Cadical195)


def _ask_in_child(request: Request) -> Outcome:
    return _ask(_childs_solver(), request)
