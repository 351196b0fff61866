"""Every exception as one line: bad input, an unknown answer or a bug of ours, but never a proof."""

from __future__ import annotations

import errno
import sys

from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message

EXIT_STATUSES = {"fault": 70, "error": 2, "unknown": 3} | dict.fromkeys(
    ("unsolvable", "wrong", "ambiguous", "copy", "stale"), 1
)
"""A pack has the first that any board has. 70 is `EX_SOFTWARE` of sysexits.h."""


class PipeClosed(Exception):
    """The reader has gone. Click would answer a `BrokenPipeError` with status 1, a proof."""


def explained(error: Exception) -> tuple[str, str]:
    """Which of the `EXIT_STATUSES` an exception is, and the line that says why."""
    if isinstance(error, BoardError | GaveUp):
        return "error" if isinstance(error, BoardError) else "unknown", error.message
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        return "unknown", Message("The memory ran out; nothing is proven.")
    if sys.flags.dev_mode or isinstance(error, PipeClosed):
        raise error
    return "fault", Message(
        "A fault in onestroke itself ({error}). PYTHONDEVMODE=1 shows where.",
        error=f"{type(error).__name__}: {error}",
    )


def is_closed_pipe(error: BaseException | None) -> bool:
    """Windows says EINVAL, and names no file."""
    pipe_errors = errno.EPIPE, errno.EINVAL
    return isinstance(error, OSError) and error.errno in pipe_errors and not error.filename


def unwritable(path: object, error: OSError) -> Exception:
    if error.errno == errno.ENOMEM:
        return MemoryError()
    cause = error.strerror or str(error)
    return BoardError(Message("Cannot write to {path}: {cause}.", path=path, cause=cause))


def complaint(fault: str) -> str:
    return Message("onestroke: {fault}", fault=fault)
