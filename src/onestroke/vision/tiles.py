"""Put a tile game or a Zip puzzle together from its cells, and say what is in doubt."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

import cv2
import numpy as np
from PIL.Image import Image

from onestroke.board import Board, Origin
from onestroke.grid import STEPS, Cell
from onestroke.messages import Message
from onestroke.picture import Picture
from onestroke.vision import trail
from onestroke.vision.lattice import Array, find_lattice
from onestroke.vision.marks import Marks, Role
from onestroke.vision.sheet import Sheet, box_of, cells_of
from onestroke.vision.sides import between, pairs_of, touching
from onestroke.vision.survey import Survey

FEWEST_TILES = 3


class _Reading(NamedTuple):
    """One way to take the marks. Cells are counted on the sheet, of which the board is a part."""

    roles: tuple[Role, ...]
    free: Array
    start: Cell | None
    ends: list[Cell]


class TileReader:
    """The board of a screenshot."""

    def __init__(self, image: Image, sheet: Sheet) -> None:
        self._image, self._sheet = image, sheet
        self._survey = Survey(sheet)
        self._marks = Marks(self._survey)
        self._tips = self._stroke_tips()
        readings = list(islice(self._readings(), 64))
        self._reading = next(filter(self._is_playable, readings), readings[0])
        self._overruled = self._reading is not readings[0]
        drawn = self._reading.free | self._survey.dotted
        for mark in self._marks.marks:
            for cell in mark.cells if len(mark.cells) > 1 else ():
                drawn[cell] |= self._survey.framed[cell]
        self._left, self._top, self._cols, self._rows = cv2.boundingRect(drawn.astype(np.uint8))

    @classmethod
    def of(cls, image: Image) -> "TileReader | None":
        """None if the picture shows no tiles."""
        pixels = np.asarray(image)
        lattice = find_lattice(pixels)
        reader = lattice and cls(image, Sheet(pixels, lattice))
        return reader if reader and between(reader._reading.free).sum() >= FEWEST_TILES - 1 else None

    @property
    def is_convincing(self) -> bool:
        """Whether these are surely tiles, and not the pillars or the rooms of a maze."""
        seen, free = self._sheet.seeds, self._reading.free
        if self._marks.checkpoints and not self._marks.doubtful_numbers:
            return True
        marked = self._reading.start is not None or self._sheet.lattice.fill > 0.7
        return bool(marked and (seen & free).sum() >= 0.4 * self._survey.plain.sum())

    def board(self) -> Board:
        reading, at = self._reading, self._on_board
        rows, cols = np.s_[self._top :], np.s_[self._left :]
        walls = pairs_of(self._survey.sides.walled(reading.free, self._survey.tile))
        board = Board.from_array(
            reading.free[rows, cols][: self._rows, : self._cols],
            start=reading.start and at(reading.start),
            end=[at(end) for end in reading.ends],
            walls=[(at(one), at(other)) for one, other in walls],
            checkpoints=map(at, self._marks.checkpoints),
        )
        xs, ys = self._sheet.centres()
        doubts = list(self._doubts())
        picture = Picture(
            self._image,
            tuple((xs[cols][: self._cols] + 0.5).tolist()),
            tuple((ys[rows][: self._rows] + 0.5).tolist()),
            float(self._sheet.pitch.mean()),
            unsure=bool(doubts),
        )
        stroke = self._marks.stroke
        drawn = trail.moves_along(stroke, reading.start) if stroke and reading.start else None
        kind = "zip picture" if board.checkpoints else "tile picture"
        return replace(board, _origin=Origin(kind, tuple(doubts), picture, drawn))

    def _on_board(self, cell: Cell) -> Cell:
        return cell[0] - self._top, cell[1] - self._left

    def _stroke_tips(self) -> dict[Cell, float]:
        """The cells where the drawn stroke may have begun, by how much each stands out."""
        stroke = self._marks.stroke
        if not stroke or self._marks.checkpoints:
            return {}
        oddness = dict(zip(stroke, trail.oddness(self._sheet, list(stroke)), strict=True))
        if len(stroke) == 2:
            oddness = {cell: 99 * self._survey.foreign[cell] for cell in stroke}
        tips = [cell for cell in stroke if len(stroke[cell]) == 1]
        if len(tips) != 2:
            tips = list(stroke)
        return {tip: oddness[tip] for tip in sorted(tips, key=lambda tip: -oddness[tip])[:2]}

    def _readings(self) -> Iterator[_Reading]:
        marks = self._marks
        known = self._survey.plain.copy()
        for cell in [*marks.checkpoints, *marks.stroke]:
            known[cell] = True
        tips: list[Cell | None] = [*marks.checkpoints[:1], *self._tips]
        if self._start_is_plain():
            del tips[1:]
        for start, *roles in product(tips or [None], *(mark.roles for mark in marks.marks)):
            free, ends = known.copy(), []
            for mark, role in zip(marks.marks, roles, strict=True):
                free[*np.transpose(mark.cells)] = role is not Role.HOLE
                if role is Role.START and not marks.checkpoints:
                    start = mark.cells[0]
                if role is Role.END and not marks.checkpoints:
                    ends += mark.cells
            yield _Reading(tuple(roles), free, start, ends)

    def _start_is_plain(self) -> bool:
        """Whether one tip of the stroke is marked, and the other is not."""
        if len(self._tips) < 2:
            return True
        first, second = self._tips.values()
        return first > 4 + 2 * second

    def _is_playable(self, reading: _Reading) -> bool:
        """Games have solutions, so a reading that plainly has none is likely to be wrong."""
        free, start = reading.free, reading.start
        ends = self._marks.checkpoints[-1:] or reading.ends
        if cv2.connectedComponents(free.astype(np.uint8), connectivity=4)[0] != 2:
            return False
        dead_ends = set(cells_of(free & (touching(between(free)) < 2))) - {start}
        if len(dead_ends) > (1 if start else 2) or (start and ends and dead_ends - set(ends)):
            return False
        surplus = sum(map(_colour, cells_of(free)))
        starts = [_colour(start)] if start else [-1, 1]
        lasts = [_colour(end) for end in ends] or [-1, 1]
        return any(first + last == 2 * surplus for first, last in product(starts, lasts))

    def _doubts(self) -> Iterator[Message]:
        reading, marks = self._reading, self._marks
        if marks.doubtful_numbers:
            numbers = ", ".join(map(str, marks.doubtful_numbers))
            yield Message("These numbers were hard to read: {numbers}.", numbers=numbers)
        for mark, role in zip(marks.marks, reading.roles, strict=True):
            obstacles = len(mark.cells) > 1 and role is Role.HOLE and not self._overruled
            if len(mark.roles) > 1 and not obstacles:
                yield _taken_for(role, [self._on_board(cell) for cell in mark.cells])
        if reading.start is None:
            yield Message("No start was seen, so the stroke may start anywhere.")
        elif not self._start_is_plain():
            yield Message(
                "The drawn stroke was taken to begin at {cell}, but may end there.",
                cell=self._on_board(reading.start),
            )
        if not self._is_playable(reading):
            yield Message("As read, no stroke can fill the board.")


def _colour(cell: Cell) -> int:
    return 1 if sum(cell) % 2 else -1


def _taken_for(role: Role, cells: list[Cell]) -> Message:
    names = {
        Role.FREE: Message("a free cell"),
        Role.HOLE: Message("a hole"),
        Role.START: Message("the start"),
        Role.END: Message("an end"),
    }
    listed = ", ".join(map(str, cells[:5])) + ", …" * (len(cells) > 5)
    return Message("The mark at {cells} was taken for {role}.", cells=listed, role=names[role])
