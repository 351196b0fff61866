"""What every answer has, and the one step that presents it.

The terminal, JSON, CSV, pictures and the page are all made from a `Presentation`. It adds the
doubts and the cautions to each of them, so that none can leave those out.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from onestroke.answers import words
from onestroke.answers.words import Line
from onestroke.base.messages import Message, sentences
from onestroke.board import Board
from onestroke.model.reading import Doubt
from onestroke.render.figure import Figure

if TYPE_CHECKING:
    from onestroke.render.scene import Scene

Record = dict[str, Any]

_QUALIFYING = {"internal", "same_as", "edits", "stated", "unreached", "doubts"}  # a verdict


@dataclass(frozen=True, repr=False, eq=False)
class Answer:
    """An answer about `board`."""

    board: Board
    status: str
    notes: tuple[str, ...] = field(default=(), kw_only=True)  # what had to be assumed
    doubts: tuple[Doubt, ...] = field(default=(), kw_only=True)  # readings that would change it

    def to_dict(self) -> Record:
        """The JSON object that `--json` prints."""
        return present(self).record()

    def _repr_svg_(self) -> str | None:
        from onestroke.render.sheets import notebook_svg

        return next(map(notebook_svg, present(self).figures()[-1:]), None)


A = TypeVar("A", bound=Answer)


class Form(NamedTuple, Generic[A]):
    """How one kind of answer is presented. Each part is made only for an output that needs it."""

    record: Callable[[A], Record]
    story: Callable[[A], Iterable[Line]]  # figures and sentences, for a person
    figures: Callable[[A], Iterable[Figure]] | None = None  # for a picture, if not the story's
    cautions: Callable[[A], Iterable[str]] = lambda _: ()  # such as what it leaves out
    columns: Sequence[str] = ()  # of a CSV file, if it makes one
    rows: Callable[[A], Iterable[Record]] = lambda _: ()
    plot: "Callable[[Sequence[A], str], Scene] | None" = None  # one picture of a whole pack
    is_board: bool = False  # it is put out as the board itself, in any format for boards


FORMS: dict[type, Form[Any]] = {}


class Presentation(NamedTuple):
    answer: Answer
    form: Form[Any]

    @property
    def verdict(self) -> str:
        return verdict_of(vars(self.answer))

    def record(self) -> Record:
        answer, record = self.answer, self.form.record(self.answer)
        if "grid" not in record:  # a board's own JSON has no status
            record = {"id": answer.board.id, "status": answer.status, **record}
        if answer.doubts:
            record["doubts"] = [doubt.to_dict() for doubt in answer.doubts]
        return record

    def story(self) -> list[Line]:
        return [*self.form.story(self.answer), *self.cautions()]

    def cautions(self) -> list[str]:
        return [*self.form.cautions(self.answer), *map(words.doubt, self.answer.doubts)]

    def figures(self) -> list[Figure]:
        answer, form = self
        drawn = (each for each in (form.figures or form.story)(answer) if isinstance(each, Figure))
        doubts = (Message("In doubt: {why}", why=doubt.message) for doubt in answer.doubts)
        cautions = [*form.cautions(answer), *doubts]
        if not cautions or form.is_board:  # a converted board stays fit to read back
            return list(drawn)
        return [each._replace(caption=each.caption or "", cautions=cautions) for each in drawn]

    def rows(self) -> list[Record]:
        cautions = sentences(*self.cautions())
        return [row_of(self.form, row, cautions) for row in self.form.rows(self.answer)]


def present(answer: Answer) -> Presentation:
    return Presentation(answer, FORMS[type(answer)])


def row_of(form: Form[Any], values: Record, cautions: str) -> Record:
    """Every row has every column."""
    return {column: values.get(column) for column in form.columns} | {"cautions": cautions}


def verdict_of(facts: Mapping[str, Any]) -> str:
    """What a pack's tally counts an answer as, from its fields or from its stored record.

    The first word says how it came out, and any others what else is to be said of it.

    >>> verdict_of({"status": "solved", "unreached": 4})
    'solved partial'
    """
    word = str(facts.get("status", "board"))
    if _QUALIFYING.isdisjoint(facts):
        return word
    if word in ("board", "error"):
        return "fault" if word == "error" and facts.get("internal") else word
    if "same_as" in facts:
        word = ("unique" if facts.get("unique") else "ambiguous") if word == "solved" else word
        word += " copy" if facts["same_as"] else ""
        word += " stale" if facts.get("stale") is True else ""
    elif facts.get("edits"):
        word = "repaired"
    elif word == "solved" and facts.get("stated") is not None:
        word = "differs"
    elif facts.get("unreached"):
        word += " partial"
    return word + " doubted" if facts.get("doubts") else word
