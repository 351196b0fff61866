"""Which of the pointed pixels, the marks and the border's gaps are the start and the end."""

from __future__ import annotations

from collections.abc import Callable
from math import dist
from typing import NamedTuple

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.ends import MOST_GAPS, through_gaps
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.pictures.doubts import EndDoubt
from onestroke.readers.pictures.masks import Array, Point, nearest
from onestroke.readers.pictures.mazes.outline import Outline
from onestroke.readers.pictures.mazes.signs import arrows, likeness_to_s
from onestroke.readers.pictures.mazes.spots import Spots

_MORE_LIKE_S = 0.12  # by which the lower mark must beat the upper, to be the start
_NEARER_GAP = 3  # times nearer to the gap than the centre is, a mark stands for that gap


class Ends(NamedTuple):
    start: Point | None
    ends: list[Point]
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    others: tuple[Point, ...] = ()  # spots of other colours, for want of anything better
    spare_gaps: tuple[Point, ...] = ()  # where the route might end instead

    @property
    def complete(self) -> bool:
        return bool(self.start and self.ends)

    def moved(self, place: Callable[[Point], Point]) -> Ends:
        return self._replace(
            start=self.start and place(self.start),
            ends=list(map(place, self.ends)),
            others=tuple(map(place, self.others)),
            spare_gaps=tuple(map(place, self.spare_gaps)),
        )

    def doubted(self, *notes: str, kind: type[Doubt] = Doubt) -> Ends:
        return self._replace(notes=self.notes + notes, doubts=(*self.doubts, *map(kind, notes)))

    def offering(self, message: str, cell: Point, *, as_start: bool) -> Ends:
        """With the doubt of that message offering a cell, where a mark may have been missed."""
        choice = ReadOptions(start=cell) if as_start else ReadOptions(ends=(cell,))
        doubts = (Doubt(message, choice) if old.message == message else old for old in self.doubts)
        return self._replace(doubts=tuple(doubts))


def given(
    rgb: Array, outline: Outline, spots: Spots, start: Point | None, end: Point | None
) -> Ends:
    """The pixels that the user pointed at, or else the marks: green to start, and red to end.

    Arrows at the gaps come next, and outweigh a single colour, which is often their own.
    """
    starts, ends = (
        [_pointed(outline, point)]
        if point
        else list(dict.fromkeys(filter(None, map(outline.entered, marks))))
        for point, marks in ((start, spots.greens), (end, spots.reds))
    )
    starts = starts if len(starts) <= 2 else []  # more are ornaments
    others = tuple(sorted(outline.local(spot) for spot in spots.others if outline.holds(spot)))
    if not (starts and ends):
        inward, outward = arrows(rgb, outline)
        if len(inward) < 2 and (inward or outward):
            starts, ends = (
                marks if point else gaps or [m for m in marks if m not in inward + outward]
                for point, marks, gaps in ((start, starts, inward), (end, ends, outward))
            )
    if sorted([len(starts), len(ends)]) == [0, 2]:  # both are marked in one colour
        first, last = _in_order(rgb, outline, sorted(starts + ends))
        return Ends(first, [last])
    if len(others) == 2:
        others = tuple(_in_order(rgb, outline, list(others)))
    return Ends(starts[0] if starts else None, ends, others=others)


def _in_order(rgb: Array, outline: Outline, marks: list[Point]) -> list[Point]:
    """Two like marks, the upper first unless the lower is an S."""
    upper, lower = (likeness_to_s(rgb, outline, mark) for mark in marks)
    return marks[::-1] if lower > max(upper, 0) + _MORE_LIKE_S else marks


def _pointed(outline: Outline, point: Point) -> Point:
    if place := outline.entered(point):
        return place
    place = nearest(outline.inside, outline.local(point))
    if dist(place, outline.local(point)) < outline.corridor:
        return place
    raise BoardError(Message("The pixel {x} {y} is outside the maze.", x=point[1], y=point[0]))


def completed(known: Ends, gaps: list[Point], centre: Point, *, has_chamber: bool = False) -> Ends:
    """Find among the gaps and the other spots whichever of the start and the end is not `known`.

    A chamber at the centre is plainly the goal of a maze with one gap.
    """
    if known.complete:
        return known
    gaps = gaps if len(gaps) <= MOST_GAPS else []
    found = [*filter(None, [known.start]), *known.others, *known.ends]
    found = [*gaps, *found] if len(gaps) == len(found) == 1 else found
    if known.others and len(found) == 2 and (len(gaps) != 2 or known.start or known.ends):
        note = Message(
            "A spot that is neither green nor red was taken for an end of the route."
        ).with_tip(Message("To choose another place, give --start-pixel X Y and --end-pixel X Y."))
        return known._replace(start=found[0], ends=found[1:], notes=(*known.notes, note))
    marks = [known.start] if known.start else known.ends[:1]
    places = [[gap] for gap in gaps]
    if marks and len(gaps) == 1 and dist(gaps[0], marks[0]) < dist(gaps[0], centre) / _NEARER_GAP:
        places[0] += marks  # the mark stands for that gap
    guess = through_gaps(places, known.start, known.ends, lambda: centre)
    if guess is None:
        return known
    known = known._replace(start=known.start or guess.start, ends=known.ends or [guess.end])
    if guess.doubt and (
        spare := [gap for gap in gaps if gap not in (*marks, guess.start, guess.end)]
    ):
        return known._replace(notes=(*known.notes, guess.doubt.message), spare_gaps=tuple(spare))
    if guess.doubt and has_chamber:
        return known._replace(notes=(*known.notes, guess.doubt.message))
    return known.doubted(guess.doubt.message, kind=EndDoubt) if guess.doubt else known
