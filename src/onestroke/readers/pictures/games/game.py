"""What a reader made of the cells, and the board that follows from it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import cv2
import numpy as np
from PIL.Image import Image

from onestroke.base.messages import Message
from onestroke.model.grid import Cell, Wall
from onestroke.model.masks import grid_of_mask
from onestroke.model.picture import Picture
from onestroke.model.puzzle import Puzzle, with_walls
from onestroke.model.reading import Doubt, Reading, ReadOptions
from onestroke.readers.pictures.agreement import compare, listed
from onestroke.readers.pictures.doubts import FINISHED, UNFILLABLE, StartDoubt
from onestroke.readers.pictures.games.cell_images import CellImages
from onestroke.readers.pictures.games.links import Links, moves_along
from onestroke.readers.pictures.games.sides import between, touching
from onestroke.readers.pictures.masks import Array, Box, box_of, cells_of, filled_box, mask_of

FEW_CELLS = 6  # fewer may be a row of buttons


@dataclass
class Game:
    """Cells are counted among the `images`, of which the board is a part."""

    images: CellImages
    free: Array
    blocks: Array  # holes that are drawn, and so belong to the board even on its rim
    start: Cell | None
    ends: list[Cell]
    stroke: Links
    checkpoints: list[Cell] = field(default_factory=list)
    walls: list[Wall] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    marked: list[Cell] = field(default_factory=list)  # free cells with something else on them
    surprise: float = 0  # the cost of its meaning
    is_foreign: bool = False  # the grid of some other game

    @property
    def area(self) -> float:
        """The pixels that the free cells cover."""
        return float(self.free.sum() * self.images.pitch.prod())

    @property
    def support(self) -> float:
        """The share of the free cells that show a tile's outline, or the stroke that hides it."""
        if self.checkpoints:
            return 1
        return float((self.images.closed | mask_of(self.stroke, self.free))[self.free].mean())

    @property
    def flaws(self) -> int:
        return len(self.doubts) + (not self.start) + (not self.is_playable)

    @property
    def is_playable(self) -> bool:
        return may_be_filled(self.free, self.walls, self.start, self.ends)

    @property
    def is_finished(self) -> bool:
        """Whether a stroke leaves no tile but perhaps an end. Few players ask about that."""
        if self.checkpoints or not self.stroke:
            return False
        return {*cells_of(self.free)} <= {*self.stroke, *self.ends}

    def holds(self, cell: Cell) -> bool:
        return all(span.start <= at < span.stop for at, span in zip(cell, self._box, strict=True))

    def on_board(self, cell: Cell) -> Cell:
        rows, cols = self._box
        return cell[0] - rows.start, cell[1] - cols.start

    def listed(self, cells: list[Cell]) -> str:
        return listed([*map(self.on_board, cells)])

    def doubt(self, message: Message, cells: Sequence[Cell] = ()) -> None:
        """Record a doubt. If it is of one cell, offer that as the start or the end, where it suits.

        The cell may be neither, so the doubt holds no rival board whose answer could dismiss it.
        """
        rivals = self._rivals(cells[0]) if len(cells) == 1 and not self.checkpoints else ()
        rival = next((rival for rival in rivals if rival.is_playable), self)
        if (doubt := Doubt(message, self._options_for(rival))) not in self.doubts:
            self.doubts.append(doubt)

    def offer(self, message: Message, start: Cell | None, ends: list[Cell]) -> None:
        """Record another start or other ends that the picture may mean."""
        rival = replace(self, start=start, ends=ends)
        doubt = Doubt(message, self._options_for(rival), Reading(rival.puzzle()))
        self.doubts += [doubt] * (doubt not in self.doubts)

    def _rivals(self, cell: Cell) -> Iterator["Game"]:
        """The games in which a cell has another role that options can give it."""
        if self.start and [cell] == self.ends:
            yield replace(self, start=cell, ends=[self.start])
        elif self.free[cell] and cell not in (self.start, *self.ends):
            yield replace(self, start=cell)
            yield replace(self, ends=[cell])

    def _options_for(self, rival: "Game") -> ReadOptions:
        start = rival.start and self.on_board(rival.start) if rival.start != self.start else None
        ends = tuple(self.on_board(end) for end in rival.ends if end not in self.ends)
        return ReadOptions(start=start, ends=ends)

    def puzzle(self) -> Puzzle:
        at, (grid, _) = self.on_board, grid_of_mask(self.free[self._box], doubting=False)
        return Puzzle(
            with_walls(grid, [(at(one), at(other)) for one, other in self.walls]),
            self.start and at(self.start),
            tuple(map(at, self.ends)),
            tuple(map(at, self.checkpoints)),
        )

    def picture(self, image: Image) -> Picture:
        rows, cols = self._box
        xs, ys = (tuple((line + 0.5).tolist()) for line in self.images.centres())
        return Picture(image, xs[cols], ys[rows], float(self.images.pitch.mean()))

    def check(self, image: Image) -> float:
        """Doubt whatever the picture does not bear out, and return its share of the board."""
        marked = map(self.on_board, filter(self.holds, [*self.stroke, *self.marked]))
        agreement = compare(self.puzzle(), self.picture(image), marked)
        rows, cols = self._box
        unlike = [(row + rows.start, col + cols.start) for row, col in agreement.unlike]
        for flaw in agreement.flaws():
            self.doubt(flaw, () if agreement.goes_on else unlike)
        return agreement.share

    def reading(self, image: Image, *, for_stroke: bool) -> Reading:
        """The board with its doubts. Those that bear only on a stroke are left out for a maze."""
        doubts, is_playable = list(self.doubts), self.is_playable
        if for_stroke and not self.start:
            doubts.append(
                StartDoubt(Message("No start was seen, so the stroke may start anywhere."))
            )
        doubts += [UNFILLABLE] * (for_stroke and not is_playable)
        doubts += [FINISHED] * (for_stroke and self.is_finished)
        notes = [doubt.message for doubt in doubts]
        drawn = (self.start and moves_along(self.stroke, self.start)) or (
            "" if len(self.stroke) > 1 else None
        )
        if for_stroke and len(self.stroke) > 1 and not drawn:
            note = Message("The stroke in the picture could not be followed.")
            notes.append(note.with_tip(Message("For a hint, give --moves.")))
        is_game = self.checkpoints or drawn or (self.start and is_playable)
        return Reading(
            self.puzzle(),
            format="picture",
            notes=tuple(notes),
            doubts=tuple(doubts),
            job="stroke" if is_game else None,
            picture=self.picture(image),
            drawn=drawn,
        )

    @property
    def _box(self) -> Box:
        rim = filled_box(self.free | self.blocks) & ~filled_box(self.free)
        return box_of(self.free | self.blocks if self.blocks[rim].all() else self.free)


def may_be_filled(
    free: Array, walls: Iterable[Wall], start: Cell | None, ends: Sequence[Cell]
) -> bool:
    """Games have solutions, so a reading that plainly has none is likely to be wrong."""
    if cv2.connectedComponents(free.astype(np.uint8), connectivity=4)[0] != 2:
        return False
    passable = between(free)
    for one, other in map(sorted, walls):
        passable[other[1] - one[1], *one] = False
    dead_ends = set(cells_of(free & (touching(passable) < 2))) - {start}
    if len(dead_ends) > (1 if start else 2) or (start and ends and dead_ends - set(ends)):
        return False
    surplus = 2 * (free[::2, 1::2].sum() + free[1::2, ::2].sum()) - free.sum()
    firsts = [_colour(start)] if start else [-1, 1]
    lasts = [_colour(end) for end in ends] or [-1, 1]
    return any(first + last == 2 * surplus for first, last in product(firsts, lasts))


def _colour(cell: Cell) -> int:
    return 1 if sum(cell) % 2 else -1
