"""What each look may mean, and how surprising that would be.

Surprise is a cost: at 1 a thing is common enough, at 3 it is unusual, and at 5 it is rare. Each
trait runs from 0 to 1, between the measure at which it is plainly absent and plainly there.
"""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from onestroke.readers.pictures.colours import FAINT, NOISE, STARK
from onestroke.readers.pictures.games.looks import LEAST_MARK, MOST_ENDS, PLAINLY_ODD, Look, Looks
from onestroke.readers.pictures.games.sides import between
from onestroke.readers.pictures.masks import Array, Mask, filled_box, parts_of

# The measures at which each trait is plainly absent, and plainly there.
_RIDGE = 5, 14  # of colour, round a tile that is a mere outline
_CHROMA = 40, 90  # tiles are greyish, and paint is not
_SHARE_OUTLINED = 0.1, 0.6  # of a family's cells; some bare ones are fenced in by tiles
_OWN_OUTLINE = 0.5, 0.9  # of one cell's outline; its neighbours may lend it half
_OFF_CENTRE = 1.5, 4  # pixels of a patch; a button keeps to no lattice
_LIGHTNESS = 90, 130  # of the lightest channel; obstacles are mostly darker
_LIGHTER = 10, 35  # than the ground, as the tiles of a dark theme are
_CONTRAST = 12, 30  # with the ground, from noise to another shade
_OUTLINED_CONTRAST = 5, 12  # less will do where an outline bears it out
_MAJORITY = 0.45, 0.7  # of the outlined cells, which are too many for holes
_PAINT_LIGHTNESS = 140, 200  # a darker tile among the paint is rather the start
_REAL_ODDNESS = 0.8, 1.5  # either side of 1, by which tiles differ anyway
_MARK_SIZE = 0, 0.6  # of a cell's middle
_LIT_UP = 20, 80  # over the paint, summed over the channels

_LEAST_RED = 120  # a darker red is brown
_MOST_BESIDE_RED = 0.45  # of the red, in green or blue; more makes orange or pink
_PLAINER_RIDGES = 0.75  # the quantile that counts, since a stroke hides some ridges
_FEW = 3  # cells, of which a share says too little
_ONLY_LIGHTER = 0.7  # how light a dark cell counts as, on a darker ground
_LOOSE = 0.3  # how far astray a cell counts as, off the board and with no outline
_LEAST_LINE_VIVIDNESS = 0.4  # even a grey line is unlike an obstacle

# The costs of a family as holes.
_HOLE_LIKE_TILE = 3  # obstacles look unlike tiles
_MOST_COUNTED = 10  # such cells, which add to that cost
_CELLS_PER_COST = 5  # so many of them add 1
_HOLE_LIKE_PAINT = 2  # obstacles look unlike paint
_HOLES_IN_MAJORITY = 10  # most cells are free
_HOLE_OUTLINED = 2  # as a vivid tile, or as a plain one where other holes are bare
_HOLE_WITHOUT_TWIN = 2  # obstacles are repeated, and a lone figure is rather a mark
_HOLES_IN_ONE_PIECE = 2  # holes are scattered, and the tiles that are left are not
_HOLE_OVER_LINE = 3  # a line runs under the start or an end
_HOLE_IS_LINE = 6  # obstacles seldom join up into one path

# The costs of a family as tiles, plain or played.
_TILE_UNLIKE_TILE = 2.5  # tiles are flat, light and plain to see
_TILE_NOT_OUTLINED = 3  # the lattice was found by their outline
_LONE_TILE = 0.7  # one of a kind is rather a mark
_LONE_TILE_VIVID = 2  # the more so if it has a mark's colour
_LONE_TILE_OVER_LINE = 3  # or if the line runs under it
_PLAYED = 1.3  # less 1 if it is flat; a little is left, so that a tie goes to plain tiles
_PLAYED_DULL_OR_ASTRAY = 3  # paint is vivid, but so are buttons
_PLAYED_UNSEEN = 2  # paint shows against the ground, and fills a tile's outline
_LONE_PLAYED = 2  # less 1 if it is light, since a dark tile is rather the start

# The costs of a mark on a family.
_MARK_IGNORED = 4  # a bold mark means something
_HEAD = 1  # but at a tip of the line, it may only show where the player is
_LONE_MARK_AS_HOLE = 6  # obstacles are repeated
_MARKS_AS_HOLES = 2  # holes are more often bare cells than marked tiles
_VIVID_MARKS_AS_HOLES = 2  # and obstacles are dull

# The costs of a look as the start or an end.
_FAINT_ON_LINE = 3  # the tip of a line needs little to mark it
_FAINT_ON_TILE = 5.5  # elsewhere a faint mark is noise
_UNSEEN = 5  # a mark is meant to be seen
_DARK = 2  # a dark cell is rather an obstacle
_DULL = 0.8  # most marks are vivid, but white is common too
_ASTRAY = 6  # it is a button
_MID_LINE = 4  # a line does not run through its start or its end
_LETTER = 4  # what an S, E or G counts for, against any other role
_MOST_FOR_MARK = 4.5  # a look that costs more is not tried as either
_OVER_LINE = 2.5  # in favour of the start, from under which the line comes
_START = 0.5  # keeps the cost above 0 once the mark's size is taken off
_CHROMA_PER_COST = 400  # so much that it only breaks ties
_RED_END = 0.5  # red is the usual colour of a goal
_OTHER_END = 4.5  # few games mark an end at all


class Role(Enum):
    TILE = auto()
    PLAYED = auto()
    HOLE = auto()
    START = auto()
    END = auto()
    NOTHING = auto()  # a mark that leaves its cell what its family is


Costs = dict[Role, float]


class _Traits(NamedTuple):
    vivid: float  # as paint and marks are, and few tiles
    flat: float  # with nothing on it
    outlined: float  # like a tile
    seen: float  # against the ground
    light: float  # as few obstacles are
    astray: float  # out of step with the board, like a button
    inside: bool  # the box round the tiles
    covered: bool  # the drawn line runs under it


def ramp(value: float, absent: float, there: float) -> float:
    return float(min(max((value - absent) / (there - absent), 0), 1))


def is_red(colour: Array) -> bool:
    red, green, blue = colour
    return bool(red > _LEAST_RED and max(green, blue) < _MOST_BESIDE_RED * red)


def role_costs(looks: Looks) -> dict[Look, Costs]:
    """The roles that each look can have."""
    box = filled_box(looks.line.cells | _plain_tiles(looks))
    inner = [look for look in looks.all if (look.cells & box & ~looks.outlined).any()]
    is_bare = any(looks.contrast(look) < FAINT for look in inner)  # holes are seldom of two kinds
    costs = {}
    for look in looks.all:
        traits = _traits(looks, look, box)
        found = _as_mark(look, traits) if look.on else _as_family(looks, look, traits, is_bare)
        if looks.may_be_head(look):
            found[Role.NOTHING] = min(found[Role.NOTHING], _HEAD)
        if len(look.places) <= MOST_ENDS and not look.is_line:
            found |= _as_start_or_end(looks, look, traits, found)
        costs[look] = found
    return costs


def _plain_tiles(looks: Looks) -> Mask:
    tiles = looks.hollow & (np.ptp(looks.images.colours, axis=2) < STARK)
    for look in looks.all:
        is_plain = len(look.places) > 1 or look.marked < LEAST_MARK
        if is_plain and not look.on and looks.images.seeds[look.cells].any():
            tiles |= look.cells & looks.outlined
    return np.asarray(tiles)


def _traits(looks: Looks, look: Look, box: Mask) -> _Traits:
    cell, count = look.places[0], len(look.places)
    is_tile = max(
        ramp(np.quantile(looks.ridges[look.cells], _PLAINER_RIDGES), *_RIDGE),
        looks.under_line[cell],
    )
    if not looks.images.tiling.is_gapped and looks.contrast(look) < NOISE:  # squared paper
        is_tile = max(is_tile, between(look.cells & looks.images.seeds).any())
    vivid, inside = ramp(np.ptp(look.colour), *_CHROMA), bool(box[look.cells].any())
    if count > _FEW or looks.hollow[cell]:
        outlined = ramp(looks.outlined[look.cells].mean(), *_SHARE_OUTLINED)
    else:
        outlined = ramp(np.median(looks.images.outlined[look.cells]), *_OWN_OUTLINE)
    astray = 0 if inside or count > MOST_ENDS else ramp(looks.off_centre(cell), *_OFF_CENTRE)
    light = max(
        ramp(look.colour.max(), *_LIGHTNESS),
        _ONLY_LIGHTER * ramp(looks.brightness(look), *_LIGHTER),
    )
    return _Traits(
        vivid=vivid,
        flat=1 - ramp(look.marked, LEAST_MARK / 2, 2 * LEAST_MARK),
        outlined=outlined,
        seen=max(ramp(looks.contrast(look), *_CONTRAST), is_tile),
        light=max(light, vivid, is_tile),
        astray=0 if inside else max(astray, _LOOSE * (1 - outlined)),
        inside=inside,
        covered=count == 1 and cell in looks.line.covered,
    )


def _as_family(looks: Looks, look: Look, traits: _Traits, has_bare_holes: bool) -> Costs:
    vivid, flat, outlined, seen, light, astray, inside, covered = traits
    count = len(look.places)
    shaped, lone = flat * outlined, count == 1
    tile = shaped * seen * light
    hole = tile * (_HOLE_LIKE_TILE + min(count, _MOST_COUNTED) / _CELLS_PER_COST)
    hole += _HOLE_LIKE_PAINT * vivid * seen * max(inside, shaped, lone * outlined)
    hole += _HOLES_IN_MAJORITY * tile * ramp(count / looks.outlined.sum(), *_MAJORITY)
    unexpected = vivid + (1 - vivid) * flat * seen * has_bare_holes
    hole += _HOLE_OUTLINED * outlined * inside * unexpected
    hole += _HOLE_WITHOUT_TWIN * lone * inside * (1 - flat) * light
    if count > 2 and parts_of(look.cells, diagonal=False).labels.max() == 1:
        is_drawn = outlined * max(seen, ramp(looks.contrast(look), *_OUTLINED_CONTRAST))
        hole += is_drawn * _HOLES_IN_ONE_PIECE * (flat + vivid)
    as_line = _HOLE_IS_LINE * look.is_line * max(vivid, _LEAST_LINE_VIVIDNESS)
    hole = (hole + _HOLE_OVER_LINE * covered + as_line) * (1 - astray)
    if look.is_line:
        return {Role.HOLE: hole, Role.PLAYED: 0}
    if not (outlined or lone):
        return {Role.HOLE: hole}
    plain = _TILE_UNLIKE_TILE * (1 - tile) + _TILE_NOT_OUTLINED * (1 - outlined)
    played = (
        _PLAYED
        - flat
        + _PLAYED_DULL_OR_ASTRAY * (1 - vivid + astray)
        + _PLAYED_UNSEEN * (2 - outlined - seen)
        + _DARK * (1 - ramp(look.colour.max(), *_LIGHTNESS))
    )
    if lone:
        plain += _LONE_TILE + _LONE_TILE_VIVID * vivid + _LONE_TILE_OVER_LINE * covered
        played += _LONE_PLAYED - ramp(look.colour.max(), *_PAINT_LIGHTNESS)
    return {Role.HOLE: hole, Role.TILE: plain, Role.PLAYED: played}


def _as_mark(look: Look, traits: _Traits) -> Costs:
    """A mark that is repeated, and dull, may make obstacles of its tiles."""
    ignored = _MARK_IGNORED * _boldness(look, traits) + traits.covered
    as_holes = _MARKS_AS_HOLES + _VIVID_MARKS_AS_HOLES * traits.vivid
    return {
        Role.NOTHING: ignored * (1 - traits.astray),
        Role.HOLE: _LONE_MARK_AS_HOLE if len(look.places) == 1 else as_holes,
    }


def _boldness(mark: Look, traits: _Traits) -> float:
    """Something that has no twin, and yet is like other cells, is a trick of the light."""
    is_real = 1 if len(mark.places) > 1 else ramp(mark.oddness, *_REAL_ODDNESS)
    return max(ramp(mark.oddness, 1, PLAINLY_ODD), (1 - traits.flat) * is_real)


def _as_start_or_end(looks: Looks, look: Look, traits: _Traits, others: Costs) -> Costs:
    vivid, flat, outlined, seen, light, astray, inside, covered = traits
    cell, line = look.places[0], looks.line
    if look.on:
        faint = (_FAINT_ON_LINE if look.on.is_line else _FAINT_ON_TILE) * (
            1 - max(_boldness(look, traits), covered)
        )
    else:
        faint = _UNSEEN * (1 - max(seen, 1 - flat)) + _DARK * (1 - light) + _DULL * (1 - vivid)
        faint += (not inside) * (1 - flat * outlined)
    cost = faint + _ASTRAY * astray + _MID_LINE * (len(line.links.get(cell, ())) > 1)
    is_written = (flat < 1 or look.oddness > 1) and (inside or looks.outlined[cell])
    sign = looks.sign(cell) if is_written and astray < 1 else None
    if sign in ("E", "G") and not (look.on and look.on.is_line):  # or the line's tip is its bar
        return {role: other + _LETTER for role, other in others.items()} | {
            Role.END: _ASTRAY * astray
        }
    cost -= faint * (sign == "S")
    if len(look.places) > 1 or cost > _MOST_FOR_MARK:
        return {}
    red = is_red(look.colour)
    start = cost + red - _OVER_LINE * covered - _LETTER * (sign == "S")
    start += _START + (flat - ramp(look.marked, *_MARK_SIZE)) / 2  # of two marks, it is the larger
    start += np.ptp(look.colour) / _CHROMA_PER_COST  # of two painted tiles, the duller is the start
    if look.on and look.on.paint is not None:  # the newest tile may be lit up
        start += ramp(looks.images.colours[cell].sum() - look.on.paint.sum(), *_LIT_UP)
    is_goal = red and not (look.on and is_red(look.on.colour))
    return {Role.START: start, Role.END: cost + (_RED_END if is_goal else _OTHER_END)}
