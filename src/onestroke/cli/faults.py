"""Every exception as one line, and as either bad input or an unknown answer: never as a proof."""

from __future__ import annotations

import sys

from onestroke.errors import BoardError, GaveUp
from onestroke.messages import Message


class PipeClosed(Exception):
    """The reader has gone. Click would answer a `BrokenPipeError` with status 1, a proof."""


def spoken(error: Exception) -> BoardError | GaveUp:
    if isinstance(error, BoardError | GaveUp):
        return error
    if isinstance(error, MemoryError):
        return GaveUp(Message("The memory ran out; nothing is proven."))
    if sys.flags.dev_mode or isinstance(error, PipeClosed):
        raise error
    return BoardError(
        Message(
            "A fault in onestroke itself ({error}). PYTHONDEVMODE=1 shows where.", error=repr(error)
        )
    )


def unwritable(path: object, error: OSError) -> BoardError:
    cause = error.strerror or str(error)
    return BoardError(Message("Cannot write to {path}: {cause}.", path=path, cause=cause))


def complaint(fault: str) -> str:
    return Message("onestroke: {fault}", fault=fault)
