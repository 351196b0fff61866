"""`-o FILE.jsonl` for a pack: results are kept as they come, and `--resume` goes on from there.

A stored line is kept only if it answers the present board: either a fingerprint shows that nothing
has changed, or it is a stroke that passes the checker, or the board is asked again.

A pipe, a `.scen` and a `.yaml` have no fingerprint. Where the board is asked again, a stored
`error` or `unknown` takes the new answer, and any other difference stops the run. Without
`--resume`, new answers gather in `FILE.jsonl.unfinished` until they can replace the old file.
"""

from __future__ import annotations

import json
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, Protocol

from onestroke.answers.answer import verdict_of
from onestroke.ask.asking import with_rules_applied
from onestroke.ask.checking import check
from onestroke.ask.solving import Solve
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.cli.console import Console
from onestroke.cli.outputs import Add, NothingAnswered, encoded, naming_faults
from onestroke.cli.replies import Task
from onestroke.cli.workers import Map
from onestroke.run import Source, loaded
from onestroke.run.journal import Journal, fingerprint

Record = dict[str, Any]

_NAMING_OTHER_FILES = (".scen", ".yaml", ".yml")  # whose maps no fingerprint covers
_GIST = ("id", "status", "count", "grid", "walls", "checkpoints")


class Resumable(Protocol):
    """What resuming needs of a run."""

    console: Console
    inputs: tuple[str, ...]
    resume: bool
    tally: Counter[str]

    def record(self, status: str, line: str) -> None: ...


@contextmanager
def journal_file(
    run: Resumable, path: Path, asked: str, task: Task, sources: Iterator[Source], spread: Map
) -> Iterator[Add]:
    """On --resume, `sources` is first moved past the boards that the file already answers."""
    files = [Path(name) for name in run.inputs if name != "-"]
    with naming_faults(path):
        digest = fingerprint(f"{asked} {run.console.lang}", files)
        journal = Journal(path, digest, resume=run.resume)
        if run.resume:
            if journal.is_vouched_for() and all(map(_is_fingerprinted, run.inputs)):
                _skip(journal, sources)
            else:
                _confirm(journal, sources, task, spread)
            _replay(journal, run)
        try:
            with journal.appending() as append:
                run.console.parting = Message(
                    "What was finished is kept in {path}. Add --resume to go on from there.",
                    path=journal.path,
                )
                yield lambda reply: append(encoded(reply.line))
        except NothingAnswered:
            journal.drop_unfinished()
            raise
    run.console.parting = None


def kept_boards(path: Path) -> Iterator[Board]:
    """The boards that `generate` need not make again. The last is left out, to be compared."""
    with naming_faults(path):
        journal = Journal(path)
        for (line, _), _ in pairwise(journal.kept()):
            try:
                yield Board.parse(line, format="json")
            except BoardError:
                raise journal.mismatch() from None


def _is_fingerprinted(name: str) -> bool:
    return name != "-" and Path(name).is_file() and not name.lower().endswith(_NAMING_OTHER_FILES)


def _paired(journal: Journal, sources: Iterator[Source]) -> Iterator[tuple[Source, Record]]:
    for _, record in journal.kept():
        if (source := next(sources, None)) is None:
            raise journal.mismatch()
        yield source, record


def _skip(journal: Journal, sources: Iterator[Source]) -> None:
    """The last id shows that the lines are in step with the boards."""
    for source, record in deque(_paired(journal, sources), maxlen=1):
        if _status(record) not in ("error", "fault") and record.get("id") not in _ids(source):
            raise journal.mismatch()


def _ids(source: Source) -> Iterator[str | None]:
    yield source.id
    with suppress(BoardError, GaveUp):
        yield loaded(source).id


def _confirm(journal: Journal, sources: Iterator[Source], task: Task, spread: Map) -> None:
    """Bring each line up to date. If any gives another answer, the file is left as it is."""
    corrections = {}
    with closing(spread(partial(_asked_again, task), _paired(journal, sources))) as answers:
        for number, (old, line) in enumerate(answers):
            Clock().tick(Message("Checking the stored results"))
            new = json.loads(line) if line else old
            if new.get("status") == "unknown" and _is_settled(old):
                raise GaveUp(
                    Message(
                        "The stored answer for {id} could not be checked, so nothing was resumed. "
                        "Allow more time or memory.",
                        id=old.get("id"),
                    )
                )
            if not _agree(new, old):
                raise journal.mismatch()
            if new != old:
                corrections[number] = line
    if corrections:
        journal.correct(corrections)


def _asked_again(task: Task, pair: tuple[Source, Record]) -> tuple[Record, str]:
    """The stored record, and the line that the board has now; none if the record still holds."""
    source, old = pair
    return old, "" if _is_its_stroke(task, source, old) else task.reply(source).line


def _is_its_stroke(task: Task, source: Source, old: Record) -> bool:
    """A stroke is far quicker to check than to find."""
    if not isinstance(task.query.question, Solve) or "doubts" in old:
        return False
    with suppress(BoardError, GaveUp, KeyError, TypeError, ValueError), Clock(task.query.timeout):
        board, _ = with_rules_applied(loaded(source), "stroke", **task.query.marks)
        start = tuple(old["start"])
        fits = board.id == old["id"] and board.start in (None, start) and not board.doubts
        return fits and not check(board, old["moves"], start=start)
    return False


def _status(record: Record) -> str:
    """In a board, as `show` writes it, `status` is a user's own key."""
    return "board" if "grid" in record else verdict_of(record)


def _is_settled(record: Record) -> bool:
    return _status(record).split()[0] not in ("error", "fault", "unknown")


def _agree(new: Record, old: Record) -> bool:
    """Another version may word an answer otherwise, or take another path of the same length."""

    def gist(record: Record) -> list[object]:
        return [len(str(record.get("moves"))), *map(record.get, _GIST)]

    if _is_settled(old):
        return gist(new) == gist(old)
    return old.get("status") != "unknown" or new.get("id") == old.get("id")


def _replay(journal: Journal, run: Resumable) -> None:
    """Kept results count towards the tally, the exit status and --json, as if they were new."""
    for line, record in journal.kept():
        run.record(_status(record), line)
    run.console.progress.done = kept = run.tally.total()
    run.console.note(Message("Resuming after {n:board/boards}.", n=kept))
