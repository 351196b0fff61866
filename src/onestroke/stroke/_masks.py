"""Passes over link masks, the byte a cell that every engine works on.

Bits 0 to 3 are the links right, down, left and up. A stroke is closed into a ring through two more
nodes, its *terminals*: bit 4 links a cell to the head (node 0) and bit 5 to the tail (node 1).
Indices 0 and 1 lie in the border, so no cell has them. A cell's *colour* is `(row + col) % 2`.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from onestroke._bits import lowest_bit

    WAYS, HEAD, TAIL = 15, 16, 32


def count_colour(cells: bytes, stride: int, colour: int) -> int:
    """How many free cells have this colour."""
    found = 0
    with cython.nogil:
        for row in range(len(cells) // stride):
            for at in range(row * stride + ((row ^ colour) & 1), (row + 1) * stride, 2):
                found += cells[at] & 1
    return found


def allow(masks: bytearray, stride: int, colour: int, terminal: int) -> None:
    """Set the bit `terminal` on each cell of this colour that has a link."""
    with cython.nogil:
        for row in range(len(masks) // stride):
            for at in range(row * stride + ((row ^ colour) & 1), (row + 1) * stride, 2):
                masks[at] |= terminal if masks[at] & WAYS else 0


def find(masks: bytes | bytearray, bits: int, first: int) -> int:
    """The first index from `first` on whose mask has one of `bits`, or -1."""
    for at in range(first, len(masks)):
        if masks[at] & bits:
            return at
    return -1


def spell(used: bytes | bytearray, stride: int, head: int, moves: bytearray) -> None:
    """Fill `moves` with the letters of the links that lead on from `head`."""
    letters = b"RDLU"
    at, back = head, 0
    with cython.nogil:
        for move in range(len(moves)):
            way = lowest_bit(used[at] & ~back | HEAD) & 3
            moves[move] = letters[way]
            at += (stride if way & 1 else 1) * (1 - (way & 2))
            back = 1 << (way ^ 2)
