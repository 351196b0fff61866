"""Weigh every way to give the looks their roles, by their costs and by the rules of the game."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from onestroke.model.grid import Cell
from onestroke.readers.pictures.colours import DISTINCT, NOISE, STARK, VISIBLE, apart, off_line
from onestroke.readers.pictures.games.game import may_be_filled
from onestroke.readers.pictures.games.looks import Look
from onestroke.readers.pictures.games.roles import Costs, Role, ramp
from onestroke.readers.pictures.masks import Mask, cells_of, filled_box, mask_of, parts_of

RIVALRY = 2  # a meaning that costs no more than this over the best may be the true one
_START_RIVALRY = 3  # and so may one with another start, which rests on a single cell
_NO_START = 5  # nearly every game marks its start
_USUAL_HOLE = 3  # a family that costs less as holes looks like obstacles, which may vary
_BEAM = 150  # the ways that are kept from one look to the next
_WHITE = np.full(3, 255)
_CHEQUER = 66  # the most that the two shades of a chequered board differ
_SAME_HUE = 0.25  # of the span between a colour's channels
_MOST_STARTS_TRIED = 9  # for a stroke with no mark; each costs a test of the board
_USUALLY_FREE = 0.6  # of a board's box, at least
_MOST_CUTS = 3  # in the tiles that are left; more are no more surprising

# The costs of roles in each other's company, on the scale of `roles`.
_ON_OBSTACLE = 0.3  # of a mark's cost, since obstacles may vary
_MARK_ON_HOLE = 3  # a start or an end lies on a tile
_TWO_SHADES = 5  # for one role, if they plainly differ
_TWO_COLOURS = 15  # and more, if they are nothing alike
_LIT_HEAD = 2  # for one lighter tile of the paint's hue, which may be the last that was played
_CHEQUERED = 0.3  # instead, if each keeps to its own squares

# The costs of a whole meaning.
_SPARSE = 10  # times the share by which the free cells fall short of the usual
_UNFILLABLE = 4  # games have solutions
_END_LIKE_PAINT = 2  # an end stands out from the paint and the start
_FINISHED = 0.2  # few ask about a game with no tile left
_START_UNPAINTED = 2  # paint spreads from the start, and so lies under its mark
_UNMARKED_STROKE = 2  # paint with no start, in a plain level that can be won from it
_NO_STROKE = 20  # any other paint with no start, which is all but ruled out
_BROKEN_STROKE = 5  # the paint was laid in one stroke
_CUT = 1.5  # few players cut what is left into pieces


class Meaning(NamedTuple):
    cost: float
    roles: dict[Look, Role]
    free: Mask
    played: Mask
    start: Cell | None
    ends: list[Cell]

    @property
    def stroke(self) -> Mask:
        """The cells played so far, with the start, if a move has been made."""
        return (
            self.played | mask_of([self.start] if self.start else [], self.free) & self.played.any()
        )

    def having(self, role: Role) -> list[Look]:
        return [look for look, own in self.roles.items() if own is role]

    def role_at(self, cell: Cell) -> Role:
        if cell == self.start or cell in self.ends:
            return Role.START if cell == self.start else Role.END
        return Role.TILE if self.free[cell] else Role.HOLE


def meanings(costs: dict[Look, Costs], *, for_stroke: bool) -> list[Meaning]:
    """The least surprising meaning, and then its rivals."""
    found, bound = [], np.inf
    for cost, roles in _ways(costs):
        if cost > bound:
            break
        meaning = _meaning(cost, dict(zip(costs, roles, strict=True)))
        if meaning.free.sum() > 2:
            found.append(meaning._replace(cost=cost + sum(_oddities(meaning, for_stroke))))
            bound = min(bound, found[-1].cost + _START_RIVALRY)
    found.sort(key=lambda each: each.cost)

    def is_near(other: Meaning) -> bool:
        starts_elsewhere = other.start not in (None, found[0].start)
        return other.cost < found[0].cost + (_START_RIVALRY if starts_elsewhere else RIVALRY)

    return list(filter(is_near, found))


def _ways(costs: dict[Look, Costs]) -> list[tuple[float, tuple[Role, ...]]]:
    """A role for each look, the cheapest ways first. There is one start, and one kind of end."""
    looks = list(costs)
    ways: list[tuple[float, tuple[Role, ...]]] = [(_NO_START, ())]
    for at, look in enumerate(looks):
        sharing = [] if look.on else [_sharing(look, other) for other in looks[:at]]
        family = looks.index(look.on) if look.on else None
        leniency = _ON_OBSTACLE if look.on and costs[look.on][Role.HOLE] < _USUAL_HOLE else 1
        longer = []
        for total, roles in ways:
            for role, own in costs[look].items():
                cost = own - _NO_START * (role is Role.START)
                if role in (Role.START, Role.END) and role in roles:
                    continue
                if role in (Role.TILE, Role.PLAYED) and role in roles:
                    cost += min(sharing[n][role] for n, each in enumerate(roles) if each is role)
                if family is not None and roles[family] is Role.HOLE:
                    cost = (
                        leniency * cost
                        if role in (Role.NOTHING, Role.HOLE)
                        else cost + _MARK_ON_HOLE
                    )
                longer.append((total + cost, (*roles, role)))
        ways = sorted(longer, key=lambda way: way[0])[:_BEAM]
    return ways


def _sharing(one: Look, other: Look) -> Costs:
    """The costs for two families to have one role. Tiles may be chequered, and paint be tinted."""
    gap = float(apart(one.colour, other.colour))
    tiles = 1 + _TWO_SHADES * ramp(gap, VISIBLE, STARK) + _TWO_COLOURS * ramp(gap, STARK, 2 * STARK)
    tiles = _CHEQUERED if gap < _CHEQUER and one.alternates_with(other) else tiles
    paints = sorted(
        (look.colour if look.paint is None else look.paint for look in (one, other)), key=sum
    )
    is_tint = np.ptp(paints[1]) > DISTINCT and off_line(paints[1], paints[0], _WHITE) < NOISE
    hues = [(paint - paint.min()) / max(np.ptp(paint), STARK) for paint in paints]
    is_lit = len(one.places) == 1 and sum(one.colour) >= sum(paints[1])
    is_head = is_lit and apart(*hues) < _SAME_HUE and min(map(np.ptp, paints)) > STARK
    paint = 1 if is_tint else _LIT_HEAD if is_head else tiles
    return {Role.TILE: tiles, Role.PLAYED: min(tiles, paint)}


def _meaning(cost: float, roles: dict[Look, Role]) -> Meaning:
    free, played = np.zeros((2, *next(iter(roles)).cells.shape), np.bool_)
    start = None
    ends: list[Cell] = []
    for look, role in roles.items():
        if role is not Role.NOTHING:
            free[look.cells], played[look.cells] = role is not Role.HOLE, role is Role.PLAYED
        start = look.places[0] if role is Role.START else start
        ends = look.places if role is Role.END else ends
    return Meaning(cost, roles, free, played, start, ends)


def _oddities(meaning: Meaning, for_stroke: bool) -> Iterator[float]:
    """The costs of what no look shows by itself."""
    cost, roles, free, played, start, ends = meaning
    yield _SPARSE * max(0, _USUALLY_FREE - free.sum() / filled_box(free).sum())
    yield _UNFILLABLE * (for_stroke and not may_be_filled(free, (), start, ends))
    reds = {role for look, role in roles.items() if look.colour[0] > max(look.colour[1:]) + STARK}
    yield _END_LIKE_PAINT * (Role.END in reds and bool(reds & {Role.PLAYED, Role.START}))
    yield _FINISHED * (Role.TILE not in roles.values())
    if not played.any():
        return
    has_line = any(look.is_line for look in meaning.having(Role.PLAYED))
    if not has_line:
        under = [roles[look.on] for look in meaning.having(Role.START) if look.on]
        yield _START_UNPAINTED * (Role.TILE in under)
    if not start:  # then only a plain level, to be won from one of them, makes them a stroke
        starts = (c for c in cells_of(played) if may_be_filled(played, (), c, ()))
        can_be_won = any(
            may_be_filled(free, (), cell, ends) for cell in islice(starts, _MOST_STARTS_TRIED)
        )
        yield _UNMARKED_STROKE if can_be_won and cost < 2 * _NO_START else _NO_STROKE
    stroke = meaning.stroke
    yield _BROKEN_STROKE * (stroke.sum() > 1 and not may_be_filled(stroke, (), start, ()))
    pieces = int(parts_of(free & ~stroke, diagonal=False).labels.max())
    yield _CUT * min(max(pieces - 1, 0), _MOST_CUTS)
