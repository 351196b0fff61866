"""Put a tile game together from its cells, and say what is in doubt."""

from collections.abc import Iterator
from itertools import islice, product

from onestroke.grid import Cell
from onestroke.messages import Message
from onestroke.vision.marks import Marks, Role
from onestroke.vision.reading import Reading
from onestroke.vision.sheet import Sheet, mask_of
from onestroke.vision.sides import between, pairs_of
from onestroke.vision.survey import Survey

MOST_READINGS = 64


def read_tiles(sheet: Sheet, *, for_stroke: bool) -> Reading | None:
    """The likeliest way to take the marks or, for a stroke, the likeliest that can be played."""
    survey = Survey(sheet)
    marks = Marks(survey)
    readings = list(islice(_readings(survey, marks), MOST_READINGS if for_stroke else 1))
    reading, roles = next((pair for pair in readings if pair[0].is_playable), readings[0])
    if between(reading.free).sum() < 2:
        return None
    reading.walls = pairs_of(survey.sides.walled(reading.free, survey.tile))
    for mark, role in zip(marks.marks, roles, strict=True):
        if not mark.sure or role is not mark.roles[0]:
            reading.doubts.append(_taken_for(role, reading.listed(mark.cells)))
    if reading.start in marks.starts and len(marks.starts) > 1:
        reading.doubts.append(
            Message(
                "The drawn stroke was taken to begin at {cell}, but may end there.",
                cell=reading.on_board(reading.start),
            )
        )
    return reading


def _readings(survey: Survey, marks: Marks) -> Iterator[tuple[Reading, list[Role]]]:
    known = survey.plain | mask_of(marks.stroke, survey.plain)
    repeated = [cell for mark in marks.marks if len(mark.cells) > 1 for cell in mark.cells]
    blocks = survey.dotted | survey.framed & mask_of(repeated, known)
    starts: list[Cell | None] = [*marks.starts] or [None]
    for start, *roles in product(starts, *(mark.roles for mark in marks.marks)):
        reading = Reading(survey.sheet, known.copy(), blocks, start, [], marks.stroke)
        for mark, role in zip(marks.marks, roles, strict=True):
            reading.free[mask_of(mark.cells, known)] = role is not Role.HOLE
            if role is Role.START:
                reading.start = mark.cells[0]
            if role is Role.END:
                reading.ends += mark.cells
        yield reading, roles


def _taken_for(role: Role, cells: str) -> Message:
    names = {
        Role.FREE: Message("a free cell"),
        Role.HOLE: Message("a hole"),
        Role.START: Message("the start"),
        Role.END: Message("an end"),
    }
    return Message("The mark at {cells} was taken for {role}.", cells=cells, role=names[role])
