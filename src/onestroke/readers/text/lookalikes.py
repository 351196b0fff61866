"""Grids that cannot be read: what other puzzle they look like, and what options would read them."""

from __future__ import annotations

from collections.abc import Iterator

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.layout import COSTS_DOUBT, wall_doubt, with_doubts
from onestroke.readers.text import signs
from onestroke.readers.text.lines import shown
from onestroke.readers.text.table import Table, is_flipped, is_number

_MOST_GROUNDS = 3  # symbols that repeat, of which any one may be the wall
_MARKS = 2  # numbers that may be just a start and an end
_MOST_TILES = 40  # kinds of wall in a tile map, which is as many as an option can list
_FILLED = 3 / 4  # of the cells hold a number, at least, where each is a cost or a jump
_BLANKS = signs.FLOORS | signs.WALLS | {"-1"}


def explained(error: BoardError, table: Table, options: ReadOptions) -> BoardError:
    doubts = [COSTS_DOUBT] if options.job != "stroke" and _is_of_costs(table) else []
    if puzzle := _other_puzzle(table):
        fault = Message("{fault} It looks like {puzzle}.", fault=error.message, puzzle=puzzle)
        error = BoardError(fault, doubts=error.doubts)
    words = [n for n in table.counts if len(n) > 1 and not is_number(n)]
    if options.blocked is None and all(n.isidentifier() and table.counts[n] > 1 for n in words):
        doubts += (tiles := list(_tile_doubts(table)))
        doubts += () if puzzle or (tiles and "-1" in table.counts) else _wall_doubts(table, options)
    return with_doubts(error, doubts)


def _tile_doubts(table: Table) -> Iterator[Doubt]:
    """A map editor numbers its tiles, and writes -1 or else 0 where there is none."""
    counts, empty = table.counts, "-1" if "-1" in table.counts else "0"
    tiles = sorted(counts.keys() - {empty})
    repeated = sum(counts[tile] > 1 or is_flipped(tile) for tile in tiles)
    numbered = empty in counts and len(tiles) <= _MOST_TILES and all(map(is_number, tiles))
    if numbered and repeated > (empty == "0"):
        yield wall_doubt(",".join(tiles))


def _wall_doubts(table: Table, options: ReadOptions) -> Iterator[Doubt]:
    """Where the usual wall and floor are all that repeats, the fault is a typo: none is offered."""
    counts = table.counts
    grounds = sorted((n for n in counts if counts[n] > 1), key=counts.__getitem__, reverse=True)
    usual = [n for n in grounds if n in signs.WALLS or (n == "1" and "0" in grounds)][:1]
    odd = [n for n in grounds if n not in usual and n not in signs.FLOORS | signs.STARTS]
    if not odd or not 1 < len(grounds) <= _MOST_GROUNDS:
        return
    if usual and counts[odd[0]] == 2 and options.job != "stroke":
        doubt = Message("The two {mark} may be the start and the end.", mark=shown(odd[0]))
        start, end = table.cells(odd[:1])
        yield Doubt(doubt, ReadOptions(blocked=usual[0], start=start, ends=(end,)))
    between = "," if is_number(odd[0]) or any(len(name) > 1 for name in usual + odd) else ""
    yield from map(wall_doubt, [*usual, between.join(usual + odd)] if usual else grounds)


def is_flow(table: Table) -> bool:
    """Pairs of dots to be joined, on an empty board."""
    pairs = table.counts.keys() - _BLANKS
    return len(pairs - {*"EexX"}) > 1 and all(table.counts[dot] == 2 for dot in pairs)


def _other_puzzle(table: Table) -> str | None:
    counts, area = table.counts, table.rows * table.cols
    numbers = [int(n) for n in counts.keys() - _BLANKS if is_number(n)]
    if is_flow(table):
        return Message("Flow Free or Numberlink, which is another puzzle")
    if len(numbers) <= _MARKS or len(numbers) < len(
        counts.keys() - _BLANKS - signs.CROSSES - {*"SEG"}
    ):
        return None
    if all(counts[str(n)] == 1 for n in numbers) and len(numbers) + 1 < max(numbers) <= area:
        return Message("Numbrix or Hidato, which is another puzzle")
    if sum(counts[str(n)] for n in numbers) > _FILLED * area and len(numbers) < area:
        return Message("a matrix of costs, or a maze of jumps, which is another puzzle")
    return None


def _is_of_costs(table: Table) -> bool:
    """Many cells hold numbers that are neither 0 nor 1, and more than a Zip or two marks have."""
    numbers = [n for n in table.counts if n[0].isdigit() and n not in ("0", "1")]
    held = sum(map(table.counts.__getitem__, numbers))
    return held > _MARKS and (held > len(numbers) or 2 * held > table.rows * table.cols)
