"""Matrices of costs: each number is what a route pays to enter that cell."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from onestroke.base.limits import check_size
from onestroke.base.messages import Message
from onestroke.model.costs import with_costs
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.layout import Layout, grid_without
from onestroke.readers.text import signs
from onestroke.readers.text.document import Document
from onestroke.readers.text.labels import unlabelled
from onestroke.readers.text.marks import only_start
from onestroke.readers.text.table import Table

_COST = r"(?i)[-+]?(?:(?:[0-9]+[.,]?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf(?:inity)?)"
_OTHER_COSTS = dict.fromkeys(signs.WALLS | signs.CROSSES | {"∞"}, inf) | dict.fromkeys("SsEe", 1)


def read(table: Table, options: ReadOptions) -> Layout:
    numbers = {n: float(n.replace(",", ".")) for n in table.counts if re.fullmatch(_COST, n)}
    costs = _OTHER_COSTS | numbers | dict.fromkeys(table.named(options.blocked or ""), inf)
    if strays := table.counts.keys() - costs.keys():
        raise table.stray(strays, Message("a cost, or 0 for a wall"))
    layout = layout_of(np.array([[costs[n] for n in row] for row in table.symbols()]))
    layout = layout._replace(start=only_start(table, {*"Ss"}), ends=table.cells("Ee"))
    return layout.noting(*_doubt_thousands(table))


def _doubt_thousands(table: Table) -> Iterator[Doubt]:
    """`1,200` is sure only beside a decimal comma, and `1.200` only with none."""
    numbers = [number.strip(' "') for number in table.spellings]
    grouped = [n for n in numbers if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", n)]
    others = set(numbers).difference(grouped)
    unsure = "." if any(re.fullmatch("[0-9]+,[0-9]+", n) for n in others) else ","
    if number := next((n for n in grouped if unsure in n), None):
        yield Doubt(
            Message("{number} was read as a decimal. If not, remove its mark.", number=number)
        )


def read_bare(document: Document, options: ReadOptions) -> Layout | None:
    """Bare numbers are left to NumPy, since they may be too many and too varied for a `Table`."""
    lines, remarks = unlabelled(document.lines)
    rows = [line.text for line in lines if line.text.strip()]
    if options.blocked is None and rows and re.search(r"[0-9][ \t,]", rows[0]):
        with suppress(ValueError):
            array = np.loadtxt(
                rows, comments=None, delimiter="," if "," in rows[0] else None, ndmin=2
            )
            return None if np.isnan(array).any() else layout_of(array).noting(*remarks)
    return None


def layout_of(array: NDArray[Any]) -> Layout:
    """0 or less is a wall."""
    check_size(*array.shape)
    grid = with_costs(grid_without(*array.shape), np.where(array <= 0, inf, array))
    return Layout("costs", grid, job="maze")


def numbers_of(rows: object) -> NDArray[Any] | None:
    """The rows of a JSON value, if they hold only numbers, and nulls for walls."""
    if isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        with suppress(ValueError):  # ragged rows
            array = np.array([[inf if cost is None else cost for cost in row] for row in rows])
            return array if array.ndim == 2 and array.dtype.kind in "iuf" else None
    return None
