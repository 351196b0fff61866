"""A rectangle of symbols whose meaning is not yet known. It holds a character a cell."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property

from onestroke.base import limits
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.grid import FREE, WALL_DOWN, WALL_RIGHT, Cell, Grid
from onestroke.readers.layout import Remark
from onestroke.readers.text import signs
from onestroke.readers.text.lines import NUMBER, fault_at, shown

_UNASSIGNED = 0x40000  # Unicode has no characters for a long way from here
_SAMPLED = 997  # cells; a prime, so that they do not all lie in one column
_FEW = 4  # symbols, as many as fill most grids
_NAMES = {
    "S": (*signs.START_WORDS, "player"),
    "E": signs.END_WORDS,
    "wall": signs.WALL_WORDS,
    "floor": signs.FLOOR_WORDS,
    "0": ("false",),
    "1": ("true",),
}
_WORDS = {word: symbol for symbol, words in _NAMES.items() for word in words}
_OF_A_CELL = r"^(?:cell|tile|map|maze)_|_(?:cell|tile)$"
_ON_A_NUMBER = re.escape("".join(signs.DRAWN))


class Alphabet(dict[str, str]):
    """The character for each token. A symbol such as `-1` or `200` is lent an unassigned one."""

    def __init__(self) -> None:
        self.lent: dict[str, str] = {}

    def __missing__(self, token: str) -> str:
        symbol = tidied(token)
        if len(symbol) > 1 or ord(symbol) >= _UNASSIGNED:
            if len(self.lent) >= limits.MAX_SYMBOLS:
                raise BoardError(
                    Message(
                        "The grid is past the limit of {n:,} different symbols.",
                        n=limits.MAX_SYMBOLS,
                    )
                )
            symbol = self.lent.setdefault(symbol, chr(_UNASSIGNED + len(self.lent)))
        self[token] = symbol
        return symbol

    def row(self, tokens: Sequence[str]) -> str:
        return "".join(map(self.__getitem__, tokens))


def tidied(token: str) -> str:
    """
    >>> [tidied(token) for token in (' "1" ', "1.0", "07", "[→]", "12↓", "##", "", "MAP_PATH")]
    ['1', '1', '7', '→', '12', '#', ' ', 'floor']
    """
    token = token.strip()
    if token.isdigit() and token[0] != "0":
        return token
    if len(token) > 1 and token[0] + token[-1] in ('""', "''", "[]"):
        token = token[1:-1].strip()
    if number := re.fullmatch(rf"(-?[0-9]{{1,18}})(?:[.,]0*|[{_ON_A_NUMBER}])?", token):
        return str(int(number[1]))
    if re.fullmatch(r"-?[0-9](\.[0-9]*)?[eE]\+?0[0-9]", token) and float(token).is_integer():
        return str(int(float(token)))
    if len(set(token)) == 1 and (token[0] in signs.WALLS or token[0] in "._"):
        return token[0]
    return _WORDS.get(re.sub(_OF_A_CELL, "", token.lower()), token or " ")


def is_number(symbol: str) -> bool:
    return re.fullmatch(NUMBER, symbol) is not None


def is_flipped(symbol: str) -> bool:
    """Tiled sets the highest bits of a tile's number to turn it over."""
    return is_number(symbol) and abs(int(symbol)) >= 1 << 28


class Table:
    """`place(row, col)` says where a cell stands in the file. Ragged rows are refused."""

    remarks: tuple[Remark, ...] = ()  # on how it was found

    def __init__(
        self,
        rows: Sequence[str],
        place: Callable[[int, int], str],
        alphabet: Alphabet | None = None,
        cols: int = 0,
        *,
        framed: bool = False,
    ) -> None:
        self.lines, self.place = rows, place
        self.framed = framed  # whether its cells are the rooms of a drawing
        self.rows, self.cols = len(rows), cols or (len(rows[0]) if rows else 0)
        for at, found in enumerate(map(len, rows)):
            if found != self.cols:
                fault = Message(
                    "this row has {found:cell/cells}, but the others have {expected:,}.",
                    found=found,
                    expected=self.cols,
                )
                raise self.fault((at, min(found, self.cols)), fault)
        limits.check_size(self.rows, self.cols)
        self._flat = "".join(rows)
        self.spellings = alphabet.keys() if alphabet else ()  # the cells as they were typed
        self._codes = alphabet.lent if alphabet else {}
        self._symbols = {code: symbol for symbol, code in self._codes.items()}

    def noting(self, *remarks: Remark) -> Table:
        table = copy(self) if remarks else self
        table.remarks = (*self.remarks, *remarks)
        return table

    @cached_property
    def counts(self) -> dict[str, int]:
        """How often each symbol occurs."""
        flat, counts = self._flat, Counter[str]()
        if len(flat) > _FEW * _SAMPLED:  # a pass in C for each common symbol beats a `Counter`
            common = [code for code, _ in Counter(flat[:: len(flat) // _SAMPLED]).most_common(_FEW)]
            counts.update({code: flat.count(code) for code in common})
            rare = counts.total() < len(flat)
            flat = re.sub(f"[{re.escape(''.join(common))}]+", "", flat) if rare else ""
        counts.update(flat)
        return {self._symbols.get(code, code): count for code, count in counts.items()}

    @cached_property
    def border(self) -> Counter[str]:
        """How often each symbol occurs round the edge."""
        edge = self._flat
        if min(self.rows, self.cols) > 2:
            sides = "".join(line[0] + line[-1] for line in self.lines[1:-1])
            edge = self.lines[0] + sides + self.lines[-1]
        return Counter({self._symbols.get(code, code): n for code, n in Counter(edge).items()})

    def find(self, symbols: Collection[str]) -> Iterator[tuple[Cell, str]]:
        """Each cell that holds one of `symbols`, in reading order."""
        held = self.counts.keys() & symbols
        if codes := "".join(self._codes.get(symbol, symbol) for symbol in held):
            for found in re.finditer(f"[{re.escape(codes)}]", self._flat):
                yield divmod(found.start(), self.cols), self._symbols.get(found[0], found[0])

    def cells(self, symbols: Collection[str]) -> list[Cell]:
        return [cell for cell, _ in self.find(symbols)]

    def symbols(self) -> Iterator[list[str]]:
        return ([self._symbols.get(code, code) for code in line] for line in self.lines)

    def named(self, chars: str) -> set[str]:
        """The symbols that `--blocked` means: characters, or words with commas between them."""
        symbols: set[str] = set()
        for word in re.split("(,)", chars):
            symbol = tidied(word) if word.isidentifier() and word.strip("_") else word
            whole = symbol in self.counts or (is_number(word) and word.startswith("-"))
            symbols.update([symbol] if whole else word)
        return symbols

    def values(self, of: Mapping[str, int]) -> bytes:
        """A byte a cell, row by row."""
        codes = {ord(self._codes.get(symbol, symbol)): of[symbol] for symbol in self.counts}
        flat = self._flat
        if len(codes) < 2 * _FEW and min(codes) > max(
            codes.values()
        ):  # `translate` is quick on ASCII
            for code, value in codes.items():
                flat = flat if chr(code).isascii() else flat.replace(chr(code), chr(value))
        return flat.translate(codes).encode()

    def grid(self, blocked: Iterable[str]) -> Grid:
        cells = dict.fromkeys(self.counts, FREE) | dict.fromkeys(blocked, 0)
        return Grid.padded(self.rows, self.cols, self.values(cells))

    def fault(self, cell: Cell, fault: str) -> BoardError:
        return fault_at(self.place(*cell), fault)

    def stray(self, symbols: Collection[str], expected: str) -> BoardError:
        """The fault of the first cell that holds one of `symbols`."""
        cell, symbol = next(self.find(symbols))
        return self.fault(
            cell,
            Message(
                "found {found}, expected {expected}.", found=shown(symbol), expected=expected
            ).with_tip(Message("If it is no typo, give --blocked or --format.")),
        )


def place_in_array(row: int, col: int) -> str:
    return Message("Row {row}, column {col} (from 0)", row=row, col=col)


def missized(stated: tuple[int, int], found: tuple[int, int]) -> str:
    return Message(
        "the size is given as {one}×{other}, but the grid is {rows}×{cols}.",
        one=stated[0],
        other=stated[1],
        rows=found[0],
        cols=found[1],
    )


def listed(symbols: Collection[str]) -> str:
    return " ".join(map(shown, sorted(symbols)[: 2 * _FEW]))


def walled(grid: Grid, right: bytes, down: bytes) -> Grid:
    """`grid` with a wall to the right of, or below, each cell whose byte there is 1."""
    free, rights, downs = (
        int.from_bytes(cells, "little")
        for cells in (
            grid.cells,
            *(Grid.padded(grid.rows, grid.cols, w).cells for w in (right, down)),
        )
    )
    rights &= free & free >> 8
    downs &= free & free >> 8 * grid.stride
    cells = free | rights * WALL_RIGHT | downs * WALL_DOWN
    return Grid(grid.rows, grid.cols, cells.to_bytes(len(grid.cells), "little"))
