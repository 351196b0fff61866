"""Opening files: an input is remembered, and an output is written whole or not at all."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from stat import S_ISREG
from typing import BinaryIO

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message

FileIdentity = tuple[int, int, int]
"""A device and an inode, which no link or spelling of a path changes, and the time of the last
change, since a new file may be given the inode of one that is gone."""

_inputs: ContextVar[set[FileIdentity] | None] = ContextVar("inputs", default=None)


@contextmanager
def guarding_inputs(opened: set[FileIdentity]) -> Iterator[None]:
    """Inside this block, each file that is read joins `opened`, and none is written over."""
    token = _inputs.set(opened)
    try:
        yield
    finally:
        _inputs.reset(token)


def open_input(path: str | os.PathLike[str]) -> BinaryIO:
    """Every file that is read is opened here."""
    file = Path(path).open("rb")  # noqa: SIM115
    note_input(file.fileno())
    return file


def note_input(file: str | os.PathLike[str] | int) -> None:
    """Guard a file that is open already, or that is yet to be read."""
    guard(filter(None, [_identity(file)]))


def guard(files: Iterable[FileIdentity]) -> None:
    if (opened := _inputs.get()) is not None:
        opened.update(files)


def _identity(file: str | os.PathLike[str] | int) -> FileIdentity | None:
    """None for what is no ordinary file."""
    with suppress(OSError, ValueError):
        status = os.stat(file)  # noqa: PTH116 (it takes a descriptor too)
        if S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino, status.st_mtime_ns
    return None


def refuse_input(path: str | os.PathLike[str]) -> None:
    if _identity(path) in (_inputs.get() or ()):
        raise BoardError(Message("{path} is an input, and is never written over.", path=path))


@contextmanager
def written_whole(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a draft, which takes the place of `path` only if the block ends without a fault.

    The draft has no name until then, so even a process that is killed leaves nothing behind.
    """
    from shutil import copyfileobj
    from tempfile import TemporaryFile

    refuse_input(path)
    target = Path(path).resolve()
    if target.exists() and not target.is_file():  # a pipe or a device is written to, not replaced
        with target.open("wb") as stream:
            yield stream
        return
    with TemporaryFile(dir=target.parent) as draft:
        yield draft
        draft.seek(0)
        named = target.with_name(f".{os.urandom(6).hex()}.part")
        try:
            with successor(named, target) as file:
                copyfileobj(draft, file)
            replace(target, named)
        finally:
            named.unlink(missing_ok=True)


def successor(path: Path, target: Path) -> BinaryIO:
    """Open a new, empty file that is to replace `target`, with its owner and permissions."""
    if not target.exists():
        return path.open("xb")
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(target))
    old = target.stat()
    file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
    if hasattr(os, "chown"):
        for user, group in (-1, old.st_gid), (old.st_uid, -1):
            with suppress(OSError):  # only root may give a file away
                os.chown(path, user, group)
    with suppress(OSError):  # some disks have no permissions
        path.chmod(old.st_mode)
    return file


def replace(target: Path, new: Path) -> None:
    """Put `new` in the place of `target`, so that even a power cut leaves one of them whole."""
    refuse_input(target)
    if target.exists():
        with new.open("ab") as file:
            os.fsync(file.fileno())
    new.replace(target)
