"""Working memory that costs a search no more than the part of the board that it explores."""

from __future__ import annotations

import mmap
from typing import Literal

_ITEM_BYTES = {"B": 1, "i": 4, "q": 8, "Q": 8}
_WORTH_MAPPING = 1 << 16


def zeros(code: Literal["B", "i", "q", "Q"], count: int) -> memoryview:
    """An array of zeros. The system supplies each page of a large one when it is first touched."""
    size = count * _ITEM_BYTES[code]
    if size < _WORTH_MAPPING:
        return memoryview(bytearray(size)).cast(code)
    return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY)).cast(code)
