"""What a reader is told, and what it gives: a puzzle, how it was read, and what else it may be."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from onestroke.model.frame import FRAME_KEY, Frame
from onestroke.model.grid import Cell
from onestroke.model.puzzle import Job, Puzzle

if TYPE_CHECKING:
    from onestroke.model.picture import Picture

Pixel = tuple[int, int]  # x, y
EACH_PIXEL = "pixel"  # as a `cell`: the input is a map, and its pixels are not cut into cells


class ReadOptions(NamedTuple):
    """What the user has said of an input. Each field is an option of the command."""

    format: str | None = None
    blocked: str | None = None
    job: Job | None = None
    encoding: str | None = None
    start_pixel: Pixel | None = None
    end_pixel: Pixel | None = None
    cell: str | float | None = None  # the side of a floor plan's cells
    start: Cell | None = None  # these two only help to choose a reading: `ask` applies them
    ends: tuple[Cell, ...] = ()
    ignore_yaw: bool = False  # of a ROS map
    keep_margin: bool = False  # the paper round a floor plan is floor too

    @property
    def marks(self) -> tuple[Cell, ...]:
        return (self.start, *self.ends) if self.start else self.ends

    def given(self) -> dict[str, Any]:
        """The fields that are set."""
        unset = self._field_defaults
        return {name: value for name, value in self._asdict().items() if value != unset[name]}

    def merged(self, more: "ReadOptions") -> "ReadOptions":
        return self._replace(**more.given())

    def words(self) -> tuple[str, ...]:
        """As one would type them."""
        given = self.given()
        pairs = [*given.items(), *(("end", end) for end in given.get("ends", ()))]
        return tuple(
            str(word)
            for name, value in pairs
            if name != "ends"
            for word in (
                "--" + name.replace("_", "-"),
                *(value if isinstance(value, tuple) else [] if value is True else [value]),
            )
        )


@dataclass(frozen=True)
class Doubt:
    """What else an input might be. Its `options`, added to the command, read it that way.

    With no options, only an edit of the input can.

    >>> Doubt("0 may be the wall.", ReadOptions(blocked="0")).to_dict()
    {'message': '0 may be the wall.', 'options': ['--blocked', '0']}
    """

    message: str
    choice: ReadOptions = field(default=ReadOptions(), repr=False)
    rival: "Reading | None" = field(default=None, repr=False, compare=False)

    @property
    def options(self) -> tuple[str, ...]:
        return self.choice.words()

    def to_dict(self) -> dict[str, Any]:
        return {"message": self.message, "options": list(self.options)}


class Reading(NamedTuple):
    """A puzzle as it was read, and what the input showed besides."""

    puzzle: Puzzle
    id: str | None = None
    format: str | None = None
    notes: tuple[str, ...] = ()  # what had to be assumed
    doubts: tuple[Doubt, ...] = ()
    job: Job | None = None  # what the input shows that it is for, if it does
    picture: "Picture | None" = None
    drawn: str | None = None  # the moves of a half-played screenshot; "" if they show no order
    length: float | None = None  # the route length that a scenario file states
    extras: dict[str, Any] | None = None  # the keys of its JSON that hold no rule of the puzzle
    gaps: tuple[Cell, ...] = ()  # the marks that are only gaps in a drawing's border
    floor_share: float | None = None  # of a plan's floor, how much its free cells hold

    @property
    def frame(self) -> Frame | None:
        """Where a map's cells lie. It travels with the `extras`, and so outlasts any saving."""
        return Frame.from_dict((self.extras or {}).get(FRAME_KEY))

    def marked(self, start: Cell | None = None, ends: tuple[Cell, ...] = ()) -> "Reading":
        return self._replace(puzzle=self.puzzle.replace(start=start, end=ends or None))
