"""How much input is too much. Each limit is checked before the memory for it is taken."""

import re

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message

MAX_CELLS = 100_000_000
MAX_FILE_BYTES = 256 << 20  # of one board: a pack may be of any length
MAX_LINES = 1_000_000  # of one board, unless it is plain rows of `.#SE` or JSON
MAX_SYMBOLS = 100_000  # different ones in a grid, such as the numbers of a Zip
MAX_NESTING = 32
MAX_PIXELS = 64_000_000


def check_size(rows: int, cols: int) -> None:
    """Refuse a board that is empty or has more than `MAX_CELLS` cells."""
    if rows < 1 or cols < 1:
        raise BoardError(
            Message(
                "A board needs at least one row and one column, not {rows}×{cols}.",
                rows=rows,
                cols=cols,
            )
        )
    if rows * cols > MAX_CELLS:
        raise BoardError(
            Message(
                "A {rows}×{cols} board is past the limit of {limit:,} cells.",
                rows=rows,
                cols=cols,
                limit=MAX_CELLS,
            )
        )


def check_cells(count: int) -> None:
    """For a board whose shape is not yet known."""
    if count > MAX_CELLS:
        raise BoardError(
            Message("The input is past the limit of {limit:,} cells.", limit=MAX_CELLS)
        )


def check_bytes(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise BoardError(
            Message(
                "The input is past the limit of {limit} MiB for one board.",
                limit=MAX_FILE_BYTES >> 20,
            )
        )


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise BoardError(
            Message(
                "The input is past the limit of {limit:,} lines for one board.", limit=MAX_LINES
            )
        )


def too_deep() -> BoardError:
    return BoardError(
        Message("Brackets are nested past the limit of {limit} levels.", limit=MAX_NESTING)
    )


def check_text(data: bytes) -> None:
    """A quick lower bound: the lines that are as long as the middle one, and that one's cells."""
    if len(data) <= MAX_CELLS or b"\0" in data[:400] or re.search(rb"[\"']", data[:4000]):
        return
    middle = len(data) // 2
    begin, end = data.rfind(b"\n", 0, middle) + 1, data.find(b"\n", middle)
    if end < 0 or end - begin > middle:  # one long line, as of a literal
        check_cells(data.count(b",") + 1)
        return
    line = data[begin:end].decode(errors="ignore").strip()
    width = max(map(line.strip(",;").count, ",;\t")) + 1
    if width == 1:
        width = len(line.split()) if " " in line[:400] and "  " not in line else len(line)
    alike, at = 0, 0
    for _ in range(MAX_LINES // 10):
        if (after := data.find(b"\n", at)) < 0:
            break
        alike, at = alike + (after - at == end - begin), after + 1
    check_size(alike or 1, width or 1)


def check_json(text: str) -> None:
    """A quick lower bound: a `grid`'s strings and the first one's cells, or else the numbers."""
    if len(text) <= MAX_CELLS:
        return
    if grid := re.search(r'"grid"\s*+:\s*+\[\s*+"', text[:4000]):
        first = text[grid.end() : text.find('"', grid.end())]
        rows = text.count('"', grid.end() - 1, text.find("]", grid.end())) // 2
        check_size(rows or 1, len(first) if "\\" not in first and first else 1)
    else:
        check_cells(text.count(",") + 1)
