"""Decide what each odd cell is: the start, an end, a hole, or part of a drawn stroke."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from onestroke.grid import Cell
from onestroke.vision import glyphs, trail
from onestroke.vision.lattice import Array
from onestroke.vision.sheet import apart, beside, box_of, cells_of, mask_of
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
    sure: bool = True  # whether the first role needs no warning, if the board then makes sense


class Marks:
    """Each step takes the cells that it can explain out of `_left`."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._left = set(cells_of(survey.odd))
        self._signs = self._read_signs()
        self.marks: list[Mark] = []
        self.stroke = self._take_stroke()
        self._take_letters()
        self._take_mascot([cell for cell in self.stroke if len(self.stroke[cell]) == 1])
        self._drop_spills()
        self._take_the_rest()
        self.starts = self._stroke_starts()

    def _read_signs(self) -> dict[Cell, dict[str, float]]:
        near = box_of(self._survey.framed)
        busy = [c for c in sorted(self._left) if near[c] and not self._survey.is_flat(c, 0.98)]
        close_up = self._survey.sheet.close_up
        return {cell: glyphs.read_signs(close_up(cell, glyphs.SIDE)) for cell in busy[:MOST_SIGNS]}

    def _take_stroke(self) -> trail.Links:
        """The largest chain of cells that a line joins."""
        sides = self._survey.sides
        joined = (sides.banded() | sides.merged()) & between(self._survey.odd)
        for chain in trail.chains(pairs_of(joined)):
            if self._is_stroke(chain):
                self._left -= set(chain)
                return chain
        return {}

    def _is_stroke(self, chain: trail.Links) -> bool:
        """Buttons straddle cells too, but out of step. Obstacles touch, but have twins elsewhere."""
        survey, inside = self._survey, box_of(self._survey.tiled)
        if not any(inside[cell] for cell in chain):
            touches = (beside(survey.tiled) & mask_of(chain, inside)).any()
            if not (touches and trail.is_in_step(survey.sheet, chain)):
                return False
        if len(chain) == 2 and not all(survey.is_central(c) and survey.framed[c] for c in chain):
            return False
        others = [cell for cell in self._left - set(chain) if inside[cell]]
        twins = {b for a in list(chain)[:9] for b in others if self._alike(a, b)}
        return len(twins) < min(2, len(chain) - 1)

    def _take_mascot(self, tips: list[Cell]) -> None:
        """A large mark hides the line that leads to it, so it is joined to the stroke by touch."""
        survey = self._survey
        near = beside(mask_of(tips, survey.odd)) & (survey.foreign > 0.3)
        lone = [
            group[0] for group in self._groups(beside(box_of(survey.framed))) if len(group) == 1
        ]
        for cell in lone:
            if near[cell] and survey.is_central(cell) and not self._is_goal(cell):
                for tip in tips:
                    if trail.leads_to(survey.sheet, tip, cell):
                        self.stroke.setdefault(cell, set()).add(tip)
                        self.stroke[tip].add(cell)
                if cell in self.stroke:
                    self._left.remove(cell)
                    return

    def _stroke_starts(self) -> list[Cell]:
        """Where the drawn stroke began: one cell if only it is marked, else the two likeliest."""
        cells = list(self.stroke)
        if len(cells) < 2:
            return cells
        oddness = dict(zip(cells, trail.oddness(self._survey.sheet, cells), strict=True))
        if len(cells) == 2:
            oddness = {cell: 99 * self._survey.foreign[cell] for cell in cells}
        for cell in cells:
            oddness[cell] += 99 * (self._letter(cell) == "S")
        tips = [cell for cell in cells if len(self.stroke[cell]) == 1]
        first, second, *_ = sorted(tips if len(tips) == 2 else cells, key=lambda c: -oddness[c])
        return [first] if oddness[first] > 4 + 2 * oddness[second] else [first, second]

    def _letter(self, cell: Cell) -> str | None:
        if not (found := self._signs.get(cell)):
            return None
        letter = max("SEG", key=lambda sign: found[sign])
        return letter if found[letter] > max(glyphs.LEGIBLE, max(found.values()) - 0.05) else None

    def _take_letters(self) -> None:
        for cell in sorted(self._left):
            if letter := self._letter(cell):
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
        """What is on the board comes first, so that an icon beside it is not taken for the start."""
        survey = self._survey
        self._take_painted(self._groups(survey.framed))
        known = survey.tiled | mask_of(self.stroke, survey.tiled)
        for group in self._groups(survey.framed):
            if len(group) > 1 and any(box_of(known)[cell] for cell in group):
                known[*np.transpose(group)] = True
        inside = box_of(known)
        self._holes_are_bare = bool((inside & ~known & ~survey.odd).any())
        for group in self._groups(inside):
            self.marks.append(self._on_board(group))
        for group in self._groups(beside(known) & ~inside):
            self.marks.extend(self._sticking_out(cell, len(group) == 1) for cell in group)

    def _take_painted(self, groups: list[list[Cell]]) -> None:
        """A stroke with no line: a run of vivid tiles, with perhaps another at either end."""
        if self.stroke:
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
                if len(self._stroke_starts()) > 1:
                    self._take_mascot(list(chain))

    def _on_board(self, group: list[Cell]) -> Mark:
        survey, cell = self._survey, group[0]
        vivid, slight = survey.vividness(cell) > VIVID, survey.blemish[cell] < 0.3
        stray = slight and not survey.is_central(cell)
        if self._is_goal(cell):
            return Mark(group, (Role.END,))
        if len(group) == 1 and not self._has(Role.START):
            if stray:
                return Mark(group, (Role.START, Role.FREE), sure=False)
            if vivid or self._holes_are_bare or not survey.is_flat(cell):
                return Mark(group, (Role.START,))
            return Mark(group, (Role.HOLE, Role.START))
        if stray:
            return Mark(group, (Role.FREE,))
        if (
            len(group) == 1
            and not self._has(Role.END)
            and (vivid or slight or self._holes_are_bare)
        ):
            return Mark(group, (Role.END, Role.HOLE, Role.FREE), sure=False)
        if slight:
            return Mark(group, (Role.FREE, Role.HOLE), sure=False)
        return Mark(group, (Role.HOLE, Role.FREE), sure=not vivid)

    def _sticking_out(self, cell: Cell, lone: bool) -> Mark:
        """A start or an end may be alone in its row, but so may a button."""
        survey = self._survey
        framed, central = bool(survey.framed[cell]), survey.is_central(cell)
        if framed and self._is_goal(cell):
            return Mark([cell], (Role.END,))
        if not self._has(Role.START):
            if framed or (lone and central and survey.foreign[cell] > 0.6):
                return Mark([cell], (Role.START, Role.HOLE), sure=central and lone)
            return Mark([cell], (Role.HOLE, Role.START))
        return Mark([cell], (Role.HOLE, Role.END) if framed else (Role.HOLE,))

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

    def _groups(self, where: Array) -> list[list[Cell]]:
        """The cells that are left, by their looks. The most striking come first."""
        groups: list[list[Cell]] = []
        for cell in sorted(cell for cell in self._left if where[cell]):
            group = next((group for group in groups if self._alike(group[-1], cell)), None)
            if group:
                group.append(cell)
            else:
                groups.append([cell])
        return sorted(groups, key=lambda group: -self._salience(group[0]))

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
