"""Working memory that costs a search no more than the part of the board that it explores."""

from __future__ import annotations

import mmap
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal, TypeVar, cast

from onestroke.grid import Grid

T = TypeVar("T")
Code = Literal["B", "i", "q", "Q"]

_ITEM_BYTES = {"B": 1, "i": 4, "q": 8, "Q": 8}
_WORTH_MAPPING = 1 << 16


def zeros(code: Code, count: int, *, huge: bool = False) -> memoryview:
    """An array of zeros. The system supplies each page of a large one when it is first touched.

    `huge` asks for pages of megabytes, which suit an array that will be filled from one end.
    """
    size = count * _ITEM_BYTES[code]
    if size < _WORTH_MAPPING:
        return memoryview(bytearray(size)).cast(code)
    pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    if sys.platform == "linux" and huge:
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages).cast(code)


def grown(items: memoryview, count: int) -> memoryview:
    """A copy of an array of `zeros`, lengthened to `count` items."""
    old = memoryview(items)
    new = zeros(cast("Code", old.format), count)
    new[: len(old)] = old
    return new


@contextmanager
def borrowed(grid: Grid, make: Callable[[Grid], T]) -> Iterator[T]:
    """A searcher that no other thread is using: one left by an earlier query, or `make(grid)`."""
    idle = grid.prepared(_shelves).setdefault(make, [])
    try:
        searcher = idle.pop()
    except IndexError:
        searcher = make(grid)
    yield searcher
    idle.append(searcher)  # not after an exception, which may have left it half changed


def _shelves(_: Grid) -> dict[object, list[Any]]:
    return {}
