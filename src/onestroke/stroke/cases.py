"""Every rule of a board as one question: a path from a cell with `HEAD` to one with `TAIL`."""

from collections.abc import Sequence
from typing import NamedTuple

from onestroke.model.grid import FREE, Cell, Grid
from onestroke.model.path import Path
from onestroke.model.puzzle import Puzzle
from onestroke.stroke import _masks
from onestroke.stroke.checker import verify

DOWN, UP, WAYS, HEAD, TAIL = 2, 8, 15, 16, 32
_END_COLOURS = {0: [(0, 1), (1, 0)], 1: [(0, 0)], -1: [(1, 1)]}
_BACKWARDS = str.maketrans("UDLR", "DURL")


class Case(NamedTuple):
    """The link masks that a stroke may use. All heads share a colour, and so do all tails."""

    masks: bytearray
    stride: int
    size: int
    checkpoints: Sequence[int] = ()  # none unless they could be passed out of order


def colour(cell: Cell) -> int:
    return (cell[0] + cell[1]) & 1


def colour_counts(grid: Grid) -> tuple[int, int]:
    even = _masks.count_colour(grid.cells, grid.stride, 0)
    return even, grid.free_count - even


def end_colours(grid: Grid) -> list[tuple[int, int]]:
    """The colours that a stroke's two ends may have, since its cells alternate in colour."""
    even, odd = colour_counts(grid)
    return _END_COLOURS.get(even - odd, [])


def cases(board: Puzzle) -> list[Case]:
    """At most two cases, which between them hold each solution of a board of several cells.

    A board with ends but no start is searched backwards. Only where a head is a tail as well can
    a case hold one line twice, once each way.
    """
    grid = board.grid
    links: bytes | bytearray = grid.links
    heads, tails = [board.start] if board.start else [], board.ends
    if board.loop:
        first, last = _closing_link(board)
        ways = {first + grid.offsets[way]: way for way in range(4) if links[first] >> way & 1}
        if last not in ways:
            return []
        links = bytearray(links)
        links[first] ^= 1 << ways[last]
        links[last] ^= 1 << (ways[last] ^ 2)
        heads, tails = [grid.cell(first)], (grid.cell(last),)
    elif not heads:
        heads, tails = list(tails), ()
    checkpoints = list(map(grid.index, board.checkpoints)) if board.checkpoints[3:] else ()
    found: list[Case] = []
    for head_colour, tail_colour in end_colours(grid)[: 2 if heads else 1]:
        if not heads or head_colour in map(colour, heads):
            masks = bytearray(links)
            _mark(masks, grid, heads, head_colour, HEAD)
            if _mark(masks, grid, tails, tail_colour, TAIL):
                found.append(Case(masks, grid.stride, grid.free_count, checkpoints))
            if found[1:]:  # lines with both ends among the heads are in the first case
                for cell in heads:
                    masks[grid.index(cell)] &= ~TAIL
    return found


def solution(board: Puzzle, used: bytes | bytearray) -> Path:
    """The checked path for the links of a stroke that an engine found."""
    grid = board.grid
    head = _masks.find(used, HEAD, 0)
    if board.loop and not board.checkpoints:
        used = bytearray(used)
        used[head] |= DOWN
        used[head + grid.stride] |= UP
        head = grid.index(board.start) if board.start else head
    letters = bytearray(grid.free_count - 1)
    _masks.spell(used, grid.stride, head, letters)
    start, moves = grid.cell(head), letters.decode()
    if board.start is None and board.ends:
        start, moves = grid.cell(_masks.find(used, TAIL, 0)), moves[::-1].translate(_BACKWARDS)
    verify(board, start, moves)
    return Path(start, moves)


def _mark(masks: bytearray, grid: Grid, cells: Sequence[Cell], shade: int, terminal: int) -> bool:
    """Link `terminal` to those of `cells` (all, if none is given) that have the colour `shade`."""
    if not cells:
        _masks.allow(masks, grid.stride, shade, terminal)
        return True
    marked = False
    for cell in cells:
        if colour(cell) == shade:
            masks[grid.index(cell)] |= terminal
            marked = True
    return marked


def _closing_link(board: Puzzle) -> tuple[int, int]:
    """The two cells of a link that every loop uses. The rest of it is a path between them."""
    grid = board.grid
    if board.checkpoints:
        return grid.index(board.checkpoints[0]), grid.index(board.checkpoints[-1])
    first = _masks.find(grid.cells, FREE, 0)  # has no link up or left
    return first, first + grid.stride
