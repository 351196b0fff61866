"""Decide what each odd cell is: a number, the start, an end, a hole, or part of a drawn stroke."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from onestroke.grid import Cell
from onestroke.vision import glyphs, trail
from onestroke.vision.sheet import apart, beside, box_of, cells_of
from onestroke.vision.sides import between, pairs_of
from onestroke.vision.survey import Survey

VIVID = 22  # the least `vividness` of a mark that is meant to catch the eye
MOST_SIGNS = 150  # cells whose writing is read


class Role(Enum):
    FREE = auto()
    HOLE = auto()
    START = auto()
    END = auto()


class Mark(NamedTuple):
    """Cells that look alike, and what they may be, the likeliest first."""

    cells: list[Cell]
    roles: tuple[Role, ...]


class Marks:
    """Each step takes the cells that it can explain out of `_left`."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._left = set(cells_of(survey.odd & beside(box_of(survey.framed))))
        self._signs = self._read_signs()
        self.marks: list[Mark] = []
        self.checkpoints, self.doubtful_numbers = self._take_numbers()
        self.stroke = self._take_stroke()
        self._take_letters()
        self._drop_spills()
        self._take_the_rest()

    def _read_signs(self) -> dict[Cell, dict[str, float]]:
        near = box_of(self._survey.framed)
        busy = [c for c in sorted(self._left) if near[c] and not self._survey.is_flat(c, 0.98)]
        close_up = self._survey.sheet.close_up
        signs = {c: glyphs.read_signs(close_up(c, glyphs.SIDE)) for c in busy[:MOST_SIGNS]}
        return {cell: found for cell, found in signs.items() if found}

    def _take_numbers(self) -> tuple[list[Cell], list[int]]:
        """Numbers are believed if most of them read clearly as 1 to n."""
        cells = [
            cell
            for cell, found in self._signs.items()
            if max(found.values()) > glyphs.LEGIBLE - 0.15
        ]
        if len(cells) < 2:
            return [], []
        order, doubtful = glyphs.number_in_order([self._signs[cell] for cell in cells])
        numbered = [cells[at] for at in order]
        likeness = [self._signs[cell].get(str(n), 0) for n, cell in enumerate(numbered, 1)]
        if np.quantile(likeness, 0.3) < glyphs.LEGIBLE and len(doubtful) > 0.4 * len(cells):
            return [], []
        self._left -= set(cells)
        return numbered, doubtful

    def _take_stroke(self) -> trail.Links:
        """The largest chain of cells that a line joins, or else that merely share a new colour."""
        survey = self._survey
        odd = between(survey.odd)
        merged = survey.sides.merged() & odd
        banded = (survey.sides.banded() & odd) | (merged & (not self.checkpoints))
        for chain in trail.chains(pairs_of(banded)):
            if self._is_stroke(chain):
                self._left -= set(chain)
                return chain
        return {}

    def _is_stroke(self, chain: trail.Links) -> bool:
        """Obstacles may touch too, but then there are more of them elsewhere, or they are dull."""
        if self.checkpoints:
            return self.checkpoints[0] in chain
        survey = self._survey
        outlines = [survey.sheet.outlined[cell] for cell in chain]
        inside = box_of(survey.tiled)
        if not any(inside[cell] for cell in chain):
            rival = any(inside[cell] and survey.is_central(cell) for cell in self._left)
            if np.median(outlines) < 0.45 or (rival and len(chain) < 5):
                return False
            if not any(beside(survey.tiled)[cell] for cell in chain):
                return False
        if len(chain) == 2 and not all(survey.is_central(c) and survey.framed[c] for c in chain):
            return False
        twins = {b for a in list(chain)[:9] for b in self._left - set(chain) if self._alike(a, b)}
        return len(twins) < min(2, len(chain) - 1)

    def _take_letters(self) -> None:
        for cell in sorted(self._left & set(self._signs)):
            found = self._signs[cell]
            letter = max("SEG", key=lambda sign: found[sign])
            if found[letter] > max(glyphs.LEGIBLE, max(found.values()) - 0.05):
                self._add([cell], Role.START if letter == "S" else Role.END)

    def _drop_spills(self) -> None:
        """A mascot's ears on the next cell leave that cell what it was."""
        survey = self._survey
        foreign = survey.foreign * box_of(survey.framed)
        for cell in sorted(self._left):
            row, col = cell
            near = foreign[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2].max()
            if survey.foreign[cell] < 0.7 * near and not survey.is_central(cell):
                ground = survey.blemish[cell] - survey.foreign[cell]
                tiled = survey.framed[cell] and 1 - survey.blemish[cell] > ground
                self._add([cell], Role.FREE if survey.tiled[cell] or tiled else Role.HOLE)

    def _take_the_rest(self) -> None:
        survey = self._survey
        self._left &= set(cells_of(beside(survey.framed) | box_of(survey.framed)))
        groups = self._groups()
        known = survey.tiled.copy()
        for cell in [*self.stroke, *self.checkpoints]:
            known[cell] = True
        for cell in (cell for group in groups if len(group) > 1 for cell in group):
            known[cell] |= survey.framed[cell]
        if self.checkpoints:
            known |= survey.framed
        inside = box_of(known)
        self._holes_are_bare = bool((inside & ~known & ~survey.odd).any())
        groups = [
            kept
            for group in groups
            if (kept := [c for c in group if inside[c] or beside(known)[c] or survey.framed[c]])
        ]
        groups.sort(key=lambda group: -self._salience(group[0]) / (1 if inside[group[0]] else 9))
        self._take_painted(groups)
        for group in groups:
            if group[0] in self._left:
                self._add(group, *self._roles(group, any(inside[cell] for cell in group)))

    def _take_painted(self, groups: list[list[Cell]]) -> None:
        """A stroke with no line: a run of vivid tiles, with perhaps another at either end."""
        if self.stroke or self.checkpoints:
            return
        vivid = [group for group in groups if self._survey.vividness(group[0]) > VIVID]
        cells = np.zeros_like(self._survey.odd)
        for cell in (cell for group in vivid for cell in group):
            cells[cell] = self._survey.framed[cell]
        for chain in trail.chains(pairs_of(between(cells)))[:1]:
            runs = [group for group in vivid if len(group) > 1]
            if runs and all(set(run) <= set(chain) and not self._is_goal(run[0]) for run in runs):
                self.stroke = chain
                self._left -= set(chain)

    def _roles(self, group: list[Cell], inside: bool) -> tuple[Role, ...]:
        survey, cell = self._survey, group[0]
        vivid, slight = survey.vividness(cell) > VIVID, survey.blemish[cell] < 0.3
        if self._is_goal(cell):
            return (Role.END,)
        if self.checkpoints:
            if not inside:
                return (Role.HOLE,)
            return (Role.FREE,) if slight or vivid else (Role.HOLE, Role.FREE)
        if len(group) > 1:
            if not inside:
                return (Role.HOLE,)
            if vivid and len(group) == 2 and not self._has(Role.START):
                return Role.END, Role.HOLE
            return (Role.FREE, Role.HOLE) if slight else (Role.HOLE, Role.FREE)
        if not self._has(Role.START):
            if not inside and not survey.framed[cell]:
                return Role.START, Role.HOLE
            if vivid or self._holes_are_bare or not survey.is_flat(cell):
                return (Role.START,) if survey.is_central(cell) else (Role.START, Role.FREE)
            return Role.HOLE, Role.START
        if not inside:
            return (Role.HOLE, Role.END) if survey.framed[cell] else (Role.HOLE,)
        if slight and not survey.is_central(cell):
            return (Role.FREE,)
        if self._has(Role.END) or not (vivid or self._holes_are_bare or slight):
            return Role.HOLE, Role.END, Role.FREE
        return Role.END, Role.HOLE, Role.FREE

    def _is_goal(self, cell: Cell) -> bool:
        """Red round a white centre, as in our own pictures."""
        sheet, red = self._survey.sheet, np.array((228, 70, 38))
        rim = apart(sheet.faces[cell], red) < 24
        return bool(rim.mean() > 0.15 and self._survey.tile[cell].min() > 200) and not rim[0]

    def _salience(self, cell: Cell) -> float:
        """Which mark is most like a start: a vivid one, green before red."""
        survey = self._survey
        red, green, _ = colour = survey.colour(cell)
        vivid = min(survey.vividness(cell), 2 * VIVID) + np.clip((green - red) / 8, -8, 8)
        size = min(survey.blemish[cell] * 5, 1)
        return float((10 + vivid + apart(colour, survey.tile[cell]) / 32) * size)

    def _groups(self) -> list[list[Cell]]:
        groups: list[list[Cell]] = []
        for cell in sorted(self._left):
            group = next((group for group in groups if self._alike(group[-1], cell)), None)
            if group:
                group.append(cell)
            else:
                groups.append([cell])
        return groups

    def _alike(self, one: Cell, other: Cell) -> bool:
        survey = self._survey
        if abs(survey.blemish[one] - survey.blemish[other]) > 0.25:
            return False
        return bool(apart(survey.colour(one), survey.colour(other)) < 24)

    def _add(self, cells: list[Cell], *roles: Role) -> None:
        self.marks.append(Mark(cells, roles))
        self._left -= set(cells)

    def _has(self, role: Role) -> bool:
        drawn = role is Role.START and bool(self.stroke)
        return drawn or any(mark.roles[0] is role for mark in self.marks)
