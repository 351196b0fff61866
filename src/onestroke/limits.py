"""How much input is too much. Each limit is checked before the memory for it is taken."""

from onestroke.errors import BoardError
from onestroke.messages import Message

MAX_CELLS = 100_000_000
MAX_FILE_BYTES = 1 << 30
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
