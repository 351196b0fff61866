"""Working memory that costs a search no more than the part of the board that it explores."""

from __future__ import annotations

from collections.abc import Callable
from struct import calcsize
from typing import Any, Generic, Literal, TypeVar, cast

from onestroke.base.buffers import ints
from onestroke.model.grid import Grid

T = TypeVar("T")
Code = Literal["B", "H", "i", "I", "q", "Q"]


def zeros(code: Code, count: int) -> memoryview:
    """An array of zeros. The system supplies each page of a large one when it is first touched."""
    size = count * calcsize(code)
    return ints((size + 3) // 4).cast("B")[:size].cast(code)


def float_zeros(count: int) -> memoryview[float]:
    return zeros("B", 8 * count).cast("d")


def grown(items: memoryview[T], count: int) -> memoryview[T]:
    """A copy of an array of `zeros`, lengthened to `count` items."""
    old = memoryview(items)
    new: memoryview[Any] = zeros(cast("Code", old.format), count)
    new[: len(old)] = old
    return new


class borrowed(Generic[T]):  # noqa: N801
    """A searcher that no other thread is using: one left by an earlier query, or `make(grid)`."""

    def __init__(self, grid: Grid, make: Callable[[Grid], T]) -> None:
        self.idle = grid.prepared(_shelves).setdefault(make, [])
        try:
            self.searcher: T = self.idle.pop()
        except IndexError:
            self.searcher = make(grid)

    def __enter__(self) -> T:
        return self.searcher

    def __exit__(self, fault: object, *_: object) -> None:
        if fault is None:  # a fault may have left it half changed
            self.idle.append(self.searcher)


def shelved(grid: Grid) -> list[Any]:
    """Every searcher that is waiting to be borrowed."""
    return [searcher for idle in grid.prepared(_shelves).values() for searcher in idle]


def _shelves(_: Grid) -> dict[object, list[Any]]:
    return {}
