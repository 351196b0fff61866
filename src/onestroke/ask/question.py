"""What a question is, and how it declares its options."""

from collections.abc import Callable, Mapping
from dataclasses import field, fields
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from onestroke.answers.answer import Answer
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.model.puzzle import Job

if TYPE_CHECKING:
    from onestroke.answers.value import Value

A = TypeVar("A", bound=Answer, covariant=True)
T = TypeVar("T")


class Question(Generic[A]):
    """What is asked: a frozen dataclass whose fields are its options, checked as it is made.

    It holds no board, since one question goes to every board of a pack. A field that is no
    `option` takes the value of the shared option of its name, such as `seed`.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]
    ANSWER: ClassVar[type[Answer]]
    HELP: ClassVar[str] = ""
    EXAMPLES: ClassVar[tuple[str, ...]] = ()
    TAKES_ANY_BOARD: ClassVar[bool] = False  # as it comes, without the rules of its job
    GIVES_BEST_SO_FAR: ClassVar[bool] = False  # when its time runs out
    READS_PIXELS: ClassVar[bool] = False  # of a map, so it takes no cell's size and no marks

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> tuple[Self, dict[str, Any]]:
        """The question that these options ask, and those of them that are marks for `ask`."""
        own = {each.name: values[each.name] for each in fields(cls) if each.name in values}
        marks = {name: values.get(name) or None for name in ("start", "end", "loop")}
        return cls(**own), {name: mark for name, mark in marks.items() if name not in own}

    @property
    def job(self) -> Job | None:
        """Whose rules the board is read and answered by."""
        return "stroke"

    def answer(self, board: Board, clock: Clock) -> A:
        raise NotImplementedError

    def unknown(self, board: Board, why: str) -> A:
        """The answer when time or memory has run out, if this kind of answer can say so."""
        raise GaveUp(why) from None

    def in_turn(self, marks: Mapping[str, Any]) -> Callable[[Board], Self] | None:
        """If a board's question depends on the boards before it, a function that gives it."""
        return None

    def sorted_by(self) -> "Question[Value[float | None]] | None":
        """If a pack is to be answered in another order, the question whose value gives that."""
        return None


class Option(NamedTuple):
    help: str
    takes: Any  # `bool` for a flag, `POSITIVE`, a tuple of choices, or a function of the text
    metavar: str | None
    flag: str | None  # if it is not the field's name
    more: dict[str, Any]  # for Click


POSITIVE = "a whole number from 1"


def option(
    default: T,
    help: str,
    takes: Any = bool,
    metavar: str | None = None,
    *,
    flag: str | None = None,
    **more: Any,
) -> T:
    """A field of a question that is an option of its command."""
    return field(default=default, metadata={"option": Option(help, takes, metavar, flag, more)})


def needs(option: str, other: str) -> BoardError:
    return BoardError(Message("{option} needs {other}.", option=option, other=other))


def at_most_one(given: dict[str, object]) -> None:
    names = [name for name, value in given.items() if value]
    if len(names) > 1:
        raise BoardError(Message("{one} cannot go with {other}.", one=names[0], other=names[1]))


def check_seed(seed: int | None) -> None:
    if seed is not None and not hasattr(seed, "__index__"):
        raise BoardError(Message("The seed is a whole number, not {seed}.", seed=repr(seed)))
