"""The facts about each cell that a sweep needs, worked out before it starts."""

from __future__ import annotations

from array import array

import cython

if not cython.compiled:
    MAX_WIDTH = 31  # two bits of a state for each edge, beside the two of the roles


def lay_out(
    roles: bytes, links: bytes, stride: int, ahead: int, along: int, plan: array[int]
) -> float:
    """Fill `plan` for a sweep that takes each line the way `along`, and moves on the way `ahead`.

    `roles` is 0 for a blocked cell, else 4 plus the roles that the cell may take. A step of the
    plan is five numbers of two bits, from the lowest: edges that come in from the frontier, edges
    that go out, roles on offer, roles that no later cell offers, and then (in the remaining bits)
    how many edges of the frontier lie before the cell.

    Returns a guess at the work, to choose among the ways; 0 if the frontier gets too wide.
    """
    rows = len(links) // stride
    offsets = array("i", [1, stride, -1, -stride])
    to_line, to_cell = offsets[ahead], offsets[along]
    lines, length = (rows, stride) if ahead & 1 else (stride, rows)
    first = max(0, -to_line) * (lines - 1) + max(0, -to_cell) * (length - 1)
    step = width = offered = last_first = last_second = 0
    work = 1.0
    with cython.nogil:
        for line in range(lines):
            place = 0
            for cell in range(length):
                at = first + line * to_line + cell * to_cell
                if not roles[at]:
                    continue
                ways, role = links[at], roles[at] & 3
                ins = (ways >> (ahead ^ 2) & 1) + (ways >> (along ^ 2) & 1)
                outs = (ways >> ahead & 1) + (ways >> along & 1)
                width += outs - ins
                if width > MAX_WIDTH:
                    return 0
                plan[step] = ins | outs << 2 | role << 4 | place << 8
                last_first = step if role & 1 else last_first
                last_second = step if role & 2 else last_second
                offered |= role
                work += 2.5 ** (width + (offered & 1) + (offered >> 1))
                place += ways >> ahead & 1
                step += 1
        plan[last_first] |= (offered & 1) << 6
        plan[last_second] |= (offered & 2) << 6
    return work
