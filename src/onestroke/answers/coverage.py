"""Trips on which a machine sweeps a floor."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from onestroke.answers import words
from onestroke.answers.answer import FORMS, Answer, Form, Record
from onestroke.base.messages import Message, sentences
from onestroke.base.records import as_lists, given
from onestroke.model.trip import Trip

if TYPE_CHECKING:
    from onestroke.render.coverage import Ground
    from onestroke.render.scene import Scene

_MUCH = 0.1  # of the floor out of reach is more than its corners, and is said in every output


@dataclass(frozen=True, repr=False)
class Coverage(Answer):
    """Trips from a dock and back. With none, the status is `unknown` and the figures are 0."""

    trips: tuple[Trip, ...] = ()
    area: float = 0  # that the tool can reach from the dock, in square metres
    covered: float = 0  # the share of `area` that is swept
    out_of_reach: float = 0  # the rest of the floor, in square metres
    dock_moved: float | None = None  # metres from the dock that was given
    stopped_early: bool = False  # by the timeout
    message: str | None = None  # why the status is `unknown`
    ground: Ground | None = field(default=None, compare=False)  # for a picture
    spacing: float | None = None  # of the poses in a table
    chosen: int | None = None  # the one trip that a table holds

    @property
    def minutes(self) -> float:
        """Of the busiest robot, without the time that it spends charging."""
        busy: dict[int, float] = defaultdict(float)
        for trip in self.trips:
            busy[trip.robot] += trip.minutes
        return max(busy.values(), default=0)

    @property
    def length(self) -> float:
        """Of all the trips, in metres."""
        return sum(trip.length for trip in self.trips)

    def __repr__(self) -> str:
        return f"<Coverage: {_headline(self)}>"


def _record(found: Coverage) -> Record:
    if not found.trips:
        return {"message": found.message}
    trips = [
        {
            "robot": trip.robot,
            "minutes": round(trip.minutes, 2),
            "length": round(trip.length, 2),
            "points": as_lists(trip.points),
        }
        for trip in found.trips
    ]
    return given(
        area=round(found.area, 2),
        covered=round(found.covered, 4),
        out_of_reach=round(found.out_of_reach, 2),
        minutes=round(found.minutes, 2),
        dock_moved=found.dock_moved,
        stopped_early=found.stopped_early or None,
        trips=trips,
    )


def _headline(found: Coverage) -> str:
    if not found.trips:
        return words.unknown(found.message)
    return Message(
        "Sweeps {covered:.1%} of {area:,.1f} m² in {minutes:,.1f} minutes,"
        " driving {length:,.0f} m.",
        covered=found.covered,
        area=found.area,
        minutes=found.minutes,
        length=found.length,
    )


def _out_of_reach(found: Coverage) -> str:
    """Spelt out, since a CSV file that is not ASCII begins with a mark that programs trip on."""
    return Message("Out of reach: {area:,.1f} square metres.", area=found.out_of_reach)


def _leaves_much(found: Coverage) -> bool:
    return found.out_of_reach > _MUCH * (found.area + found.out_of_reach)


def _story(found: Coverage) -> Iterator[str]:
    yield _headline(found)
    for number, trip in enumerate(found.trips if len(found.trips) > 1 else ()):
        yield Message(
            "Trip {number}, robot {robot}: {minutes:,.1f} minutes, {length:,.0f} m.",
            number=number,
            robot=trip.robot,
            minutes=trip.minutes,
            length=trip.length,
        )
    if found.trips:
        yield Message("The dock is at {point}.", point=found.trips[0].points[0])
        yield from [] if _leaves_much(found) else [_out_of_reach(found)]


def _cautions(found: Coverage) -> Iterator[str]:
    if _leaves_much(found):
        yield _out_of_reach(found)
    if found.dock_moved and found.dock_moved > 0.001:  # more than rounding
        yield Message(
            "The dock was moved {far:g} m, to where the machine fits.", far=found.dock_moved
        )
    if any(trip.robot for trip in found.trips):
        yield Message("The robots' timing is not coordinated: they must avoid each other.")
    if found.stopped_early:
        yield Message("The time ran out, so this is the best path so far.")


def _poses(found: Coverage) -> Iterator[Record]:
    for number, trip in enumerate(found.trips):
        for pose in trip.poses(found.spacing) if found.chosen in (None, number) else ():
            yield pose._asdict() | {"trip": number, "robot": trip.robot, "id": found.board.id}


def _plot(answers: Sequence[Coverage], lang: str) -> Scene:
    from onestroke.render.coverage import picture, stacked

    scenes = []
    for found in answers:
        read = found.board.reading.picture
        image, name = read.image if read else None, found.board.id or ""
        small = [] if _leaves_much(found) or not found.trips else [_out_of_reach(found)]
        doubts = (Message("In doubt: {why}", why=doubt.message) for doubt in found.doubts)
        said = sentences(_headline(found), *small, *_cautions(found), *doubts)
        scenes.append(picture(image, found.ground, found.trips, name, said, lang))
    return stacked(scenes)


FORMS[Coverage] = Form[Coverage](
    _record,
    _story,
    cautions=_cautions,
    columns=("x", "y", "yaw", "trip", "robot", "id"),
    rows=_poses,
    plot=_plot,
)
