"""Zeroed arrays for kernels."""

from __future__ import annotations

import mmap

_LARGE = 1 << 18


def ints(count: int) -> memoryview:
    """`count` 32-bit integers. Of a large array, only the pages that are written take memory."""
    if count < _LARGE:
        return memoryview(bytearray(4 * count)).cast("i")
    return memoryview(mmap.mmap(-1, 4 * count, access=mmap.ACCESS_COPY)).cast("i")
