"""One board's whole journey, from unparsed to printable. This is the part that workers do."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from onestroke.answers import words
from onestroke.answers.answer import FORMS, Answer, Presentation, Record, present, row_of
from onestroke.answers.words import Line
from onestroke.ask.asking import ask
from onestroke.ask.question import Question
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError
from onestroke.base.files import FileIdentity, guarding_inputs
from onestroke.base.messages import Message, sentences
from onestroke.base.records import given
from onestroke.board import Board
from onestroke.cli.faults import complaint, explained
from onestroke.cli.inputs import Given
from onestroke.cli.points import on_board
from onestroke.cli.records import json_line, translated
from onestroke.cli.style import OutputStyle
from onestroke.run import Source, loaded


class Query(NamedTuple):
    """A question as the command puts it to each board."""

    question: Question[Any]
    marks: dict[str, Any]  # the start, end and loop that take the place of a board's own
    timeout: float | None = None  # for reading, asking and drawing together


class Reply(NamedTuple):
    """An answer in each form that was asked for."""

    verdict: str
    line: str  # of JSON
    text: str = ""  # for standard output
    page: str = ""  # for a text file
    notes: str = ""  # for standard error
    answer: Answer | None = None  # to draw
    rows: Sequence[Record] = ()
    opened: Sequence[FileIdentity] = ()  # the files that a worker read for it


class _Parts(NamedTuple):
    """A `Presentation`, or what stands for one when no answer came."""

    verdict: str
    record: Record
    story: Sequence[Line]
    notes: Sequence[Line]
    rows: Sequence[Record] = ()


class Task(NamedTuple):
    """A question, and the forms that its answers are wanted in."""

    query: Query
    notes: OutputStyle
    text: OutputStyle | None = None
    page: OutputStyle | None = None
    json: bool = False
    answer: bool = False
    rows: bool = False
    in_pack: bool = False
    errors_noted: bool = True
    saved: bool = False  # in a file, so that a map too large to print needs no advice

    @property
    def only_json(self) -> bool:
        return self.json and not (self.text or self.page or self.answer or self.rows)

    def reply(self, source: Source) -> Reply:
        """Whatever goes wrong spoils this board alone."""
        query, name, board, answer = self.query, source.id, None, None
        opened: set[FileIdentity] = set()
        try:
            with Clock(query.timeout) as clock:
                if isinstance(source, Given):
                    board, seconds, question = source
                    clock.deadline -= seconds
                else:
                    with guarding_inputs(opened):
                        board, question = loaded(source), None
                name = board.id
                if (marks := query.marks).get("start") or marks.get("end"):
                    marks = on_board(marks, board, getattr(query.question, "width", None) or 1)
                answer = ask(question or query.question, board, **marks)
                if self.only_json and not _has_remarks(board, shown := present(answer)):
                    line = json_line(shown.record(), self.notes.lang)  # as most of a pack go
                    return Reply(shown.verdict, line, opened=tuple(opened))
                parts = self._answered(answer)
        except Exception as error:
            parts, answer = self._failed(name, error), None
        line = json_line(parts.record, self.notes.lang) if self.json else ""
        story, status = parts.story, answer.status if answer else parts.verdict
        notes = [*(words.reading(board, status) if board else ()), *parts.notes]
        if self.in_pack and name is not None:
            story = [Message("== {id} ==", id=name), *story, ""] if story else []
            notes = [_about(name, note) for note in notes]
        return Reply(
            parts.verdict,
            line,
            self.text.tell(story, wrap=True, advise=not self.saved) if self.text else "",
            self.page.tell(story) if self.page else "",
            self.notes.tell(notes),
            answer if self.answer else None,
            [translated(row, self.notes.lang) for row in parts.rows],
            tuple(opened),
        )

    def _answered(self, answer: Answer) -> _Parts:
        """Cautions follow the verdict or, where that is not printed, the notes."""
        shown = present(answer)
        return _Parts(
            shown.verdict,
            shown.record() if self.json else {},
            shown.story() if self.text or self.page else (),
            answer.notes if self.text else [*answer.notes, *shown.cautions()],
            shown.rows() if self.rows else (),
        )

    def _failed(self, name: str | None, fault: Exception) -> _Parts:
        verdict, why = explained(fault)
        doubts = fault.doubts if isinstance(fault, BoardError) else ()
        cautions = list(map(words.doubt, doubts))
        record = {"id": name, "status": "unknown" if verdict == "unknown" else "error"}
        form, rows = FORMS[self.query.question.ANSWER], []
        if self.rows and "status" in form.columns:
            rows.append(row_of(form, record | {"message": why}, sentences(*cautions)))
        if verdict == "unknown":
            homeless = name is None and not self.text  # about no board, so no file will hold it
            notes = [why] if homeless else []
            return _Parts(verdict, record | {"message": why}, [words.unknown(why)], notes, rows)
        notes = [why if self.in_pack else complaint(why), *cautions] if self.errors_noted else []
        more = given(
            internal=verdict == "fault" or None, doubts=[d.to_dict() for d in doubts] or None
        )
        return _Parts(verdict, record | {"error": why} | more, (), notes, rows)


def _has_remarks(board: Board, shown: Presentation) -> bool:
    answer, reading = shown.answer, board.reading
    remarks = reading.notes or reading.picture or answer.notes or answer.doubts
    return bool(remarks or any(shown.form.cautions(answer)))


def _about(name: str, note: Line) -> Line:
    return Message("{id}: {note}", id=name, note=note) if isinstance(note, str) else note
