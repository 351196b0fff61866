"""Zip as a grid: numbers from 1, to be passed in order, among blanks."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from string import ascii_uppercase
from typing import TypeVar

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.layout import COSTS_DOUBT, Layout, Remark, with_doubts
from onestroke.readers.text import signs
from onestroke.readers.text.table import Table, is_number, listed

T = TypeVar("T")
_OF_A_MATRIX = 3  # numbers besides 0: its 1, a start and an end


def recognises(table: Table, options: ReadOptions) -> bool:
    counts = table.counts
    named = table.named(options.blocked or "")
    numbers = _numbers(table).keys() - named
    others, ones = counts.keys() - numbers, counts.get("1", 0)
    if not numbers or others & signs.STARTS or "1" in named or ones > 2:
        return False
    if table.framed and not others and ones == max(counts.values()) == 1:
        return True  # a drawing with a number of its own in every room
    if "0" in others or not others:
        marked = (
            ones > 1
            or options.job == "maze"
            or ("2" not in counts and max(counts[n] for n in numbers) == 1)
        )
        return len(numbers) >= _OF_A_MATRIX + marked
    return ones == 1 or len(numbers) > 1 + ("-1" in others)


def read(table: Table, options: ReadOptions) -> Layout:
    """Spaces leave the size in doubt, unless the grid is framed by a drawing."""
    counts, numbers = table.counts, _numbers(table)
    blocked = signs.WALLS | signs.CROSSES | ({"-1"} if "0" in counts else set())
    if options.blocked is not None:
        blocked = frozenset(table.named(options.blocked))
    others = counts.keys() - numbers.keys() - blocked - signs.DRAWN
    blank = max(sorted(others & (signs.FLOORS | {"-1", "*"})), key=counts.__getitem__, default=".")
    if others - {blank} and options.blocked is None:
        expected = Message("a number or a blank ({blank})", blank=listed({blank}))
        raise table.stray(others - {blank}, expected)
    remarks: list[Remark] = []
    if not options.format and others <= {"0"} and len(numbers) == _OF_A_MATRIX:
        remarks.append(Doubt(Message("It may be a matrix."), ReadOptions("matrix")))
    if not options.format and not others and options.job == "maze":
        remarks.append(COSTS_DOUBT)
    found = ((numbers[symbol], cell) for cell, symbol in table.find(numbers.keys() - blocked))
    try:
        checkpoints = in_order(found, table.fault)
    except BoardError as error:
        raise with_doubts(error, remarks) from None
    loose = not table.framed and (blank == " " or len(checkpoints) < 2)
    if not options.format and (loose or blank in ("0", "-1") or not others):
        _check_edges(table)
        remarks.append(
            Message(
                "Read as a {rows}×{cols} Zip with {n:checkpoint/checkpoints}.",
                rows=table.rows,
                cols=table.cols,
                n=len(checkpoints),
            ).with_tip(Message("If it is none, give --format."))
        )
    return Layout("zip", table.grid(blocked), None, (), remarks, checkpoints, job="stroke")


def _check_edges(table: Table) -> None:
    """A Zip is square as a rule, and a spreadsheet adds empty rows and columns of its own."""
    sides = ("".join(line[at] for line in table.lines) for at in (0, -1))
    edges = (table.lines[0], table.lines[-1], *sides)
    if not table.framed and table.rows != table.cols and any(edge.isspace() for edge in edges):
        fault = Message(
            "An empty row or column lies at the edge of this {rows}×{cols} Zip.",
            rows=table.rows,
            cols=table.cols,
        ).with_tip(Message("Remove it, or give --format zip if it is part of the board."))
        doubt = Doubt(Message("The empty edge may be part of the board."), ReadOptions("zip"))
        raise BoardError(fault, doubts=[doubt])


def in_order(numbered: Iterable[tuple[int, T]], fault: Callable[[T, str], BoardError]) -> list[T]:
    """The cells by their numbers, which must run from 1 with none twice and none missing."""
    cells: dict[int, T] = {}
    for number, cell in numbered:
        if number in cells:
            raise fault(cell, Message("the number {n} is repeated.", n=number))
        cells[number] = cell
    for due, number in enumerate(sorted(cells), 1):
        if number != due:
            raise fault(cells[number], Message("there is a {n}, but no {due}.", n=number, due=due))
    return [cells[number] for number in sorted(cells)]


def _numbers(table: Table) -> dict[str, int]:
    """Letters go on from 9, where cells are one character wide: A is 10."""
    numbers = {n: int(n) for n in table.counts if is_number(n) and int(n) > 0}
    if "9" in numbers and "10" not in numbers:
        for number, letter in enumerate(ascii_uppercase, 10):
            spelt = table.counts.keys() & {letter, letter.lower()}
            if not spelt:
                break
            numbers |= dict.fromkeys(spelt, number)
    return numbers
