"""The facts about each cell that a sweep needs, worked out before it starts."""

from __future__ import annotations

from array import array

import cython

if not cython.compiled:
    MAX_WIDTH = 31  # two bits of a state for each edge, beside the two of the roles


def lay_out(
    roles: bytes, links: bytes, stride: int, ahead: int, slant: bool, plan: array[int]
) -> float:
    """Fill `plan` for a sweep that moves the way `ahead`, by straight lines or by diagonals.

    `roles` is 0 for a blocked cell, else 4 plus the roles that the cell may take. From its lowest
    bit, a step of the plan holds: how many edges come in (2 bits); whether one goes ahead, and one
    along the line (1 each); the roles on offer, and those that no later cell offers (2 each); and
    how many edges of the frontier lie before the cell.

    Returns a guess at the work, by which to choose a way; 0 if the frontier gets too wide.
    """
    along, rows = (ahead + 1) & 3, len(links) // stride
    offsets = array("i", [1, stride, -1, -stride])
    to_line, to_cell = offsets[ahead], offsets[along]
    lines, length = (rows, stride) if ahead & 1 else (stride, rows)
    corner = max(0, -to_line) * (lines - 1) + max(0, -to_cell) * (length - 1)
    step = width = offered = last_first = last_second = 0
    work = 1.0
    with cython.nogil:
        for line in range(lines + slant * length):
            place, began = 0, step
            for cell in range(max(0, line - lines + 1), min(length, line + 1) if slant else length):
                at = corner + (line - slant * cell) * to_line + cell * to_cell
                if not roles[at]:
                    continue
                ways, role = links[at], roles[at] & 3
                ins = (ways >> (ahead ^ 2) & 1) + (ways >> (along ^ 2) & 1)
                onward, sideways = ways >> ahead & 1, ways >> along & 1
                width += onward + sideways - ins
                if width > MAX_WIDTH:
                    return 0
                plan[step] = ins | onward << 2 | sideways << 3 | role << 4 | place << 8
                last_first = step if role & 1 else last_first
                last_second = step if role & 2 else last_second
                offered |= role
                place += onward + slant * sideways
                step += 1
            work += (step - began) * 2.5 ** (width + (offered & 1) + (offered >> 1))
        plan[last_first] |= (offered & 1) << 6
        plan[last_second] |= (offered & 2) << 6
    return work
