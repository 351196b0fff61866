"""The one loop that every command runs: boards in, replies out, in order."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from itertools import chain, islice
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from onestroke.answers import words
from onestroke.answers.answer import FORMS, Answer
from onestroke.ask.question import needs
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError
from onestroke.base.files import guard, note_input, refuse_input
from onestroke.base.messages import Message
from onestroke.cli import inputs, outputs
from onestroke.cli.console import Console, is_utf8
from onestroke.cli.faults import EXIT_STATUSES, PipeClosed
from onestroke.cli.records import escaped
from onestroke.cli.replies import Query, Reply, Task
from onestroke.cli.style import OutputStyle
from onestroke.cli.workers import Map
from onestroke.render.terminal import Screen
from onestroke.run import Source, ordered_map

_FAILED = ("error", "fault")


class Work(NamedTuple):
    """What a command wants done."""

    query: Query
    sources: Iterable[Source]
    total: Callable[[], int | None]  # counts the sources, for the progress bar
    asked: str  # all that decides the answers, but for the inputs' content
    traced: bool = False
    made: bool = False  # the boards are new: none may be lost, and their file holds nothing else


class Run:
    """Where replies go. `gives` is the kind of answer."""

    def __init__(
        self,
        console: Console,
        inputs: Iterable[str],
        gives: type[Answer],
        *,
        as_json: bool,
        output: Path | None,
        resume: bool,
    ) -> None:
        self.console, self.inputs, self.boards = console, tuple(inputs), FORMS[gives].is_board
        self.as_json, self.output, self.resume = as_json, output, resume
        for name in self.inputs:  # the last may be read only after the output has been opened
            with suppress(OSError, ValueError):  # standard input may be no file at all
                note_input(sys.stdin.fileno() if name == "-" else name)
        self.format = outputs.format_of(output, FORMS[gives]) if output else None
        self.kind = output and output.suffix[1:].lower()
        self._from_files = bool(self.inputs) and all(map(os.path.isfile, self.inputs))
        self.tally: Counter[str] = Counter()
        self._readable = is_utf8(sys.stdout) and not console.ascii
        if console.booklet and self.kind != "pdf":
            raise needs(f"--{min(console.booklet)}".replace("_", "-"), "-o FILE.pdf")
        if resume and self.format is not outputs.JOURNAL:
            raise BoardError(Message("--resume needs the file of the first run: -o FILE.jsonl"))

    def do(self, work: Work, spread: Map = ordered_map) -> int:
        """Answer each board, and give the exit status."""
        clock = Clock(work.query.timeout)
        sources = iter(work.sources)
        first = list(islice(inputs.found_in_time(sources, work.query.timeout), 2))
        if self.output:  # a file may have named another, such as a scenario its map
            refuse_input(self.output)
        if len(first) == 1 and not self.resume:
            with clock if self._from_files else Clock(work.query.timeout):  # a pipe's wait is free
                self._one(work, first[0])
        else:
            progress = self.console.progress
            progress.expect(work.total)
            self._pack(work, chain(first, sources), spread)
            self.console.note(words.tally(self.tally, monotonic() - progress.began))
        found = " ".join(+self.tally).split()  # a verdict may be several words
        return next((code for status, code in EXIT_STATUSES.items() if status in found), 0)

    def _one(self, work: Work, source: Source) -> None:
        """A board that cannot be read leaves any file as it was."""
        reply = self._task(work, in_pack=False).reply(source)
        self._show(work, reply)
        if reply.verdict in _FAILED:
            return
        with self._saving(), self._file(work, in_pack=False) as add:
            if self.boards and not reply.answer:
                raise outputs.NothingAnswered
            if self.output and self.format is outputs.JOURNAL:
                from onestroke.run.journal import Journal

                Journal(self.output).forget()
            add(reply)

    def _pack(self, work: Work, sources: Iterator[Source], spread: Map) -> None:
        """A pack of which no board can be read leaves any file as it was."""
        task = self._task(work, in_pack=True)
        file = self._file(work, in_pack=True)
        if self.output and self.format is outputs.JOURNAL:
            from onestroke.cli.resuming import journal_file

            file = journal_file(self, self.output, work.asked, task, sources, spread)
        has_old_results = self.output and not self.resume and outputs.holds_something(self.output)
        at_hand = self._from_files and not work.made  # nobody waits for an answer to send more
        self.console.holding = at_hand and not (work.traced or sys.stdout.isatty())
        read = inputs.read_ahead if at_hand and spread is ordered_map else inputs.found_in_time
        sources = read(sources, work.query.timeout)
        with self._saving(), file as add, closing(spread(task.reply, sources)) as replies:
            for reply in replies:
                if not work.made or reply.verdict == "board":
                    add(reply)
                self._show(work, reply)
                self.console.progress.advance()
            if has_old_results and all(status in _FAILED for status in +self.tally):
                raise outputs.NothingAnswered

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """Say so if the file is not written, unless the cause is about the file already."""
        unwritten = self.output and Message("{path} was not written.", path=self.output)
        try:
            yield
        except outputs.NothingAnswered:
            self.console.parting = unwritten or None
        except (BoardError, PipeClosed):
            raise
        except BaseException:
            self.console.parting = self.console.parting or unwritten or None
            raise
        else:
            if self.kind in ("png", "gif", "pdf") and self.console.lang == "zh":
                from onestroke.render.fonts import writes_chinese

                if not writes_chinese():
                    self.console.note(
                        Message("No Chinese font is installed, so the captions are in English.")
                    )

    def _task(self, work: Work, *, in_pack: bool) -> Task:
        """A pack that goes to a file is not printed as well, unless as JSON."""
        console = self.console
        printed = not self.as_json and not (in_pack and self.output)
        takes = self.format and self.format.takes
        piped_new = work.made and not (self.output or sys.stdout.isatty())
        style = console.style(sys.stdout, any_size=piped_new)
        return Task(
            work.query,
            notes=console.style(sys.stderr),
            text=style if printed else None,
            page=OutputStyle(console.lang, Screen(ascii=console.ascii))
            if takes == "page"
            else None,
            json=self.as_json or takes == "json",
            answer=work.traced or not in_pack or takes == "answer",
            rows=takes == "rows",
            in_pack=in_pack,
            saved=bool(self.output),
            errors_noted=not (in_pack and self.as_json),
        )

    def _show(self, work: Work, reply: Reply) -> None:
        if self.output and reply.opened:
            guard(reply.opened)
            refuse_input(self.output)
        if work.traced and reply.answer and not self._as_slides(work):
            from onestroke.cli.traces import play

            play(self.console, self.as_json, reply.answer)
        if reply.notes:
            self.console.print(reply.notes, aside=True)
        if reply.text:
            self.console.print(reply.text)
        self.record(reply.verdict, reply.line)

    def _as_slides(self, work: Work) -> bool:
        return work.traced and self.kind == "pdf" and work.query.question.job == "maze"

    def record(self, status: str, line: str) -> None:
        """Count a board, and print its JSON if that is wanted."""
        self.tally[status] += 1
        if self.as_json:
            self.console.print(line if self._readable else escaped(line))

    def _file(self, work: Work, *, in_pack: bool) -> AbstractContextManager[outputs.Add]:
        if not (self.output and self.format):
            return nullcontext(lambda reply: None)
        if in_pack and not self.format.holds_pack:
            raise BoardError(
                Message(
                    "{path} can hold only one board. Write a pack as .jsonl, .json or .pdf.",
                    path=self.output,
                )
            )
        style = {"lang": self.console.lang, "trace": self._as_slides(work), **self.console.booklet}
        return self.format.open(outputs.Target(self.output, in_pack, work.query.timeout, style))
