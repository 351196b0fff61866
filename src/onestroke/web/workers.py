"""Processes that do the work of requests, one request each at a time.

A process can be stopped whatever it is doing, holds no lock that the server needs, and gives all
its memory back when it ends. One that answered quickly is kept for the next request.
"""

import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Lock, Thread
from time import monotonic
from typing import Self

from onestroke.errors import GaveUp
from onestroke.messages import Message
from onestroke.web.replies import Reply, language, refusal, unknown

IDLE_WORKERS = 2
QUICK_SECONDS = 0.25
GLANCE_SECONDS = 0.05

if sys.platform == "linux":  # a fork of a process that has the imports starts in milliseconds
    _context = multiprocessing.get_context("forkserver")
    _context.set_forkserver_preload(["onestroke.web.api", "onestroke.vision.choice"])
else:
    _context = multiprocessing.get_context("spawn")


class Workers:
    """A pool that grows to meet every request, and shrinks back to `IDLE_WORKERS`."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._idle = [_Worker() for _ in range(IDLE_WORKERS)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().stop()

    def ask(
        self, route: str, body: bytes, query: Mapping[str, str], glance: Callable[[], None]
    ) -> Reply:
        """Wait for the reply. `glance` is called now and then, and may raise to end the work."""
        with self._lock:
            worker = self._idle.pop() if self._idle else _Worker()
        began, reusable = monotonic(), False
        try:
            found = worker.ask(route, body, query, glance)
            reusable = monotonic() < began + QUICK_SECONDS
            return found
        finally:
            self._take_back(worker, reusable)

    def _take_back(self, worker: "_Worker", reusable: bool) -> None:
        with self._lock:
            wanted = len(self._idle) < IDLE_WORKERS
            if wanted and reusable:
                self._idle.append(worker)
                return
            worker.stop()
            if wanted:
                self._idle.insert(0, _Worker())  # last in line, as it may still be starting


class _Worker:
    def __init__(self) -> None:
        self.pipe, far_end = _context.Pipe()
        self.process = _context.Process(target=_work, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()

    def ask(
        self, route: str, body: bytes, query: Mapping[str, str], glance: Callable[[], None]
    ) -> Reply:
        try:
            self.pipe.send((route, query))
            self.pipe.send_bytes(body)
            while not self.pipe.poll(GLANCE_SECONDS):
                glance()
            found: Reply = self.pipe.recv()
        except (EOFError, OSError):
            raise GaveUp(_cut_short()) from None
        return found

    def stop(self) -> None:
        self.process.kill()
        self.pipe.close()


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops us
    Thread(target=_end_with_server, daemon=True).start()
    from onestroke.web.api import answer

    with suppress(EOFError, OSError):
        while True:
            (route, query), body = pipe.recv(), pipe.recv_bytes()
            try:
                found = answer(route, body, query)
            except MemoryError:
                found = unknown(_cut_short(), language(query))
            except Exception:
                traceback.print_exc()
                fault = Message("This is a fault in onestroke. The server's terminal has details.")
                found = refusal(fault, language(query), 500)
            pipe.send(found)


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def _cut_short() -> Message:
    return Message("The work was cut short, probably for lack of memory; nothing is proven.")
