"""What a map or a picture shows. The terminal and every file format are drawn from this."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from onestroke.model.grid import Cell
from onestroke.model.highlight import Highlight
from onestroke.model.path import Path, Reason
from onestroke.model.puzzle import Job, Puzzle

if TYPE_CHECKING:
    from onestroke.model.edit import Edit
    from onestroke.model.pencil import Pencil
    from onestroke.model.picture import Picture
    from onestroke.model.replay import Replay

Style = Literal["stroke", "maze", "tour"]


class Lesson(NamedTuple):
    """What a worksheet asks, and what its key and its slides say."""

    question: str
    name: str = ""  # of a textbook search, for a slide
    blanks: Sequence[str] = ()  # what a pupil fills in, under each maze
    queue: Literal["plain", "costs", "estimates"] | None = None  # with none, it has a stack
    answer: str = ""  # where the figure's caption is not all of it
    moves: str = ""  # the route spelt out, for the key
    visited: Callable[[], Sequence[Cell]] = tuple  # to be numbered from 1

    @property
    def weighs(self) -> bool:
        return self.queue in ("costs", "estimates")


class Figure(NamedTuple):
    """A puzzle, and whatever an answer draws on it. With no `caption`, it is a bare board."""

    puzzle: Puzzle
    style: Style
    title: str = ""
    caption: str | None = None
    cautions: Sequence[str] = ()  # what no picture of it may leave out
    picture: "Picture | None" = None  # to draw over
    path: Path | None = None
    highlights: Callable[[], Iterable[Highlight]] = tuple  # found only if the figure is drawn
    reason: Reason | None = None
    nearest: Cell | None = None
    waypoints: Sequence[Cell] = ()
    edits: "Sequence[Edit]" = ()
    pencil: "Pencil | None" = None
    replay: "Replay | None" = None
    optional: bool = False  # it is left out where only one figure fits
    heading: str = ""  # tells it from the other figures of its answer
    lesson: Callable[[], Lesson] | None = None

    @property
    def job(self) -> Job:
        return "maze" if self.style == "maze" else "stroke"

    @property
    def is_pencilled(self) -> bool:
        return any(self.pencil or ())

    @property
    def is_bare(self) -> bool:
        return self.caption is None
