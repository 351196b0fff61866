"""The shape of a board as kernels see it: one flat array of bytes inside a blocked border.

A cell's byte is 0 if it is blocked, else `FREE`, with `WALL_RIGHT` and `WALL_DOWN` where a wall
parts it from a free neighbour. A *way* is 0 to 3 for right, down, left, up; `way ^ 2` leads back.
Costs, where a board has them, lie in a second array of the same shape: see `costs.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from onestroke.base._links import count_nonzero, fill_links

if TYPE_CHECKING:
    from numpy.typing import NDArray

Cell = tuple[int, int]
Wall = tuple[Cell, Cell]
T = TypeVar("T")

FREE, WALL_RIGHT, WALL_DOWN = 1, 2, 4
LETTERS = "RDLU"
STEPS: dict[str, Cell] = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}
DIAGONALS: dict[str, Cell] = {"3": (1, 1), "1": (1, -1), "7": (-1, -1), "9": (-1, 1)}  # keypad


class cached(Generic[T]):  # noqa: N801
    """`functools.cached_property` without the lock that all instances share in Python 3.11."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.name = compute, compute.__name__
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.name] = self.compute(instance)
        return value


class Grid:
    """Holes, walls and costs. Boards that differ only in marks share one, and what it prepared."""

    def __init__(
        self, rows: int, cols: int, cells: bytes, costs: NDArray[Any] | None = None
    ) -> None:
        self.rows, self.cols, self.cells, self.costs = rows, cols, cells, costs
        self.stride = cols + 2
        self._prepared: dict[Callable[[Grid], Any], Any] = {}

    @classmethod
    def padded(cls, rows: int, cols: int, cells: bytes | bytearray) -> Grid:
        """Put the border round `rows * cols` cell bytes."""
        view, edge = memoryview(cells), bytes(cols + 1)
        lines = [view[at : at + cols] for at in range(0, rows * cols, cols)]
        return cls(rows, cols, b"\0\0".join([edge, *lines, edge]))

    def __reduce__(self) -> tuple[type[Grid], tuple[object, ...]]:
        return Grid, (self.rows, self.cols, self.cells, self.costs)

    def index(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cell(self, index: int) -> Cell:
        row, col = divmod(index, self.stride)
        return row - 1, col - 1

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def row(self, row: int) -> bytes:
        first = self.index((row, 0))
        return self.cells[first : first + self.cols]

    def is_framed(self) -> bool:
        """Whether every cell along its four edges is blocked."""
        sides = (self.cells[col :: self.stride] for col in (1, self.cols))
        return not any(map(any, (self.row(0), self.row(self.rows - 1), *sides)))

    def unpadded(self, values: NDArray[Any]) -> NDArray[Any]:
        """A `rows × cols` view of an array that is laid out like `cells`."""
        return values.reshape(-1, self.stride)[1:-1, 1:-1]

    def walls(self) -> Iterator[Wall]:
        if self.has_walls:
            for index, byte in enumerate(self.cells):
                if byte & WALL_RIGHT:
                    yield self.cell(index), self.cell(index + 1)
                if byte & WALL_DOWN:
                    yield self.cell(index), self.cell(index + self.stride)

    @property
    def offsets(self) -> tuple[int, int, int, int]:
        """What a step each way adds to an index."""
        return 1, self.stride, -1, -self.stride

    @property
    def eight_offsets(self) -> list[int]:
        """The same, and then for each of the `DIAGONALS`."""
        return [down * self.stride + right for down, right in (STEPS | DIAGONALS).values()]

    @cached
    def free_count(self) -> int:
        return count_nonzero(self.cells)

    @cached
    def has_walls(self) -> bool:
        return any(
            FREE | wall in self.cells for wall in (WALL_RIGHT, WALL_DOWN, WALL_RIGHT | WALL_DOWN)
        )

    @cached
    def links(self) -> bytes:
        """For each cell, bit `1 << way` is set if a step that way is legal."""
        links = bytearray(len(self.cells))
        fill_links(self.cells, self.stride, links)
        return bytes(links)

    def prepared(self, prepare: Callable[[Grid], T]) -> T:
        """`prepare(self)`, kept for as long as the grid lives. Threads all get the same one."""
        if prepare not in self._prepared:
            self._prepared.setdefault(prepare, prepare(self))
        kept: T = self._prepared[prepare]
        return kept

    def keep(self, prepared: dict[Callable[[Grid], Any], Any]) -> None:
        """Say what `prepared` is to give: it is known already, or the arrays have been changed."""
        self._prepared.update(prepared)

    def forget(self, prepare: Callable[[Grid], Any]) -> None:
        self._prepared.pop(prepare, None)

    @property
    def has_costs(self) -> bool:
        return self.costs is not None

    def lent(self, width: int) -> AbstractContextManager[Grid]:
        """An equal grid, ready for a unit of that width to search until the block ends."""
        return nullcontext(self)
