"""Units wider than a cell: a square walks a board of the places where it fits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from onestroke.model.grid import Grid

if TYPE_CHECKING:
    from numpy.typing import NDArray


def places(grid: Grid, width: int) -> Grid:
    """A grid that is free where a square has room for its top left cell. It has no thin wall.

    >>> places(Grid.padded(2, 3, bytes([1, 1, 1, 1, 1, 0])), 2).row(0)
    b'\\x01\\x00\\x00'
    """
    if width == 1:
        return grid
    kept = grid.prepared(places_by_width)
    if width not in kept:
        kept[width] = _eroded(grid, width)
    return kept[width]


def covered(grid: Grid, route: NDArray[Any], width: int) -> Sequence[int]:
    """The index of each cell that a square covers as its top left cell follows `route`."""
    import numpy as np

    cells = np.zeros(len(grid.cells), np.bool_)
    cells[route] = True
    for shift in _doublings(grid, width):
        cells[shift:] |= cells[:-shift]
    return np.flatnonzero(cells).data


def places_by_width(_: Grid) -> dict[int, Grid]:
    return {}


def blockers(grid: Grid, layout: Grid, width: int) -> tuple[int, NDArray[Any]]:
    """For each place, the holes under the square. Where it never fits, more than there can be.

    `layout` is the grid with no holes. A square too wide for it is given as a narrower one.
    """
    import numpy as np

    holes = np.frombuffer(grid.cells, np.uint8).reshape(-1, grid.stride) == 0
    width = min(width, grid.rows + 1, grid.cols + 1)
    sums = holes.cumsum(0, np.intc).cumsum(1, np.intc)
    counts = np.zeros_like(sums)
    down = sums[width:] - sums[:-width]
    counts[1 : len(down) + 1, 1 : grid.stride - width + 1] = down[:, width:] - down[:, :-width]
    counts.reshape(-1)[np.frombuffer(places(layout, width).cells, np.uint8) == 0] = 1 << 30
    return width, counts.reshape(-1)


def _eroded(grid: Grid, width: int) -> Grid:
    """A square fits where each 2×2 within it has all four sides open."""
    import numpy as np

    links, corner = np.frombuffer(grid.links, np.uint8), grid.stride + 1
    fits = np.zeros(len(links), np.bool_)
    if width <= min(grid.rows, grid.cols):
        fits[:-corner] = links[:-corner] & links[corner:] >> 2 & 3 == 3
        for shift in _doublings(grid, width - 1):
            fits[:-shift] &= fits[shift:]
    costs = None if grid.costs is None else grid.costs * fits
    return Grid(grid.rows, grid.cols, fits.tobytes(), costs)


def _doublings(grid: Grid, side: int) -> Iterator[int]:
    """The shifts that grow a cell to a square of `side`, each joining two copies of the last."""
    size = 1
    while size < side:
        more = min(size, side - size)
        yield from (more, more * grid.stride)
        size += more
