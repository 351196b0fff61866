"""The progress bar, and the word on why a run is slow."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from time import monotonic
from typing import TYPE_CHECKING

from onestroke.base import clock
from onestroke.base.messages import Message

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

QUIET_SECONDS = 0.5
REDRAW_SECONDS = 0.1
SLOW_SECONDS = 2


class Progress:
    """A line on standard error that appears once a run has taken a while, and leaves no trace."""

    def __init__(
        self, note: Callable[[str], None], say: Callable[[str], str], *, shown: bool
    ) -> None:
        self._note, self._say, self._shown = note, say, shown
        self._bar: Bar | None = None
        self._explained = clock.COMPILED
        self._count: Callable[[], int | None] | None = None
        self._total: int | None = None
        self._in_pack, self.done = False, 0
        self.begin()

    def begin(self) -> None:
        self.began = monotonic()
        self._due = self.began + QUIET_SECONDS

    def expect(self, count: Callable[[], int | None]) -> None:
        """A pack follows. To `count` its boards may take long, so that is done aside, if at all."""
        self._in_pack, self._count = True, count

    def tick(self, stage: str = "", share: float | None = None) -> None:
        """A `clock.Watcher`."""
        now = monotonic()
        if now < self._due:
            return
        if not self._explained and now - self.began > SLOW_SECONDS:
            self._explained = True
            self._note(
                Message(
                    "This is slow because the kernels are not compiled. "
                    "Install a C compiler, then install onestroke again."
                )
            )
        if self._shown:
            self._draw(stage, share)
        self._due = monotonic() + REDRAW_SECONDS

    def advance(self) -> None:
        """Count one more board of a pack."""
        self.done += 1
        self.tick()

    def hide(self) -> None:
        if self._bar and self._bar.live.is_started:
            self._bar.stop()

    def _draw(self, stage: str, share: float | None) -> None:
        if self._bar is None:
            self._bar = _new_bar()
        if self._in_pack:
            self._start_counting()
            stage = Message("{done:board/boards}", done=self.done)
            share = self.done / self._total if self._total else None
        task = self._bar.tasks[0]
        task.total, task.start_time = None if share is None else 1, self.began
        self._bar.update(task.id, description=self._say(stage), completed=share or 0)
        self._bar.start()
        self._bar.refresh()

    def _start_counting(self) -> None:
        from threading import Thread

        count, self._count = self._count, None
        if count:
            Thread(target=lambda: setattr(self, "_total", count()), daemon=True).start()


def _new_bar() -> Bar:
    from rich import progress
    from rich.console import Console

    columns: Iterable[progress.ProgressColumn] = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=20),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    bar = progress.Progress(
        *columns,
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        get_time=monotonic,
    )
    bar.add_task("")
    return bar
