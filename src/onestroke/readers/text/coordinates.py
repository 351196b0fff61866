"""A start and an end that are written as numbers beside the grid, as exercises give them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.ends import with_ends
from onestroke.model.grid import Cell
from onestroke.model.puzzle import Puzzle
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.layout import marks_doubt
from onestroke.readers.text.lines import GLANCE, Line, cells_in
from onestroke.readers.text.signs import END_WORDS, START_WORDS

_A_FEW_NUMBERS = r"[\s,;()]*+(?:[0-9]{1,9}+[\s,;()]*+){2,6}"
_NAMED = r"(?i)(?<![a-z])(?:{words})[^0-9\n]{{0,16}}?([0-9]{{1,9}})[^0-9\n]{{1,8}}([0-9]{{1,9}})"
_CELL = r"[^\s,;]+"
_WHAT = {
    (True, True): Message("the start and the end"),
    (True, False): Message("the start"),
    (False, True): Message("the end"),
}
_MOST_LINES = 2  # one for the start and one for the end


def set_aside(filled: Sequence[Line]) -> dict[Line, Line | None]:
    """The lines of numbers that are no rows, each with any size that is left of it."""
    if len(filled) > 2 and filled[0].text.strip() == "1" and _numbers(filled[1].text):  # one case
        return {filled[0]: None} | set_aside(filled[1:])
    return (_by_size(filled) or _by_width(filled)) if len(filled) > 1 else {}


def _by_width(filled: Sequence[Line]) -> dict[Line, Line | None]:
    """Two pairs, below rows that are too long for a pair to be one of them cut short."""
    rows, pairs = filled[:-2], filled[-2:]
    if len(rows) < 2 or any(len(_numbers(line.text)) != 2 for line in pairs):
        return {}
    return dict.fromkeys(pairs) if len(cells_in(rows[-1].text)) > 2 else {}


def _by_size(filled: Sequence[Line]) -> dict[Line, Line | None]:
    """Coordinates may follow the size on the first line, or stand above or below that many rows."""
    size, rest = _numbers(filled[0].text), filled[1:]
    if len(size) == 2 and len(rest) in size and _are_rows(rest, sum(size) - len(rest)):
        return {}
    for height, width in (size[:2], size[1::-1]) if size else ():
        spare = len(rest) - height
        for above in range(spare + 1) if height and spare <= _MOST_LINES else ():
            lines, rows = [*rest[:above], *rest[above + height :]], rest[above : above + height]
            found = [_numbers(line.text) for line in lines]
            numbers = [number for part in (size[2:], *found) for number in part]
            if len(numbers) not in (2, 4) or not all(found) or max(numbers) > max(height, width):
                continue
            like_rows = max(numbers) < 2 and width in map(len, found)
            if not like_rows and _are_rows(rows, width):
                cut = Line(filled[0].number, f"{size[0]} {size[1]}")
                return dict.fromkeys(lines) | ({filled[0]: cut} if size[2:] else {})
    return {}


def _numbers(text: str) -> list[int]:
    words = re.findall("[0-9]+", text) if re.fullmatch(_A_FEW_NUMBERS, text) else []
    return list(map(int, words)) if len(words) in (2, 4, 6) else []


def _are_rows(lines: Sequence[Line], width: int) -> bool:
    texts = (line.text.strip() for line in (lines[0], lines[-1]))
    return all(width in (len(text), len(re.findall(_CELL, text))) for text in texts)


def doubts(board: Puzzle, skipped: Sequence[Line], options: ReadOptions) -> Iterator[Doubt]:
    """Offer the numbers around a board as the ends that it lacks, counted from 0 or from 1."""
    text = "\n".join(line.text[:GLANCE] for line in skipped[:GLANCE])
    for start, end in _pairs(text, (board.rows, board.cols)):
        row, col = start or end or (0, 0)
        if not (start and end) and {(row, col), (row - 1, col - 1)} & {*options.marks}:
            continue  # the user has said what this pair is
        start, end = None if board.start else start, None if board.ends else end
        for first in (0, 1):
            cells = [cell and (cell[0] - first, cell[1] - first) for cell in (start, end)]
            if not any(cells) or not all(board.is_free(cell) for cell in cells if cell):
                continue
            doubt = Message(
                "The numbers beside the grid may give {what}, counted from {first}.",
                what=_WHAT[bool(start), bool(end)],
                first=first,
            )
            whole = _completed(board, *cells) if options.job == "maze" else cells
            yield marks_doubt(doubt, *whole)


def _completed(board: Puzzle, start: Cell | None, end: Cell | None) -> list[Cell | None]:
    """One mark on an open field implies no other, so the maze keeps its usual corner for that."""
    try:
        with_ends(board, start, end)
    except BoardError:
        with suppress(BoardError):
            usual, *_ = with_ends(board)
            if (start or usual.start) != (end or usual.ends[0]):
                return [start or usual.start, end or usual.ends[0]]
    return [start, end]


def _pairs(text: str, size: Cell) -> Iterator[tuple[Cell | None, Cell | None]]:
    named = [re.search(_NAMED.format(words="|".join(w)), text) for w in (START_WORDS, END_WORDS)]
    start, end = ((int(found[1]), int(found[2])) if found else None for found in named)
    numbers = [number for line in text.split("\n") for number in _numbers(line)]
    cells = list(zip(numbers[::2], numbers[1::2], strict=False))
    if start or end:
        yield start, end
        return
    sized = len(cells) > 1 and sorted(cells[0]) == sorted(size)
    for some in (cells, cells[1:])[: 1 + sized]:
        if len(some) == 2:
            yield some[0], some[1]
        elif len(some) == 1:
            yield from ((some[0], None), (None, some[0]))
