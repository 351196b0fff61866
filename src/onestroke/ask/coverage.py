"""Sweep a floor with a round machine."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import dist, inf
from typing import TYPE_CHECKING, Any, Self

from onestroke.answers.coverage import Coverage
from onestroke.ask.asking import ask
from onestroke.ask.question import POSITIVE, Question, check_seed, option
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError
from onestroke.base.files import FileIdentity, guarding_inputs
from onestroke.base.messages import Message
from onestroke.board import Board, read
from onestroke.model.frame import Frame, measure
from onestroke.model.reading import EACH_PIXEL, Doubt
from onestroke.model.trip import Point

if TYPE_CHECKING:
    from onestroke.readers.maps import FloorMap

Length = float | str  # metres, or with its unit, as in "17cm"

_RANGES = {  # wide enough for any machine, and narrow enough for the arithmetic
    "radius": (0.001, 1000),
    "width": (0.001, 1000),
    "resolution": (0.0001, 1000),
    "spacing": (0.01, 1000),
    "speed": (0.001, 1000),
    "turn": (0, 1000),
    "battery": (0.001, 1_000_000),
}
_LENGTHS = ("radius", "width", "resolution", "spacing")
_MOST_ROBOTS = 1000
_IDLE_MASK = Doubt(
    Message("The keep-out mask blocks no floor. Check its origin, and that its zones are black.")
)


@dataclass(frozen=True)
class FindCoverage(Question[Coverage]):
    """Lengths may be given as they are typed, and are kept in metres."""

    ANSWER = Coverage
    GIVES_BEST_SO_FAR = TAKES_ANY_BOARD = READS_PIXELS = True
    HELP = Message("Plan a path along which a vacuum or a mower sweeps a whole floor.")
    EXAMPLES = (
        "coverage examples/flat.yaml --radius 0.17m --width 0.3m -o path.png",
        "coverage examples/flat.yaml --radius 17cm --width 30cm --dock 0 0 -o waypoints.yaml",
        "coverage examples/flat.png --resolution 25mm --radius 0.17m --width 0.3m --robots 2",
    )

    radius: float = option(
        0,
        Message("The machine's radius, such as 0.17m or 17cm. Required."),
        str,
        "LENGTH",
        required=True,
    )
    width: float = option(
        0,
        Message("The width of the strip that it sweeps, such as 0.3m. Required."),
        str,
        "LENGTH",
        required=True,
    )
    resolution: float | None = option(
        None, Message("The length of a pixel, for a plain picture."), str, "LENGTH"
    )
    dock: Point | None = option(
        None, Message("Where each trip starts and ends, in metres."), str, "X Y", nargs=2
    )
    keep_out: FloorMap | None = option(
        None,
        Message("Stay out of the zones that are black in this Nav2 keep-out mask."),
        str,
        "MASK.yaml",
    )
    speed: float = option(
        0.3, Message("The machine's speed in metres a second; 0.3 by default."), str, "V"
    )
    turn: float = option(2, Message("Seconds for a quarter turn; 2 by default."), str, "S")
    robots: int = option(1, Message("Share the work among N robots."), POSITIVE, "N")
    battery: float | None = option(
        None, Message("The longest that one trip from the dock and back may take."), str, "MINUTES"
    )
    spacing: float | None = option(
        None, Message("In -o .csv or .yaml, add poses between the corners."), str, "LENGTH"
    )
    trip: int | None = option(
        None, Message("In -o .csv or .yaml, give only this trip, from 0."), int, "N"
    )
    seed: int | None = None

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> tuple[Self, dict[str, Any]]:
        mask = _mask(values.get("keep_out"), values.get("ignore_yaw", False))
        return super().of({**values, "keep_out": mask})

    def __post_init__(self) -> None:
        check_seed(self.seed)
        for name in _RANGES:
            if (value := getattr(self, name)) is not None or getattr(type(self), name) is not None:
                object.__setattr__(self, name, _amount(name, value))
        if self.dock is not None:
            object.__setattr__(self, "dock", _point(self.dock))
        if self.robots not in range(1, _MOST_ROBOTS + 1):
            raise _takes(
                "robots", Message("a number from {least} to {most}", least=1, most=_MOST_ROBOTS)
            )
        object.__setattr__(self, "robots", int(self.robots))

    def answer(self, board: Board, clock: Clock) -> Coverage:
        from onestroke.render.coverage import Ground
        from onestroke.sweeping.machine import Machine
        from onestroke.sweeping.planner import plan

        frame = self.frame_of(board)
        whole = floor = board.to_array()
        doubts: tuple[Doubt, ...] = ()
        if self.keep_out:
            floor, doubts = self.keep_out.cleared_from(whole, frame), self.keep_out.doubts
            doubts += (_IDLE_MASK,) if floor.sum() == whole.sum() else ()
        machine = Machine(self.radius, self.width, self.speed, self.turn)
        try:
            found = plan(
                floor,
                frame,
                machine,
                clock,
                dock=self.dock,
                robots=self.robots,
                battery=self.battery,
                seed=self.seed or 0,
            )
        except BoardError as error:
            raise BoardError(error.message, doubts=doubts) from None
        if self.trip is not None and self.trip not in range(len(found.trips)):
            last = len(found.trips) - 1
            raise _takes("trip", Message("a number from {least} to {most}", least=0, most=last))
        return Coverage(
            board,
            "solved",
            found.trips,
            found.area,
            found.covered,
            out_of_reach=max(int(floor.sum()) * frame.resolution**2 - found.area, 0),
            dock_moved=self.dock and round(dist(self.dock, found.trips[0].points[0]), 3),
            stopped_early=not found.finished,
            ground=Ground(frame, self.width, floor, whole & ~floor, found.reached, found.missed),
            spacing=self.spacing,
            chosen=self.trip,
            doubts=doubts,
        )

    def unknown(self, board: Board, why: str) -> Coverage:
        return Coverage(board, "unknown", message=why)

    def frame_of(self, board: Board) -> Frame:
        """Where the board's pixels lie, in metres."""
        if board.grid.has_walls:
            raise BoardError(Message("A machine needs a map whose walls are pixels, not lines."))
        frame = board.frame if board.frame and board.frame.unit == "m" else None
        if self.resolution:
            origin = (*frame.to_world(0.0, board.rows), frame.yaw) if frame else (0, 0, 0)
            return Frame.from_origin(origin, self.resolution, board.rows)
        if frame is None:
            raise BoardError(
                Message("A picture needs the length of its pixels.").with_tip(
                    Message("Give one, such as --resolution 5cm.")
                )
            )
        return frame


def _amount(name: str, given: object) -> float:
    (least, most), is_length = _RANGES[name], name in _LENGTHS
    number, unit = measure(given) or (-inf, None)
    if least <= number <= most and unit in (None, "m" if is_length else None):
        return number
    if is_length:
        raise _takes(
            name,
            Message("a length from {least:g} to {most:g} m, such as 0.3m", least=least, most=most),
        )
    raise _takes(name, Message("a number from {least} to {most}", least=least, most=most))


def _point(given: Any) -> Point:
    match [measure(each) for each in given] if hasattr(given, "__iter__") else None:
        case [(x, None | "m"), (y, None | "m")] if not isinstance(given, str):
            return x, y
    raise _takes("dock", Message("two numbers, {names}", names="X Y"))


def _takes(name: str, what: str) -> BoardError:
    return BoardError(Message("{option} takes {what}.", option=f"--{name}", what=what))


def _mask(path: str | os.PathLike[str] | None, ignore_yaw: bool) -> FloorMap | None:
    if path is None:
        return None
    from onestroke.readers.maps import read_keep_out

    try:
        return read_keep_out(path, ignore_yaw=ignore_yaw)
    except (OSError, ValueError) as error:
        why = error.message if isinstance(error, BoardError) else Message("It cannot be opened.")
        raise BoardError(Message("The keep-out mask {path}: {why}", path=path, why=why)) from None


def coverage(
    path: str | os.PathLike[str] | Board,
    *,
    radius: Length,
    width: Length,
    resolution: Length | None = None,
    dock: Point | None = None,
    keep_out: str | os.PathLike[str] | None = None,
    speed: float = 0.3,
    turn: float = 2,
    robots: int = 1,
    battery: float | None = None,
    ignore_yaw: bool = False,
    keep_margin: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
) -> Coverage:
    """Plan trips on which a round machine of this `radius` sweeps a floor in strips of `width`.

    `path` names a ROS map's YAML, or a picture with its `resolution`; a `Board` is taken as pixels.
    Lengths are in metres, `speed` in metres a second, `turn` in seconds for a quarter turn on the
    spot, and `battery` in minutes. No point of a trip is nearer than `radius` to what is not floor.

    The search stops on a count of work, so a map and a seed always give the same trips; after
    `timeout` seconds it gives the best so far, if there are any.

    >>> room = Board.from_array([[1] * 12] * 8)
    >>> found = coverage(room, resolution=0.1, radius=0.17, width=0.3, dock=(0.2, 0.2))
    >>> found.covered > 0.95, found.trips[0].points[-1]
    (True, (0.2, 0.2))
    """
    options = dict(locals())
    opened: set[FileIdentity] = set()
    with guarding_inputs(opened):
        question, _ = FindCoverage.of(options)
    if isinstance(path, str | os.PathLike):
        path = read(path, cell=EACH_PIXEL, ignore_yaw=ignore_yaw, keep_margin=keep_margin)
    if opened and isinstance(path, Board):  # so that no picture is saved over the mask
        path = replace(path, _files=path._files | opened)
    return ask(question, path, timeout=timeout)
