"""The three-line form: `rows cols`, the ids of the blocked cells, and the start as `row col`.

`size`, `blocked`, `start` and `board` serve a terminal that asks for one line at a time.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice

from onestroke.base.errors import BoardError
from onestroke.base.limits import check_size
from onestroke.base.messages import Message
from onestroke.model.grid import Cell
from onestroke.model.puzzle import Puzzle
from onestroke.model.reading import Doubt, Reading, ReadOptions
from onestroke.readers.layout import Layout, grid_without
from onestroke.readers.text.document import Document
from onestroke.readers.text.lines import (
    HEAD,
    Line,
    fault_at,
    narrowed,
    numbers_in,
    size_in,
    unexpected,
    zip_separator,
)

Size = tuple[int, int]

_NONE = ("", "-", "none", "无", "没有")
_HIGHEST_MARK = 3  # in a usual matrix, where 2 is the start and 3 the end
_GAP = r"[0-9] *[,;\t]{2,} *[0-9]"  # an empty cell, which no size has between its numbers


def size(answer: str) -> Size:
    return _size(Line(1, narrowed(answer)))


def blocked(answer: str, size: Size) -> set[int]:
    return set(_blocked(Line(2, narrowed(answer)), size))


def start(answer: str, size: Size, blocked: set[int]) -> Cell:
    return _start(Line(3, narrowed(answer)), size, blocked)


def board(size: Size, blocked: set[int], start: Cell) -> Reading:
    return Reading(Puzzle(grid_without(*size, blocked), start), format="three-line")


def _recognises(document: Document) -> bool:
    """A size and at most two lines of numbers, unless those make a better matrix or Zip."""
    lines = document.body
    shape = size_in(lines[0]) if 0 < len(lines) <= 3 else None
    if not shape:
        return False
    rest = [line.text[:HEAD].replace(",", " ").replace(";", " ").split() for line in lines[1:]]
    if rest and not any(map(str.isdigit, "".join(rest[-1]))):
        return False
    try:
        _parts(lines)
    except BoardError:
        return not zip_separator(document.lines) and (
            _skips_a_line(lines) or not _is_grid(shape, rest)
        )
    return not (zip_separator(document.lines) and re.search(_GAP, lines[0].text))


def _is_grid(shape: Size, rest: Sequence[Sequence[str]]) -> bool:
    """The rest has the size that the first line gives, or all are rows of a matrix or a Zip."""
    for widths in ({len(row) for row in rest}, {len(row[0]) for row in rest if len(row) == 1}):
        if len(widths) == 1 and sorted(shape) == sorted((len(rest), *widths)):
            return True
    cells = all(len(row) == 2 and set(row) <= {"-1", *"012._SE"} for row in rest)
    return cells and min(shape) < 2 and max(shape) < (10 if rest else _HIGHEST_MARK)  # one digit


def read(document: Document, options: ReadOptions) -> Layout | None:
    if not (options.format or _recognises(document)):
        return None
    shape, ids, first = _parts(document.body)
    layout = Layout(
        "three-line", grid_without(*shape, ids), first, (), document.beside_body, job="stroke"
    )
    like_rows = len(ids) == 2 and max(*shape, *ids, *first) <= _HIGHEST_MARK
    if not options.format and (like_rows or len(set(ids)) < len(ids)):
        note = Message("Read as a size, blocked cells and a start.").with_tip(
            Message("For a matrix, give --format matrix.")
        )
        layout = layout.noting(note, Doubt(Message("It may be a matrix."), ReadOptions("matrix")))
    if not options.format and zip_separator(document.lines):
        return layout.noting(Doubt(Message("It may be a Zip grid."), ReadOptions("zip")))
    return layout


def _parts(lines: Sequence[Line]) -> tuple[Size, list[int], Cell]:
    """`lines` are those that are not empty, so an empty second line is a gap in their numbers."""
    shape = _size(lines[0])
    if _skips_a_line(lines):
        lines = [lines[0], Line(lines[0].number + 1, ""), lines[1]]
    if len(lines) < 3:
        raise fault_at(
            Line(lines[-1].number + 1, "").place(0),
            Message(
                "the start is missing. The three lines are the size, the blocked cells "
                "(an empty line for none) and the start."
            ),
        )
    if len(lines) > 3:
        raise lines[3].fault(0, unexpected(lines[3].text, Message("nothing after the start")))
    ids = _blocked(lines[1], shape)
    return shape, ids, _start(lines[2], shape, set(ids))


def _skips_a_line(lines: Sequence[Line]) -> bool:
    return len(lines) == 2 and lines[1].number > lines[0].number + 1


def _size(line: Line) -> Size:
    shape = size_in(line) or _pair(line, Message("the numbers of rows and columns"))
    check_size(*shape)
    return shape


def _pair(line: Line, expected: str) -> tuple[int, int]:
    numbers = [number for _, number in islice(numbers_in(line), 3)]
    if len(numbers) != 2:
        raise line.fault(0, unexpected(line.text.strip(), expected))
    return numbers[0], numbers[1]


def _blocked(line: Line, size: Size) -> list[int]:
    if line.text.strip().lower() in _NONE:
        return []
    ids = []
    for column, id in numbers_in(line):
        if not 0 <= id < size[0] * size[1]:
            fault = Message(
                "the id {id} is off the {rows}×{cols} board, whose ids run from 0 to {last}.",
                id=id,
                rows=size[0],
                cols=size[1],
                last=size[0] * size[1] - 1,
            )
            raise line.fault(column, fault)
        ids.append(id)
    return ids


def _start(line: Line, size: Size, blocked: set[int]) -> Cell:
    row, col = cell = _pair(line, Message("the start's row and column"))
    column = next(numbers_in(line))[0]
    if not (0 <= row < size[0] and 0 <= col < size[1]):
        fault = Message(
            "the start {cell} is off the {rows}×{cols} board. The row comes first, from 0.",
            cell=cell,
            rows=size[0],
            cols=size[1],
        )
        raise line.fault(column, fault)
    if (id := row * size[1] + col) in blocked:
        raise line.fault(
            column, Message("the start {cell} is blocked, as id {id}.", cell=cell, id=id)
        )
    return cell
