"""Where boards come from: files, standard input, or three questions on a terminal."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError
from onestroke.base.limits import MAX_FILE_BYTES
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.run import loaded

if TYPE_CHECKING:
    from onestroke.ask.question import Question
    from onestroke.cli.console import Console
    from onestroke.model.reading import ReadOptions
    from onestroke.run import Source

T = TypeVar("T")

_AHEAD_SECONDS = 0.004


class Given(NamedTuple):
    """A board that is already at hand."""

    board: Board
    seconds: float = 0  # of its timeout that went on reading it
    question: Question[Any] | None = None  # if it has one of its own

    @property
    def id(self) -> str | None:
        return self.board.id

    def load(self) -> Board:
        return self.board


class Failed(NamedTuple):
    """A fault that takes the place of a board, so that it is reported in its turn."""

    id: str | None
    error: Exception

    def load(self) -> Board:
        raise self.error


def sources(names: Iterable[str], reading: ReadOptions) -> Iterator[Source]:
    """Each board of each input, not yet parsed."""
    from onestroke.readers import entries

    for name in names:
        try:
            yield from entries(sys.stdin.buffer if name == "-" else name, reading)
        except Exception as error:
            yield Failed("stdin" if name == "-" else Path(name).name, error)


def found_in_time(sources: Iterator[Source], timeout: float | None) -> Iterator[Source]:
    """Finding a board may take long too: a workbook is read whole."""
    while True:
        with Clock(timeout):
            source = next(sources, None)
        if source is None:
            return
        yield source


def read_ahead(sources: Iterator[Source], timeout: float | None) -> Iterator[Source]:
    """Small boards are read many at a time, and then solved, so that each code stays in cache."""
    while True:
        with Clock(timeout):
            ready = list(_read_for_a_moment(sources))
        if not ready:
            return
        yield from ready


def _read_for_a_moment(sources: Iterator[Source]) -> Iterator[Source]:
    began = monotonic()
    for source in sources:
        try:
            board = loaded(source)
        except Exception as error:
            yield Failed(source.id, error)
        else:
            yield source if isinstance(source, Given) else Given(board, monotonic() - began)
        if monotonic() - began > _AHEAD_SECONDS:
            return


def count(names: Iterable[str], reading: ReadOptions) -> int | None:
    """How many boards there are, if each input can be read a second time."""
    if all(name != "-" and Path(name).is_file() for name in names):
        return sum(1 for _ in sources(names, reading))
    return None


def moves(given: str, names: Sequence[str]) -> str:
    """The text of --moves. A long solution does not fit a command line, so `-` reads it."""
    if given != "-":
        return given
    if not names or "-" in names:
        raise BoardError(Message("The board and the moves cannot both come from standard input."))
    return sys.stdin.buffer.read(MAX_FILE_BYTES).decode("utf-8-sig", "replace")


def ask(console: Console) -> Board:
    """The three-line form, one question a line."""
    from onestroke.readers.text import three_line

    size = _answer(console, Message("Rows and columns (such as 4 4):"), three_line.size)
    blocked = _answer(
        console,
        Message("Blocked cells, numbered row by row from 0 (Enter for none):"),
        lambda text: three_line.blocked(text, size),
    )
    start = _answer(
        console,
        Message("The start's row and column, from 0 (such as 0 1):"),
        lambda text: three_line.start(text, size, blocked),
    )
    return Board.of(three_line.board(size, blocked, start))


def _answer(console: Console, question: str, parse: Callable[[str], T]) -> T:
    while True:
        print(console.say(question), end=" ", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline()
        if not line:
            console.note("")
            raise BoardError(Message("The input ended before the board was complete."))
        try:
            return parse(line.decode(sys.stdin.encoding, "replace").strip())
        except BoardError as error:
            console.note(_without_place(error.message))


def _without_place(fault: str) -> str:
    """A line and a column, in a file that the user never saw, would be taken for a cell."""
    values = fault.values if isinstance(fault, Message) else {}
    inner = values.get("fault") if "place" in values else None
    return inner if isinstance(inner, str) else fault
