"""Straighten an outline of lattice nodes into a lap of long legs."""

from __future__ import annotations

import cython

from onestroke.sweeping.machine import Points

if not cython.compiled:
    from onestroke.sweeping._motion import length, unit
    from onestroke.sweeping._strip import Strip

MISSES = 6  # a rough wall hides some nodes but not the next, so this many more are tried


def lap_corners(ring: Points, walls: Strip, stray: float) -> list[int]:
    """The places in `ring` to keep. No leg touches a wall, or leaves the ring by over `stray`."""
    kept, first, final = [0], 0, len(ring) - 1
    while first < final:
        last, probe, misses = first + 1, first + 1, 0
        while misses < MISSES and probe < final:
            probe = min(probe + 1 + (probe - first) // 6, final)
            misses += 1
            if _follows(ring, first, probe, walls, stray):
                last, misses = probe, 0
        stride = (last - first) // 6
        while stride:
            if last + stride <= final and _follows(ring, first, last + stride, walls, stray):
                last += stride
            stride //= 2
        kept.append(last)
        first = last
    return kept


def _follows(ring: Points, first: int, last: int, walls: Strip, stray: float) -> bool:
    size, along = length(ring[last] - ring[first]), unit(ring[last] - ring[first])
    for at in range(first, last):
        seen = (ring[at] - ring[first]) * along.conjugate()
        if abs(seen.imag) > stray or not -stray < seen.real < size + stray:
            return False
    return size > 0 and not walls.touches(ring[first], ring[last])
