"""The marks that a player pencils in between cells."""

from typing import NamedTuple

from onestroke.model.grid import Cell

Link = tuple[Cell, Cell]
"""Two neighbouring cells, in reading order."""


class Pencil(NamedTuple):
    """`links` must be in the stroke, and those `crossed` out cannot be."""

    links: tuple[Link, ...] = ()
    crossed: tuple[Link, ...] = ()
