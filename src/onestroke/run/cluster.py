"""A Dask cluster as an `Executor`, with one line for each way in which it can fail us."""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import copy_context
from importlib import import_module
from time import sleep
from typing import Any

from onestroke.base.clock import Clock, watching
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message
from onestroke.base.version import __version__

CONNECT_SECONDS = 10


@contextmanager
def cluster(address: str, note: Callable[[str], None]) -> Iterator[tuple[Executor, int]]:
    """The executor of the scheduler at `address`, and how many tasks it can run at once."""
    distributed = _dask()
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        fault = Message("No Dask scheduler answers at {address}.", address=address)
        raise BoardError(fault) from None
    lost = GaveUp(Message("The Dask scheduler at {address} was lost.", address=address))
    outside = copy_context()

    def watch(stage: str, share: float | None) -> None:
        if client.status != "running":  # its futures would never end
            raise lost
        outside.run(Clock().tick, stage, share)

    with client, watching(watch):
        try:
            threads = _threads(client, note)
            _check_workers(client)
            yield client.get_executor(pure=False), max(2, threads)
        except distributed.KilledWorker as error:
            raise GaveUp(Message("A worker was lost, perhaps for lack of memory.")) from error
        except (CancelledError, distributed.comm.CommClosedError):
            raise lost from None
        except Exception:
            if client.status != "running":
                raise lost from None
            raise


def stopping_if_cancelled() -> AbstractContextManager[None]:
    """On a Dask worker, end the block once nobody waits for it. Dask only drops its result."""
    try:
        worker = sys.modules["distributed"].get_worker()
        task = worker.state.tasks[worker.get_current_task()]
    except (KeyError, ValueError, AttributeError):
        return nullcontext()

    def watch(stage: str, share: float | None) -> None:
        if task.state == "cancelled":
            raise _Cancelled

    return watching(watch)


class _Cancelled(BaseException):
    """Ends a whole batch: no handler of one board's faults may catch it."""


def _dask() -> Any:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise BoardError(Message("--scheduler needs Dask: pip install 'onestroke[dask]'")) from None
    if not sys.flags.dev_mode:
        logging.disable(logging.ERROR)  # it logs a traceback for each broken connection
    return distributed


def _threads(client: Any, note: Callable[[str], None]) -> int:
    if not client.nthreads():
        note(Message("The cluster has no worker yet. Start one with `dask worker`."))
    while not (threads := client.nthreads()):
        Clock().tick(Message("Waiting for the workers"))
        sleep(0.2)
    return int(sum(threads.values()))


def _check_workers(client: Any) -> None:
    """Another version could give other answers. A worker that is just leaving does not count."""
    for worker, found in client.run(_version, on_error="return").items():
        if found != __version__ and not isinstance(found, OSError):
            raise BoardError(
                Message(
                    "The worker at {address} needs onestroke {version} installed.",
                    address=worker,
                    version=__version__,
                )
            )


def _version() -> str:
    return __version__
