"""Asking one question of many boards: in order, in constant memory, on one core or a cluster."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Protocol, TypeVar

from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.model.reading import Reading

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")
Item = TypeVar("Item")


class Source(Protocol):
    """A board that has a name, but is read or made only by the worker that needs it."""

    @property
    def id(self) -> str | None: ...

    def load(self) -> Board | Reading: ...


def loaded(source: Source) -> Board:
    found = source.load()
    return Board.of(found) if isinstance(found, Reading) else found


def run_pack(
    function: Callable[[Board], T],
    boards: Iterable[Board] | str | os.PathLike[str],
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Iterator[T | BoardError | GaveUp]:
    """Yield `function(board)` for each of `boards`, or each board of a file, lazily and in order.

    Where a board raises `BoardError` or `GaveUp`, that exception is yielded in its place and the
    rest go on. `jobs` starts so many processes. With an `executor` of your own, such as Dask's
    `client.get_executor()`, `jobs` says how many workers to keep busy (by default, one a core).
    Other processes need a `function` that pickles: give it options with `functools.partial`.
    On Windows, on macOS and from Python 3.14, a script that starts them must do so under
    `if __name__ == "__main__":`.

    >>> import onestroke
    >>> boards = [Board.parse("S.\\n.."), Board.parse(".S.")]
    >>> [result.status for result in run_pack(onestroke.solve, boards)]
    ['solved', 'unsolvable']
    """
    if jobs is not None and jobs < 1:
        raise BoardError(Message("The number of jobs must be 1 or more, not {jobs}.", jobs=jobs))
    if (jobs or 1) > 1 and executor is None:
        _check_pickles(function)
    items: Iterable[Board | Source]
    if isinstance(boards, str | os.PathLike):
        from onestroke.readers import entries

        items = entries(boards)
    else:
        items = boards
    return ordered_map(partial(_outcome, function), items, jobs=jobs, executor=executor)


def ordered_map(
    function: Callable[[Item], T],
    items: Iterable[Item],
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[T, None, None]:
    """`map(function, items)`, wherever it is to run. Closing it stops the work."""
    if executor is None and jobs in (None, 1):
        yield from map(function, items)
        return

    from onestroke.run.batches import spread

    jobs = jobs or os.cpu_count() or 1
    with processes(jobs) if executor is None else nullcontext((executor, jobs)) as (pool, size):
        yield from spread(function, items, pool, size)


@contextmanager
def processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    """A pool, and its size: `jobs`, or the number of cores if that is less."""
    from onestroke.base.processes import Pool

    jobs = min(jobs, os.cpu_count() or jobs)
    with Pool(jobs) as pool:
        yield pool, jobs


def _check_pickles(function: object) -> None:
    import pickle

    try:
        pickle.dumps(function)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        fault = Message(
            "Other processes need a function that pickles: one from the top level of a module, "
            "or a functools.partial of one, and no lambda ({cause}).",
            cause=error,
        )
        raise BoardError(fault) from None


def _outcome(function: Callable[[Board], T], item: Board | Source) -> T | BoardError | GaveUp:
    try:
        return function(item if isinstance(item, Board) else loaded(item))
    except (BoardError, GaveUp) as error:
        return error.with_traceback(None)
