"""Worker processes, for --jobs, the server and the SAT solver: started, watched and killed here.

`ProcessPoolExecutor` cannot stop a call that has begun. Here, cancelling a job kills its worker,
whatever it is doing. Workers ignore Ctrl-C, which is their parent's to handle, and end with it.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    InvalidStateError,
    ThreadPoolExecutor,
)
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from contextvars import Context
from functools import partial
from importlib import import_module
from pkgutil import resolve_name
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Lock, Thread
from time import monotonic, process_time
from traceback import format_exc
from types import SimpleNamespace
from typing import Any, TypeVar

from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message

T = TypeVar("T")

FRESH = "fresh"
"""A start method: a new interpreter. Unlike multiprocessing's methods, it never runs the user's
script again, and may be used from a daemon such as a Dask worker."""

_NICENESS = 5  # a third of the usual share of a core
_UNGUARDED = 86  # the exit code of a worker that its script asks for workers as it starts
_FROM_OUTSIDE = (1, 9, 15)  # SIGHUP, SIGKILL and SIGTERM
_READY = b"ready"
_children = Lock()  # multiprocessing's list of them is not safe among threads


class WorkerLost(BrokenProcessPool):
    """A worker ended in the middle of a job, with this exit code and this last line of errors."""

    def __str__(self) -> str:
        code, last_words = self.args
        how = f"signal {-code}, {signal.strsignal(-code)}" if code < 0 else f"exit status {code}"
        return f"{how}: {last_words}" if last_words else how


class WorkerKilled(WorkerLost, GaveUp):
    """By a person or by the system, and so through no fault of ours."""

    @property
    def message(self) -> str:
        return Message(
            "A worker was lost: signal {number} killed it. Nothing is proven.", number=-self.args[0]
        )


def _why_lost(code: int, last_words: str) -> Exception:
    if code == _UNGUARDED:
        return BoardError(
            Message(
                "Here each worker process runs your script again, so put the script's work "
                'under `if __name__ == "__main__":`.'
            )
        )
    if "bad_alloc" in last_words or "MemoryError" in last_words:
        return MemoryError(last_words)
    return (WorkerKilled if -code in _FROM_OUTSIDE else WorkerLost)(code, last_words)


def start_method(usual: str | None = None) -> str:
    """ONESTROKE_START_METHOD, or else `usual`, or else multiprocessing's own choice."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    default = multiprocessing.get_all_start_methods()[0]
    once = "spawn" if default == "forkserver" else default  # a server pays only for many starts
    return os.environ.get("ONESTROKE_START_METHOD") or usual or chosen or once


class Job(Future[T]):
    """A call that `cancel` stops even after it has begun."""

    worker: _Worker | None = None
    begun: float | None = None  # when its worker, once started, took it
    demoted = False
    seconds = 0.0
    """The CPU time that it took; if it was cut short, the time for which it had a worker."""

    def demote(self) -> None:
        """Let other work go first. Its worker ends with it, and so gives back all its memory."""
        self.demoted = True
        if self.worker and sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.worker.process.pid, os.nice(0) + _NICENESS)


class Pool(Executor):
    """Up to `size` workers, one job each at a time. Shutting it down kills them.

    All start at once, by multiprocessing's `method` or `FRESH`. With `warm`, so many are kept
    ready for as long as the pool lasts, and the rest live only while they are needed. Each imports
    the modules of `preload` before it takes a job.
    """

    def __init__(
        self, size: int, method: str | None = None, *, warm: int = 0, preload: Sequence[str] = ()
    ) -> None:
        self._start = partial(_Worker, method, preload)
        self._warm, self._most_idle = warm, warm or size
        self._idle = [self._start() for _ in range(self._most_idle)]
        self._jobs: set[Job[Any]] = set()
        self._threads = ThreadPoolExecutor(size)
        self._lock = Lock()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Job[T]:
        call, job = pickle.dumps(partial(fn, *args, **kwargs)), Job[T]()
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        self._threads.submit(self._run, job, call)
        return job

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self._warm = 0
        self._threads.shutdown(wait=False, cancel_futures=True)
        for job in self._jobs.copy():
            job.cancel()
        self._threads.shutdown()
        while self._idle:
            self._idle.pop().stop()

    def _run(self, job: Job[T], call: bytes) -> None:
        if job.cancelled():
            return
        with self._lock:
            worker = self._idle.pop() if self._idle else None
        with suppress(InvalidStateError):  # it was cancelled meanwhile
            try:
                job.worker = worker = worker or self._start()
                job.set_result(worker.run(job, call))
            except BaseException as error:
                job.set_exception(error)
        if worker:
            killed = job.cancelled() and job.begun is not None
            self._take_back(worker, spent=killed or job.demoted or worker.lost)

    def _take_back(self, worker: _Worker, *, spent: bool) -> None:
        with self._lock:
            if not spent and len(self._idle) < self._most_idle:
                self._idle.append(worker)
                return
        worker.stop()
        if len(self._idle) < self._warm:
            self._take_back(self._start(), spent=False)


def call_by_name(name: str, *args: object) -> Any:
    """Call "module:function". Submit this, and only the worker has to import the module."""
    return resolve_name(name)(*args)


class _Worker:
    ready = lost = False

    def __init__(self, method: str | None, preload: Sequence[str]) -> None:
        self.process: Any
        self.pipe: Any
        if method == FRESH:
            self.process = _Interpreter()
            self.pipe = _pipe(self.process.stdout, self.process.stdin)
            return
        if getattr(multiprocessing.current_process(), "_inheriting", False):
            sys.exit(_UNGUARDED)
        context: Any = multiprocessing.get_context(start_method(method))
        if preload and context.get_start_method() == "forkserver":  # so that each fork has them
            context.set_forkserver_preload([__name__, *preload])
        with _children:
            self.pipe, far_end = context.Pipe()
            with far_end:
                self.process = context.Process(target=_serve, args=(far_end, preload), daemon=True)
                self.process.start()

    def run(self, job: Job[T], call: bytes) -> T:
        def kill_if_cancelled(done: Any) -> None:  # a closure over `job` would keep its result
            if done.cancelled():
                done.seconds = monotonic() - began
                self.process.kill()

        began = monotonic()
        try:
            self.ready = self.ready or self.pipe.recv_bytes() == _READY
            if job.cancelled():
                raise CancelledError
            job.begun = began = monotonic()
            job.add_done_callback(kill_if_cancelled)
            self.pipe.send_bytes(call)
            reply = self.pipe.recv_bytes()
        except (EOFError, OSError, pickle.UnpicklingError):
            job.seconds, self.lost = monotonic() - began, True
            with _children:
                self.process.join(1)
            last_words = getattr(self.process, "last_words", "")
            raise _why_lost(self.process.exitcode or 0, last_words) from None
        value: T
        value, error, job.seconds = pickle.loads(reply)
        if error:
            raise error
        return value

    def stop(self) -> None:
        self.process.kill()
        with _children:
            self.process.join()
        with suppress(OSError):
            self.pipe.close()


class _Interpreter(Popen[bytes]):
    """A `FRESH` worker, with the names of a `multiprocessing.Process`."""

    def __init__(self) -> None:
        serve = f"import {__name__} as p; p._serve(p._pipe(sys.stdin.buffer, sys.stdout.buffer))"
        command = [sys.executable, "-c", f"import sys; sys.path[:] = {sys.path!r}; {serve}"]
        super().__init__(command, stdin=PIPE, stdout=PIPE, stderr=PIPE)

    def join(self, timeout: float | None = None) -> None:
        with suppress(TimeoutExpired, ValueError):
            errors = self.communicate(timeout=timeout)[1].decode(errors="replace")
            self.last_words = errors.strip().rpartition("\n")[2]
        self.exitcode = self.poll()


def _pipe(reader: Any, writer: Any) -> Any:
    """Two streams, with the names of a `multiprocessing.Pipe`."""
    return SimpleNamespace(
        send_bytes=lambda data: (writer.write(pickle.dumps(data)), writer.flush()),
        recv_bytes=lambda: pickle.load(reader),
        close=lambda: (reader.close(), writer.close()),
    )


def _serve(pipe: Any, preload: Sequence[str] = ()) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):  # a fork has its parent's handlers
            signal.signal(number, signal.SIG_DFL)
    multiprocessing.current_process().daemon = False  # so that a job may have workers of its own
    Thread(target=_end_with_parent, daemon=True).start()
    for name in preload:
        import_module(name)
    with suppress(EOFError, OSError):
        pipe.send_bytes(_READY)
        while True:  # a fork must not inherit its parent's deadline or progress bar
            pipe.send_bytes(Context().run(_answer, pipe.recv_bytes()))


def _answer(call: bytes) -> bytes:
    def seconds() -> float:
        return process_time() + os.times().children_user

    began = seconds()
    try:
        return pickle.dumps((pickle.loads(call)(), None, seconds() - began))
    except Exception as error:
        error.add_note(f"In a worker process:\n{format_exc()}")
        return pickle.dumps((None, error, seconds() - began))
    finally:
        with suppress(AttributeError, OSError):  # what the job printed would die with the worker
            sys.stdout.flush()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
