"""The file of `-o`. Its extension chooses the format; all but JSON Lines are written whole."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from math import inf
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple

from onestroke.answers.answer import Answer, Form, Record, present
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError
from onestroke.base.files import refuse_input, written_whole
from onestroke.base.messages import Message
from onestroke.cli.faults import unwritable
from onestroke.cli.replies import Reply

Add = Callable[[Reply], None]


class NothingAnswered(Exception):
    """Raised inside a file's block, it leaves the file as it was."""


class Target(NamedTuple):
    path: Path
    in_pack: bool
    timeout: float | None  # for each board
    style: dict[str, Any]  # for `export.pictures.render`

    @property
    def kind(self) -> str:
        return self.path.suffix[1:].lower()


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    takes: Literal["page", "json", "rows", "answer"]  # which part of each `Reply`
    open: Callable[[Target], AbstractContextManager[Add]]
    suits: Callable[[Form[Any]], bool] = lambda form: True
    holds_pack: bool = True


def format_of(path: Path, form: Form[Any]) -> Format:
    """The format to write. What cannot be written is refused now, before any work is done."""
    kinds = {suffix: each for each in FORMATS if each.suits(form) for suffix in each.suffixes}
    refuse_input(path)
    if path.suffix[1:].lower() not in kinds:
        known = " ".join(f".{name}" for name in kinds)
        raise BoardError(Message("{path} must end in one of: {known}", path=path, known=known))
    if os.path.isdir(path):  # noqa: PTH112 (`Path.is_dir` raises on a name that is too long)
        raise BoardError(Message("{path} is a folder, not a file.", path=path))
    if os.path.exists(path) and not os.access(path, os.W_OK):  # noqa: PTH110
        raise BoardError(Message("{path} is read-only.", path=path))
    if not os.access(path.parent, os.W_OK | os.X_OK):
        raise BoardError(
            Message("The folder {path} does not exist, or cannot be written.", path=path.parent)
        )
    return kinds[path.suffix[1:].lower()]


def holds_something(path: Path) -> bool:
    with suppress(OSError):
        return path.stat().st_size > 0
    return False


@contextmanager
def naming_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unwritable(path, error) from None


@contextmanager
def _written(target: Target) -> Iterator[BinaryIO]:
    with naming_faults(target.path), written_whole(target.path) as file:
        yield file


@contextmanager
def _text(target: Target) -> Iterator[Add]:
    with _written(target) as file:

        def add(reply: Reply) -> None:
            file.write(encoded(reply.page) if reply.page else b"")

        yield add


@contextmanager
def _json(target: Target) -> Iterator[Add]:
    """One object, or an array of them."""
    with _written(target) as file:

        def add(reply: Reply) -> None:
            opening = b",\n" if file.tell() else b"[\n"
            file.write(opening + reply.line.encode() if target.in_pack else encoded(reply.line))

        yield add
        file.write(b"\n]\n" if target.in_pack else b"")


@contextmanager
def _csv(target: Target) -> Iterator[Add]:
    from onestroke.export.tables import Table

    table = Table()
    yield lambda reply: table.add(reply.rows)
    if not (content := table.encoded()):
        raise NothingAnswered
    with _written(target) as file:
        file.write(content)


@contextmanager
def _waypoints(target: Target) -> Iterator[Add]:
    from onestroke.export.waypoints import waypoints

    rows: list[Record] = []
    yield lambda reply: rows.extend(reply.rows)
    if not rows:
        raise NothingAnswered
    with _written(target) as file:
        file.write(encoded(waypoints(rows)))


@contextmanager
def _drawing(target: Target) -> Iterator[Add]:
    """A picture, or a board as text: made at the end, from everything that was answered."""
    path, _, timeout, style = target
    kind = target.kind
    answers: list[Answer] = []

    def add(reply: Reply) -> None:
        answers.extend(filter(None, [reply.answer]))
        if kind != "pdf" and len(answers) > 1:
            _check_fits_sheet(answers, path)

    yield add
    if not answers:
        raise NothingAnswered
    seconds = inf if timeout is None else timeout
    with Clock(seconds * len(answers)):
        content = _drawn(answers, kind, seconds=seconds, **style)
    with _written(target) as file:
        file.write(content)


def _check_fits_sheet(answers: list[Answer], path: Path) -> None:
    """So that a long pack is refused as soon as it proves too long, and not at its end."""
    from onestroke.render.sheets import MOST_ON_A_SHEET

    if len(answers) > MOST_ON_A_SHEET and not present(answers[0]).form.plot:
        fault = Message(
            "{path} can hold only {n} boards. Write more as .jsonl, .json or .pdf.",
            path=path,
            n=MOST_ON_A_SHEET,
        )
        raise BoardError(fault)


def _drawn(answers: list[Answer], kind: str, **style: Any) -> bytes:
    from onestroke.export.pictures import KINDS, render
    from onestroke.readers import write

    if kind in KINDS:
        return render(answers, kind, **style)
    board = answers[0].board
    if board.frame and board.frame.unit == "m":
        lost = Message("where the map lies, in metres")
        raise BoardError(Message("This format would lose {what}. Write .json instead.", what=lost))
    return write(board, "walls" if kind != "txt" or board.grid.has_walls else "text").encode()


def encoded(text: str) -> bytes:
    return (text + "\n").encode(errors="backslashreplace")


FORMATS = (
    Format(("txt",), "page", _text, lambda form: not form.is_board),
    Format(("txt", "walls", "maze"), "answer", _drawing, lambda form: form.is_board, False),
    Format(("json",), "json", _json),
    JOURNAL := Format(("jsonl", "ndjson"), "json", _json),  # a pack's is written line by line
    Format(("svg", "png", "pdf"), "answer", _drawing),
    Format(("gif",), "answer", _drawing, lambda form: "yaw" not in form.columns, False),
    Format(("csv",), "rows", _csv, lambda form: bool(form.columns)),
    Format(("yaml", "yml"), "rows", _waypoints, lambda form: "yaw" in form.columns, False),
)
