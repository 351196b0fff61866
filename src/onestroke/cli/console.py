"""The two standard streams: their language, and what they can show."""

from __future__ import annotations

import codecs
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from time import monotonic
from typing import TextIO

from onestroke.base.errors import BoardError
from onestroke.base.messages import LANGUAGES, Message
from onestroke.cli.faults import PipeClosed, complaint, is_closed_pipe, unwritable
from onestroke.cli.progress import Progress
from onestroke.cli.style import OutputStyle
from onestroke.render.terminal import GLYPHS, Screen

MAX_LINES = 250  # of a map; a terminal scrolls, so its height is no limit
MAX_PIPED_COLUMNS = 750

_MOST_HELD, _HELD_SECONDS = 64, 0.02


class Console:
    """Answers go to standard output; notes, errors and progress to standard error."""

    def __init__(self, args: Sequence[str] = ()) -> None:
        for stream in (sys.stdout, sys.stderr):
            if reconfigure := getattr(stream, "reconfigure", None):
                reconfigure(errors="backslashreplace")
        usual = _language_of_locale() if _can_write(sys.stdout, "中文") else "en"
        self.lang = _language_asked_for(args) or usual
        self.ascii = False
        self.booklet: dict[str, object] = {}  # the options of a .pdf
        self.parting: str | None = None  # what to add if the run ends early
        self.holding = False  # whether lines may wait a moment, to be written together
        self._held: list[str] = []
        self._due = 0.0
        self.progress = Progress(self.note, self.say, shown=is_terminal(sys.stderr))
        self._shares_screen = sys.stdout.isatty()

    def style(self, stream: TextIO, *, any_size: bool = False) -> OutputStyle:
        terminal = is_terminal(stream)
        columns = terminal_size(stream).columns if stream.isatty() else MAX_PIPED_COLUMNS
        screen = Screen(
            ascii=self.ascii or not _can_write(stream, "".join(GLYPHS.values())),
            colour=terminal and not os.environ.get("NO_COLOR"),
            cursor=terminal,
            size=None if any_size else (MAX_LINES, columns),
        )
        return OutputStyle(self.lang, screen)

    def say(self, text: str) -> str:
        """A line for standard error."""
        plain = self.ascii or not _can_write(sys.stderr, "×")
        return OutputStyle(self.lang, Screen(ascii=plain)).say(text)

    def print(self, text: str, *, aside: bool = False) -> None:
        """Write finished text, and a newline; `aside` sends it to standard error."""
        if aside:
            self.flush()
            self._write(text, aside=True)
            return
        self._held.append(text)
        if not self.holding or len(self._held) >= _MOST_HELD:
            self.flush()

    def flush(self) -> None:
        if self._held:
            text, self._held = "\n".join(self._held), []
            self._write(text, aside=False)

    def tick(self, stage: str = "", share: float | None = None) -> None:
        """A `clock.Watcher`: no line is held while a slow board is worked on."""
        if (now := monotonic()) >= self._due:
            self._due = now + _HELD_SECONDS
            held = self._held
            try:
                self.flush()
            except BoardError:  # it is no fault of that board, so leave it to the next flush
                self._held = held
            self.progress.tick(stage, share)

    def _write(self, text: str, *, aside: bool) -> None:
        if aside or self._shares_screen:
            self.progress.hide()
        stream = sys.stderr if aside else sys.stdout
        try:
            stream.write(text + "\n")
            stream.flush()
        except OSError as error:
            if is_closed_pipe(error):
                raise PipeClosed from None
            if not aside:
                raise unwritable(Message("standard output"), error) from None

    def note(self, text: str) -> None:
        self.print(self.say(text), aside=True)

    def complain(self, text: str) -> None:
        self.note(complaint(text))


def is_terminal(stream: TextIO) -> bool:
    """Whether `stream` is a screen that obeys codes for colour and the cursor."""
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        from rich.console import detect_legacy_windows

        return not detect_legacy_windows()
    return True


def terminal_size(stream: TextIO) -> os.terminal_size:
    with suppress(OSError, ValueError):
        if (size := os.get_terminal_size(stream.fileno())).columns:
            return size
    return os.terminal_size((80, 24))


def is_utf8(stream: TextIO) -> bool:
    return codecs.lookup(stream.encoding or "ascii").name == "utf-8"


def _can_write(stream: TextIO, text: str) -> bool:
    try:
        text.encode(stream.encoding or "ascii")
    except UnicodeError:
        return False
    return True


def _language_asked_for(args: Sequence[str]) -> str | None:
    """The last --lang, wherever it stands: help and typos are answered before options are read."""
    words = [word for arg in args for word in arg.split("=", 1)]
    asked = [value for name, value in pairwise(words) if name == "--lang" and value in LANGUAGES]
    return asked[-1] if asked else None


def _language_of_locale() -> str:
    """The variables are those of gettext, in its order. Windows sets none of them."""
    name = next(
        filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), ""
    )
    if not name and sys.platform == "win32":
        import locale

        name = locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"
