"""A JSON Lines file of results that a later run can take up.

Each line is written as it is finished. Until the last one, a small hidden file beside it holds a
fingerprint of the input and the question, so that a run never continues the work of another.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from onestroke.base.errors import BoardError
from onestroke.base.files import refuse_input, replace, successor, written_whole
from onestroke.base.messages import Message


def fingerprint(question: str, inputs: Iterable[Path]) -> str:
    """A digest of the question, and of each input that can be read twice."""
    digest = hashlib.sha256(ascii(question).encode())
    for path in inputs:
        if path.is_file():
            with suppress(OSError), path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


class Journal:
    """The results for `target`. If that holds others, they gather beside it until all are there."""

    def __init__(self, target: Path, fingerprint: str = "", *, resume: bool = True) -> None:
        self.target, self.fingerprint, self.resume = target, fingerprint.encode(), resume
        self._real = target.resolve() if target.is_symlink() else target
        self._beside = self._real.with_name(f"{self._real.name}.unfinished")
        for path in self._beside, _marker(self._beside), _marker(target):
            refuse_input(path)
        taken = self._beside.exists() if resume else target.is_file() and target.stat().st_size
        self.path = self._beside if taken else target
        self._kept_bytes = 0

    def is_vouched_for(self) -> bool:
        """Whether an unfinished run left its fingerprint. One of another run is an error."""
        if not (_marker(self.path).exists() and self.path.exists()):
            return False
        if _marker(self.path).read_bytes() != self.fingerprint:
            raise self.mismatch()
        return True

    def kept(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each finished line, and its record. A torn last line is left out, to be overwritten."""
        self._kept_bytes = 0
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            for line in file:
                if not line.endswith(b"\n"):
                    if self._kept_bytes or _marker(self.path).exists():
                        return
                    raise self.mismatch()  # nothing shows that a run wrote it
                try:
                    record = json.loads(text := line.decode().rstrip())
                except (ValueError, RecursionError):
                    record = None
                if not isinstance(record, dict):
                    raise self.mismatch()
                self._kept_bytes += len(line)
                yield text, record

    def correct(self, lines: Mapping[int, str]) -> None:
        """Put these lines, by their numbers from 0, in the place of those that are kept."""
        with written_whole(self.path) as file:
            for number, (old, _) in enumerate(self.kept()):
                file.write(f"{lines.get(number, old)}\n".encode())

    @contextmanager
    def appending(self) -> Iterator[Callable[[bytes], None]]:
        """Yield a function that adds a line after those that `kept` gave."""
        if not self.resume:
            _remove(self._beside)
            if self.path == self._beside:
                successor(self._beside, self._real).close()
        with self.path.open("ab", buffering=0) as file:
            file.truncate(self._kept_bytes)
            with written_whole(_marker(self.path)) as marker:
                marker.write(self.fingerprint)

            def append(line: bytes) -> None:
                try:
                    written = 0
                    while written < len(line):
                        written += file.write(line[written:])
                except OSError:  # a full disk may have taken half of the line
                    file.truncate(self._kept_bytes)
                    raise
                self._kept_bytes += len(line)

            yield append
        _marker(self.target).unlink(missing_ok=True)
        if self.path == self._beside:
            replace(self._real, self._beside)
        self.drop_unfinished()

    def drop_unfinished(self) -> None:
        """Give up what has gathered beside the target."""
        _remove(self._beside)

    def forget(self) -> None:
        """The target is about to be written in another way, so no run can go on with it."""
        _marker(self.target).unlink(missing_ok=True)
        self.drop_unfinished()

    def mismatch(self) -> BoardError:
        return BoardError(
            Message(
                "{path} holds the results of another input or question, so it cannot be resumed. "
                "Repeat the first command exactly, or leave out --resume to start again.",
                path=self.path,
            )
        )


def _marker(path: Path) -> Path:
    return path.with_name(f".{path.name}.resume")


def _remove(path: Path) -> None:
    for file in _marker(path), path:
        with suppress(OSError):  # it is not there, or its name is too long to be
            file.unlink()
