"""A size and then the answer, as cell numbers row by row from 0. The other cells are holes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, islice, pairwise

from onestroke.base.errors import BoardError
from onestroke.base.limits import check_size
from onestroke.base.messages import Message
from onestroke.model.grid import FREE, Grid
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.layout import Layout
from onestroke.readers.text.document import Document
from onestroke.readers.text.lines import Line, numbers_in, only_numbers

FORMATS = ("path-rows", "path-width")  # by which number of the size comes first
_SAMPLED = 12  # numbers, which show whether a line is a path
_DISTINCT = 0.7  # of a path's numbers, at least: a game may save a cell twice running


def _recognises(lines: Sequence[Line]) -> bool:
    """One line, which a row of a matrix could not be."""
    if len(lines) != 1 or not only_numbers(lines[0]):
        return False
    numbers = [number for _, number in islice(numbers_in(lines[0]), _SAMPLED)]
    size, path = numbers[:2], numbers[2:]
    return len(path) > 1 and min(size) > 1 and len(set(path)) > len(path) * _DISTINCT


def read(document: Document, options: ReadOptions) -> Layout | None:
    """Without a format, the path itself must show which of the two numbers is the width."""
    lines = document.body
    if not (options.format or _recognises(lines)):
        return None
    steps = [(line, column, n) for line in lines for column, n in numbers_in(line)]
    if not steps[2:]:
        raise lines[-1].fault(0, Message("a size and at least one cell are needed."))
    size = steps[0][2], steps[1][2]
    check_size(*size)
    path = [next(same) for _, same in groupby(steps[2:], key=lambda step: step[2])]
    shapes = dict(zip(FORMATS, (size, size[::-1]), strict=True))
    names = [options.format] if options.format else FORMATS[: 1 + (size[0] != size[1])]
    faults = {name: _first_fault([cell for *_, cell in path], *shapes[name]) for name in names}
    fitting = [name for name in names if faults[name] == len(path)]
    if not fitting:
        line, column, cell = path[max(faults.values())]
        fault = Message("cell {n} does not continue a path.", n=cell).with_tip(
            Message("If this is none, give --format.")
        )
        raise line.fault(column, fault)
    if len(fitting) > 1:
        doubts = [
            Doubt(
                Message("The board may be {rows}×{cols}.", rows=rows, cols=cols), ReadOptions(name)
            )
            for name, (rows, cols) in shapes.items()
        ]
        fault = Message("The path fits either way round.").with_tip(
            Message("Say which number comes first, with --format path-rows or --format path-width.")
        )
        raise BoardError(fault, doubts=doubts)
    rows, cols = shapes[fitting[0]]
    cells = bytearray(rows * cols)
    for *_, cell in path:
        cells[cell] = FREE
    grid, start = Grid.padded(rows, cols, cells), divmod(path[0][2], cols)
    layout = Layout(fitting[0], grid, start, remarks=document.beside_body, job="stroke")
    note = Message(
        "Read as a path of cell numbers on a {rows}×{cols} board.", rows=rows, cols=cols
    ).with_tip(Message("If not, give --format."))
    return layout if options.format else layout.noting(note)


def _first_fault(path: Sequence[int], rows: int, cols: int) -> int:
    """How many cells of the path are sound."""
    seen = set()
    for at, (before, cell) in enumerate(pairwise([path[0], *path])):
        beside = abs(cell // cols - before // cols) + abs(cell % cols - before % cols) <= 1
        if not (beside and 0 <= cell < rows * cols) or cell in seen:
            return at
        seen.add(cell)
    return len(path)
