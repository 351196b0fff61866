"""An array that was saved as a picture: a pixel for each cell, and no drawing at all."""

import numpy as np
from PIL.Image import Image

from onestroke.base.messages import Message
from onestroke.model.masks import grid_of_mask
from onestroke.model.picture import Picture
from onestroke.model.puzzle import Puzzle
from onestroke.model.reading import Doubt, Reading, ReadOptions
from onestroke.readers.pictures.masks import Mask, box_of

_DARK_BORDER, _LIGHT_BORDER = 0.7, 0.9  # of the ring; open floor is often light all round
_MOST_WALLS = 0.7  # of the inside of a maze; more is a solid block
MOST_PIXELS = 32  # across: too few for a drawing of anything
_LEAST_BORDERED = 5  # pixels each way: a border, two corridors and a wall between them
_LEAST_ENLARGED = 10  # pixels each way; a smaller array may lack lone cells by chance


def read_bitmap(image: Image) -> Reading | None:
    """A small picture of two shades, unless it has a maze's border, whose gaps would be ends."""
    if max(image.size) > MOST_PIXELS or not _has_two_shades(image):
        return None
    grey = np.asarray(image.convert("L"))
    free = grey > grey.min()
    if _has_border(~free, _DARK_BORDER) or _has_border(free, _LIGHT_BORDER) or _is_enlarged(free):
        return None
    xs, ys = (tuple(at + 0.5 for at in range(side)) for side in image.size)
    note = Message("Each pixel was read as a cell, and the lighter ones as free.")
    puzzle = Puzzle(grid_of_mask(free, doubting=False)[0])
    return Reading(puzzle, None, "picture", (note,), picture=Picture(image, xs, ys, 1))


def offers(image: Image) -> list[Doubt]:
    """For a larger picture of two shades in which no board was found."""
    message = Message("Each pixel may be a cell, with the white ones free.")
    return [Doubt(message, ReadOptions(cell="1"))] if _has_two_shades(image) else []


def _has_two_shades(image: Image) -> bool:
    return len(image.getcolors(2) or ()) == 2


def _has_border(walls: Mask, share: float) -> bool:
    """Whether they ring a floor, but for two gaps, or along a `share` of the ring."""
    if not walls.any() or min((box := walls[box_of(walls)]).shape) < _LEAST_BORDERED:
        return False
    inside = box[1:-1, 1:-1]
    gaps, ring = (~box).sum() - (~inside).sum(), box.size - inside.size
    return bool(gaps <= max(2, (1 - share) * ring) and inside.mean() < _MOST_WALLS)


def _is_enlarged(free: Mask) -> bool:
    """Whether no cell stands alone in its row or column, as where each takes several pixels."""
    changes = [np.diff(each, axis=0) for each in (free, free.T)]
    lone = any((change[1:] & change[:-1]).any() for change in changes)
    return (
        min(free.shape) >= _LEAST_ENLARGED and not lone and any(change.any() for change in changes)
    )
