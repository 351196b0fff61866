"""NumPy's `.npy` files."""

from __future__ import annotations

import warnings
from contextlib import suppress
from functools import partial
from io import BytesIO
from math import inf
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onestroke.base.errors import BoardError
from onestroke.base.limits import check_size
from onestroke.base.messages import Message
from onestroke.model.masks import grid_of_mask
from onestroke.model.reading import ReadOptions
from onestroke.readers.layout import Layout, Reader
from onestroke.readers.text import costs, grids
from onestroke.readers.text.table import Alphabet, Table, place_in_array


def reader(data: bytes) -> Reader:
    array = _unpacked(data)
    check_size(*array.shape)
    return partial(_read, array)


def _read(array: NDArray[Any], options: ReadOptions) -> Layout:
    """True is free, as in `Board.from_array`. Anything else is read as if it were typed."""
    if array.dtype.kind in "biuf" and options.format == "costs":
        return costs.layout_of(array)
    if array.dtype.kind == "b" and not options.format and options.blocked is None:
        return Layout("npy", grid_of_mask(array, doubting=False)[0])
    values, places = np.unique(array, return_inverse=True)
    alphabet = Alphabet()
    codes = np.array([ord(alphabet[_spelt(value.item())]) for value in values], "<u4")
    rows = [row.tobytes().decode("utf-32-le") for row in codes[places.reshape(array.shape)]]
    return grids.read(Table(rows, place_in_array, alphabet), options)


def _unpacked(data: bytes) -> NDArray[Any]:
    """Unlike `np.load`, this takes no memory for whatever size the header states."""
    file, npy = BytesIO(data), np.lib.format
    with suppress(ValueError, TypeError, OverflowError, SyntaxError, TokenError):
        first = npy.read_magic(file) == (1, 0)
        header = npy.read_array_header_1_0 if first else npy.read_array_header_2_0
        with warnings.catch_warnings(action="ignore"):  # of files from Python 2
            shape, by_columns, dtype = header(file)
        sides = shape if len(shape) == 2 else tuple(side for side in shape if side != 1)
        if len(sides) == 2 and dtype.kind in "biufSU" and min(sides) > 0:
            flat = np.frombuffer(data, dtype, sides[0] * sides[1], file.tell())
            flat = flat.astype(str) if dtype.kind == "S" else flat
            return flat.reshape(sides, order="F" if by_columns else "C")
    raise BoardError(
        Message("The .npy file is damaged, or is not one two-dimensional array of cells.")
    )


def _spelt(value: object) -> str:
    if isinstance(value, float) and not abs(value) < inf:
        return "#"
    return str(int(value) if isinstance(value, bool) else value)
