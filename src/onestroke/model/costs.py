"""What it costs to enter each cell.

`Grid.costs` is a flat array laid out like `Grid.cells`, with 0 under every wall. It holds bytes if
all costs are whole and under 256, and else `float64`, so equal costs are stored alike.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.grid import FREE, WALL_DOWN, WALL_RIGHT, Cell, Grid

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

DEAREST = 1e290  # so that the sum along any route is still a float


def with_costs(grid: Grid, costs: ArrayLike) -> Grid:
    """`grid` with a copy of `costs`. `inf` blocks a cell, and a blocked cell's cost is ignored.

    >>> grid = with_costs(Grid.padded(1, 3, bytes([1, 1, 0])), [[2, float("inf"), -1]])
    >>> grid.free_count, cost_rows(grid)
    (1, [[2, 0, 0]])
    """
    import numpy as np

    given, cells = _numbers(grid, costs), np.frombuffer(grid.cells, np.uint8)
    kept = grid.cells
    padded = np.zeros(len(cells), np.uint8 if given.dtype == np.uint8 else np.float64)
    inside = grid.unpadded(padded)
    np.add(given, 0, out=inside)  # which turns -0.0 to 0.0
    if grid.free_count < given.size:
        np.putmask(padded, cells == 0, 0)
    known: dict[Any, Any] = {}
    if padded.dtype != np.uint8:
        whole = grid.free_count == given.size  # then `given` has the range, in fewer bytes
        least, most = (float(f(given if whole else padded)) + 0 for f in (np.min, np.max))
        if 0 <= least <= most <= DEAREST:
            known = {cost_range: (least, most)} if whole else {}
        else:
            cells = _without(grid, padded == np.inf)
            kept = cells.tobytes()
            np.putmask(padded, cells == 0, 0)
            _check_range(inside)
        if _are_bytes(inside[0]) and _are_bytes(padded):  # one row settles it for most floats
            padded = padded.astype(np.uint8)
    priced = Grid(grid.rows, grid.cols, kept, padded)
    priced.keep(known)
    return priced


def costs_or_walls(grid: Grid) -> NDArray[Any]:
    """Floats laid out like `cells`: each cost, which is 1 by default, or `inf` for a wall."""
    import numpy as np

    costs = 1 if grid.costs is None else grid.costs
    return np.where(np.frombuffer(grid.cells, np.uint8), costs, np.float64("inf"))


def cost_rows(grid: Grid) -> list[list[float]] | None:
    """The costs as JSON holds them: whole numbers as integers, and 0 under a wall."""
    if grid.costs is None:
        return None
    rows: list[list[float]] = grid.unpadded(grid.costs).tolist()
    return rows if grid.costs.itemsize == 1 else [[*map(plain_number, row)] for row in rows]


def plain_number(cost: float) -> float:
    """`cost` as an integer if it is exactly one, so that it prints as 3 and not as 3.0."""
    return int(cost) if cost % 1 == 0 and cost <= 2**53 else cost


def cost_range(grid: Grid) -> tuple[float, float]:
    """The least and the greatest cost of a free cell. Ask for it through `Grid.prepared`."""
    if grid.costs is None or not grid.free_count:
        return 1, 1
    import numpy as np

    most = grid.costs.max()
    if np.count_nonzero(grid.costs) < grid.free_count:
        return 0, float(most)
    # Taking 1 from the bits wraps the walls' 0 round to the top: far quicker than a mask.
    bits = grid.costs.view(f"u{grid.costs.itemsize}")
    least = min((part - 1).min() for part in np.array_split(bits, 1 + len(bits) // 2**16)) + 1
    return float(least.view(grid.costs.dtype)), float(most)


def sample(grid: Grid) -> list[float]:
    """A few hundred of the costs above 0, from all over the board, in order of size."""
    if grid.costs is None:
        return [1]
    costs = grid.costs[:: sample_spacing(grid)]
    return sorted(costs[costs > 0].tolist()) or [1]


def sample_spacing(grid: Grid) -> int:
    return len(grid.cells) // 256 | 1


def dearness(grid: Grid) -> NDArray[Any]:
    """For shading, each cost from 0, the least, to 1. A few huge ones leave the rest apart."""
    import numpy as np

    assert grid.costs is not None
    (least, most), costs = grid.prepared(cost_range), sample(grid)
    unit = costs[len(costs) // 2]
    low, high = np.log([least + unit, most + unit])
    shares: NDArray[Any] = np.log(np.maximum(grid.costs, least, dtype=float) + unit) - low
    shares /= high - low or 1
    return shares


def _numbers(grid: Grid, costs: ArrayLike) -> NDArray[Any]:
    import numpy as np

    try:
        array = np.asarray(costs)
    except ValueError:  # ragged rows
        array = np.empty(0)
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise BoardError(Message("Costs are rows of numbers, all of one length."))
    if array.shape != (grid.rows, grid.cols):
        raise BoardError(
            Message(
                "The costs are {height}×{width}, but the board is {rows}×{cols}.",
                height=array.shape[0],
                width=array.shape[1],
                rows=grid.rows,
                cols=grid.cols,
            )
        )
    small = array.dtype.kind != "f" and array.size and 0 <= array.min() <= array.max() <= 255
    return array.astype(np.uint8, copy=False) if small else array


def _without(grid: Grid, blocked: NDArray[Any]) -> NDArray[Any]:
    """The grid's cells with more of them blocked, less the thin walls that then part nothing."""
    import numpy as np

    cells: NDArray[Any] = np.frombuffer(grid.cells, np.uint8) * ~blocked
    if grid.has_walls:
        cells[:-1][blocked[1:]] &= FREE | WALL_DOWN
        cells[: -grid.stride][blocked[grid.stride :]] &= FREE | WALL_RIGHT
    return cells


def _check_range(costs: NDArray[Any]) -> None:
    sound = (costs >= 0) & (costs <= DEAREST)
    if not sound.all():
        cell = divmod(int(sound.argmin()), costs.shape[1])
        raise bad_cost(cell, float(costs[cell]))


def bad_cost(cell: Cell, cost: float) -> BoardError:
    return BoardError(
        Message(
            "The cost of {cell} is {cost:g}. A cost is from 0 to {most:g}, or inf for a wall.",
            cell=cell,
            cost=cost,
            most=DEAREST,
        )
    )


def _are_bytes(costs: NDArray[Any]) -> bool:
    return bool(costs.max(initial=0) <= 255 and (costs.astype("u1") == costs).all())
