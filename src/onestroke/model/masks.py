"""A grid from an array in which true is free, copied once."""

from __future__ import annotations

from io import BytesIO
from typing import TYPE_CHECKING, Any

import numpy as np

from onestroke.base.errors import BoardError
from onestroke.base.limits import check_size
from onestroke.base.messages import Message
from onestroke.model.grid import FREE, Grid
from onestroke.model.reading import Doubt

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_MIXED = Message(
    "The array holds several values, and all but 0 were read as free. "
    "Pass a mask, such as array == 0, and any costs as costs=."
)


def grid_of_mask(free: ArrayLike, *, doubting: bool) -> tuple[Grid, tuple[Doubt, ...]]:
    """If `doubting`, an array that may be no mask at all gives a doubt."""
    try:
        array = np.asarray(free)
    except ValueError:  # ragged rows
        array = np.empty(0)
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise BoardError(
            Message("A board's array has rows of equal length, of booleans or numbers.")
        )
    rows, cols = array.shape
    check_size(rows, cols)
    cells = BytesIO(bytes((rows + 2) * (cols + 2)))  # the one way to fill bytes with no copy
    padded = np.frombuffer(cells.getbuffer(), np.bool_).reshape(rows + 2, cols + 2)
    inside = padded[1:-1, 1:-1]
    inside[...] = array
    mixed = array.dtype.kind != "b" and _drop_non_finite(array, inside) and doubting
    if padded.view(np.uint8).max() > FREE:  # a view of bytes as booleans may hold any value
        np.not_equal(padded.view(np.uint8), 0, out=padded)
    del padded, inside
    return Grid(rows, cols, cells.getvalue()), (Doubt(_MIXED),) * mixed


def _drop_non_finite(array: NDArray[Any], free: NDArray[np.bool_]) -> bool:
    """Block `inf` and NaN in `free`. Are the cells left free negative, or of several values?"""
    most = array.max()
    if array.dtype.kind != "f" and most <= 1:
        return array.dtype.kind == "i" and bool(array.min() < 0)
    if most > 0 and np.isfinite(most) and np.count_nonzero(array == most) == np.count_nonzero(free):
        return False
    free &= np.isfinite(array)
    values = array[free]
    return bool(values.size and not 0 < values.min() == values.max())
