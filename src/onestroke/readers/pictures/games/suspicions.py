"""What is in doubt about the likeliest meaning of a tile game's cells."""

from collections.abc import Iterator

import numpy as np

from onestroke.base.messages import Message
from onestroke.model.grid import Cell
from onestroke.readers.pictures.colours import DISTINCT, FAINT, NOISE, STARK, VISIBLE, apart
from onestroke.readers.pictures.games.game import FEW_CELLS, Game
from onestroke.readers.pictures.games.looks import BOLD_MARK, LEAST_MARK, Look, Looks
from onestroke.readers.pictures.games.meanings import RIVALRY, Meaning
from onestroke.readers.pictures.games.roles import Costs, Role, is_red
from onestroke.readers.pictures.games.sides import Sides, between, touching
from onestroke.readers.pictures.masks import (
    Array,
    Mask,
    beside,
    cells_of,
    filled_box,
    grown,
    joined_to,
    mask_of,
)

_SURPRISING, _SURPRISING_HOLES = 3, 4.5  # costs from which a role is doubted, even with no rival
_FAR_FETCHED = 8  # and the cost from which a whole meaning is, though no one role is surprising
_FAINT_MARK = 1.4  # and from which a mark is, though it makes no piece of another game
_WOULD_DO = {Role.TILE: 1.75, Role.START: 1.45}  # a lone thing that costs less may have that role
_MASCOT = 0.7  # of a cell's middle has other colours than its main one
_LIKE_PAINT = 1  # tiles that cost less as played may be paint
_OBSTACLE_DARK = 70  # in every channel; no tile is darker
_WELL_OUTLINED, _HALF_OUTLINED = 0.85, 0.55  # of an outline: on most tiles, and on a fenced-in hole
_BUTTON_OUTLINE = 0.3  # even a mascot leaves more of its tile's
_MOST_DOUBTS = 2  # of rivals and surprises; more would not be read
_LEAST_SLIVER = 0.2  # of a tile within the frame; less shows only the colour of the edge
_LEFT_OUT = Message("A mark beside the board was left out.")
_CUT_OFF = Message("The picture seems to cut off a part of the board.")
_MOSTLY_HOLES = Message("Most of the board was read as holes. Some may be tiles of another look.")
_HIDDEN = Message("The stroke hides the tiles, so some that are left may have been missed.")
_UNUSUAL = Message("The picture is unlike most games. Compare the board with it.")
_ROLES = {
    Role.TILE: Message("a free cell"),
    Role.HOLE: Message("a hole"),
    Role.START: Message("the start"),
    Role.END: Message("an end"),
}


class Suspicions:
    """Of the `best` meaning, from which the `game` was made."""

    def __init__(self, game: Game, looks: Looks, costs: dict[Look, Costs], best: Meaning) -> None:
        self.game, self.looks, self.costs, self.best = game, looks, costs, best
        self.tile = next(iter(best.having(Role.TILE)), None)
        self.strange = [look for look in costs if self._is_strange(look)]
        self._doubted: list[Cell] = []

    def record(self, rivals: list[Meaning], sides: Sides) -> None:
        """Give the game its doubts."""
        game, best = self.game, self.best
        for rival in sorted(rivals, key=self._has_options, reverse=True):
            self._doubt_rival(rival)
        for look in self.strange + self._passed_marks():
            self._doubt_look(look)
        for rival in self._unforeseen():
            self._doubt_rival(rival)
        if best.free.sum() < filled_box(best.free).sum() / 2:
            game.doubt(_MOSTLY_HOLES)
        if best.free.sum() < FEW_CELLS and best.cost > _SURPRISING / 2:  # it may be a part of more
            game.doubt(_LEFT_OUT)
        if self._may_hide_tiles(sides):
            game.doubt(_HIDDEN)
        if (missed := self._missed()).any():
            game.doubt(_LEFT_OUT if game.images.in_frame[missed].all() else _CUT_OFF)
        if best.start and best.cost > _FAR_FETCHED and not game.doubts:
            game.doubt(_UNUSUAL)

    def _is_strange(self, look: Look) -> bool:
        """Whether its role is a surprise. A dull obstacle that is darker than a tile is none."""
        role, free, tile = self.best.roles[look], self.best.free, self.tile
        if role is Role.NOTHING and self._is_mere_contrast(look):
            return False
        near = free if look.on else beside(filled_box(free))
        if role is Role.HOLE and tile and not look.on and np.ptp(look.colour) <= STARK:
            near = near & (look.colour.max() > tile.colour.max() - DISTINCT)
        least = _SURPRISING_HOLES if role is Role.HOLE and len(look.places) > 1 else _SURPRISING
        return bool(self.costs[look][role] >= least and near[look.cells].any())

    def _is_mere_contrast(self, mark: Look) -> bool:
        """The first two moves differ from each other, which only matters if one is the start."""
        if not mark.on or self.best.roles[mark.on] is not Role.PLAYED or not self.best.start:
            return False
        is_pair = len(mark.on.places) == 2 and not mark.on.cells[self.best.start]
        return is_pair and mark.marked < LEAST_MARK

    def _passed_marks(self) -> list[Look]:
        """Those on free cells with no role, but for a head's rim and what a mascot spills."""
        free = self.best.free
        mascots = [look.places[0] for look in self.best.having(Role.START) if look.marked]
        clear = free & ~grown(mask_of(mascots, free))

        def is_plain_to_see(mark: Look) -> bool:
            is_faint = self.costs[mark][Role.NOTHING] > _FAINT_MARK and clear[mark.cells].any()
            return bool(is_faint or (mark.marked > BOLD_MARK and free[mark.cells].any()))

        marks = filter(is_plain_to_see, self.best.having(Role.NOTHING))
        marks = filter(lambda mark: mark.marked or not self.looks.may_be_head(mark), marks)
        return [mark for mark in marks if not self._is_mere_contrast(mark)]

    def _unforeseen(self) -> Iterator[Meaning]:
        """Rivals that the costs passed over, since those judge each look by itself."""
        best = self.best
        yield from self._other_starts()
        for cells in self._holes_like_tiles():
            yield best._replace(free=best.free | cells)
        yield best._replace(free=best.free & ~self._tiles_like_ground())
        for look in best.having(Role.TILE)[1:]:  # only a chequered board has tiles of two shades
            if self.tile and _are_unlike_tiles(look, self.tile):
                yield best._replace(free=best.free & ~look.cells)

    def _other_starts(self) -> Iterator[Meaning]:
        """The start may be a button, a red end, or only the first move from the true one."""
        best, costs = self.best, self.costs
        if not best.start:
            return
        (start,) = best.having(Role.START)
        others, outline = best.free & ~start.cells, self.looks.images.outlined[best.start]
        if not filled_box(others)[best.start] and outline < _BUTTON_OUTLINE:
            yield best._replace(start=None, free=others)
        played = best.having(Role.PLAYED)
        paints = [each for look in played for each in (look.colour, look.paint) if each is not None]
        if is_red(start.colour) and paints and not any(map(_is_reddish, paints)):
            yield best._replace(start=None, ends=[best.start])
        for look in best.having(Role.HOLE) + best.having(Role.TILE):
            if look.on or Role.START not in costs[look]:
                continue
            at = look.places[0]
            is_mascot = look.marked > _MASCOT and beside(start.cells)[at]
            if is_mascot or (self._would_do(look, Role.START) and beside(best.free)[at]):
                yield best._replace(start=at, free=best.free | look.cells)

    def _would_do(self, look: Look, role: Role) -> bool:
        return len(look.places) == 1 and self.costs[look].get(role, np.inf) < _WOULD_DO[role]

    def _holes_like_tiles(self) -> Iterator[Mask]:
        """A lone thing beside the tiles; or one of two kinds of hole, as a game draws only one."""
        costs, free, images = self.costs, self.best.free, self.looks.images
        holes = [look for look in self.best.having(Role.HOLE) if not look.on]
        yield from (h.cells & beside(free) for h in holes if self._would_do(h, Role.TILE))
        inside = filled_box(free) & self.looks.outlined
        holes = [look for look in holes if inside[look.cells].all() and Role.TILE in costs[look]]
        extra = {look: costs[look][Role.TILE] - costs[look][Role.HOLE] for look in holes}
        odd = min(extra, key=extra.__getitem__, default=None)
        is_cheap = odd and extra[odd] <= RIVALRY
        if odd and is_cheap and any(apart(odd.colour, h.colour) > DISTINCT for h in holes):
            yield odd.cells
        # Where all the tiles may be paint, outlined holes that hang together may be those left.
        if self.tile and not self.best.played.any() and costs[self.tile][Role.PLAYED] < _LIKE_PAINT:
            left = images.closed & ~free & (images.colours.max(axis=2) > _OBSTACLE_DARK)
            yield joined_to(left & beside(free) & (touching(between(left)) > 0), left)

    def _tiles_like_ground(self) -> Mask:
        """On a patterned ground a hole passes for a tile. It lacks the outline, or the colour."""
        looks, best = self.looks, self.best
        bare = np.zeros_like(best.free)
        for look in best.having(Role.NOTHING):
            if look.on and looks.contrast(look.on) > VISIBLE and looks.contrast(look) < FAINT / 2:
                bare |= look.cells
        marks = mask_of(filter(None, [best.start, *best.ends]), bare)
        for look in best.having(Role.TILE):
            if looks.contrast(look) < NOISE and not looks.hollow[look.cells].any():
                bare |= look.cells & ~marks
            if np.median(looks.images.outlined[look.cells]) > _WELL_OUTLINED:
                bare |= look.cells & ~marks & (looks.images.outlined < _HALF_OUTLINED)
        return bare

    def _may_hide_tiles(self, sides: Sides) -> bool:
        """Whether no tile was seen, or the stroke runs off the board, or is mere paint."""
        images, line = self.looks.images, self.looks.line
        near = beside(self.best.free) & images.in_frame
        runs_out = near[1:-1, 1:-1].sum() < near.sum()
        threaded = sum(len(others) == 2 for others in line.links.values())
        is_blot = 2 * threaded + FEW_CELLS < (self.best.played & line.cells).sum()
        leaves = sides.leading_out(self.best.free).any()
        return bool(runs_out or leaves or is_blot or not images.tiling.is_seen)

    def _missed(self) -> Mask:
        """The cells by the board that have the tiles' colour, if the ground has another."""
        looks, images, free, tile = self.looks, self.looks.images, self.best.free, self.tile
        if not tile or looks.hollow[tile.cells].any():
            return np.zeros_like(free)
        cells = beside(free) & ~free & (images.shown >= _LEAST_SLIVER)
        cells &= np.where(images.in_frame, looks.contrast(tile) > DISTINCT, images.tiling.is_gapped)
        return np.asarray(cells & (apart(images.colours, tile.colour) < FAINT))

    def _doubt_look(self, look: Look) -> None:
        """A start that is barely marked offers the next likeliest."""
        game, best, costs = self.game, self.best, self.costs
        if look.places[0] in self._doubted or len(game.doubts) >= _MOST_DOUBTS:
            return
        starts = [each for each, own in costs.items() if Role.START in own and each is not look]
        starts = [each for each in starts if best.free[each.cells].all()]
        if look.places[0] == best.start and starts:
            start = min(starts, key=lambda each: costs[each][Role.START]).places[0]
            self._doubt_rival(best._replace(start=start, ends=[*set(best.ends) - {start}]))
        elif game.holds(look.places[0]):
            cells = game.listed(look.places)
            game.doubt(Message("The mark at {cells} was not understood.", cells=cells), look.places)
            self._doubted += look.places
        else:
            game.doubt(_LEFT_OUT)

    def _has_options(self, rival: Meaning) -> bool:
        best = self.best
        keeps_marks = (rival.start or not best.start) and (rival.ends or not best.ends)
        return bool(keeps_marks and (rival.free == best.free).all())

    def _doubt_rival(self, rival: Meaning) -> None:
        """Say where it differs, if that is news, with the options that would take it."""
        game, best = self.game, self.best
        every = {c: (best.role_at(c), rival.role_at(c)) for c in cells_of(best.free | rival.free)}
        changes = {cell: roles for cell, roles in every.items() if len(set(roles)) > 1}
        is_news = changes and changes.keys().isdisjoint(self._doubted)
        if not is_news or len(game.doubts) >= _MOST_DOUBTS:
            return
        first = rival.start if rival.start and rival.start in changes else min(changes)
        cells = [cell for cell, roles in changes.items() if roles == changes[first]]
        self._doubted += cells
        role, other = (_ROLES[role] for role in changes[first])
        message = Message(
            "What is at {cells} was taken for {role}, but may be {other}.",
            cells=game.listed(cells),
            role=role,
            other=other,
        )
        if self._has_options(rival):
            game.offer(message, rival.start, rival.ends)
        else:
            game.doubt(message if game.holds(first) else _LEFT_OUT)


def _are_unlike_tiles(one: Look, other: Look) -> bool:
    return bool(apart(one.colour, other.colour) > VISIBLE and not one.alternates_with(other))


def _is_reddish(colour: Array) -> bool:
    """From orange to purple, however pale."""
    return bool(colour[0] > colour.min() + DISTINCT and colour[0] > colour.max() - VISIBLE)
