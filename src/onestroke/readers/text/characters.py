"""Character grids: which symbols are wall and which are floor."""

from __future__ import annotations

from collections.abc import Set
from typing import NamedTuple

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.grid import Cell
from onestroke.model.reading import ReadOptions
from onestroke.readers.layout import Layout, Remark, also_wall_doubt, wall_doubt, with_doubts
from onestroke.readers.text import signs
from onestroke.readers.text.lines import shown
from onestroke.readers.text.lookalikes import is_flow
from onestroke.readers.text.marks import ends_in, is_walled, only_start, overridden
from onestroke.readers.text.matrices import shows_wall
from onestroke.readers.text.table import Table, listed

_MARKS = signs.STARTS | {*"EeGg●终"}
_OF_A_MAZE = signs.ROUTE | {*"×xo "}
_OF_A_STROKE = signs.DRAWN | {*"■□◎#.SE "}
DRAWN_ON = Message("What is drawn on the map was read as free cells.").with_tip(
    Message("If it hides the start or the end, give --start or --end.")
)


class _Game(NamedTuple):
    """One whose signs mean something else elsewhere."""

    name: str
    needed: str  # its wall, its start, and any other sign that it always has
    others: str
    end: str


_GAMES = (
    _Game("Pac-Man", "%P", ".oG -", "."),
    _Game("FrozenLake", "HSFG", "", "G"),
    _Game("Shortest Path to Get Food", "X*#", "O", "#"),
)


def read(table: Table, options: ReadOptions) -> Layout:
    used = table.counts.keys()
    if not options.format and options.blocked is None:
        if ours := _printed(table):
            return ours.noting(DRAWN_ON)
        if is_flow(table):
            raise table.stray(used - signs.FLOORS, Message("one start"))
    for game in _GAMES:
        if layout := _of_game(game, table, options):
            return layout
    walls, remarks = (
        _walls(table) if options.blocked is None else (table.named(options.blocked), [])
    )
    floors, notes = _floors(table, walls, options)
    marks = used - walls - floors
    expected = Message(
        "a free cell ({free}), a blocked one ({blocked}), S or E",
        free=listed(floors or "."),
        blocked=listed(walls or "#"),
    )
    try:
        layout = Layout("text", table.grid(walls), *ends_in(table, marks, options, expected))
    except BoardError as error:
        raise with_doubts(error, remarks) from None
    if options.blocked is None and (idle := overridden(table, marks, options)):
        remarks += (also_wall_doubt(mark, walls) for mark in idle)
    return layout.noting(*remarks, *notes)


def _of_game(game: _Game, table: Table, options: ReadOptions) -> Layout | None:
    wall, start, needed = game.needed[0], game.needed[1], {*game.needed}
    fits = needed <= table.counts.keys() <= {*needed, *game.others}
    if not fits or options.blocked not in (None, wall):
        return None
    ends = table.cells(game.end)
    if game.end in signs.WALLS and (table.counts[start] > 1 or len(ends) >= table.counts[wall]):
        return None
    note = Message(
        "Read as in {game}: {wall} is blocked, {start} the start, and each {end} an end.",
        game=game.name,
        wall=shown(wall),
        start=shown(start),
        end=shown(game.end),
    )
    layout = Layout("text", table.grid(wall), only_start(table, {start}), ends, job="maze")
    return layout.noting(note) if len(ends) > 1 or wall != "%" else layout


def _repeated(table: Table) -> set[str]:
    return {symbol for symbol, count in table.counts.items() if count > 1} - _MARKS


def _walls(table: Table) -> tuple[Set[str], list[Remark]]:
    """The usual signs for a wall, or else the one of two symbols that is no usual floor."""
    used = table.counts.keys()
    walls = used & signs.WALLS
    if used & signs.BOX or "|" in used:
        return walls | used & (signs.BOX | signs.FLATS | {*"|+"}), []
    if walls := walls if walls - {"×"} else walls | used & signs.CROSSES:
        return walls, []
    grounds = _repeated(table) - (signs.ARROWS.keys() if table.framed else set())
    unknown, edge = grounds - signs.FLOORS, table.border.most_common(1)[0][0]
    if len(grounds) <= 2 and len(unknown) == 1 and used & signs.FLOORS:
        (wall,) = unknown
    elif len(grounds) == 2 and edge in grounds - {" ", "."} and is_walled(table):
        wall = edge
    else:
        return set(), []
    note = Message("{symbols} was read as blocked.", symbols=shown(wall)).with_tip(
        Message("If that is wrong, give --blocked.")
    )
    floors = grounds - {wall, " ", "."}
    return {wall}, [note, *(wall_doubt(n) for n in floors if not shows_wall(table, wall, n))]


def _floors(table: Table, walls: Set[str], options: ReadOptions) -> tuple[Set[str], list[Remark]]:
    """The commonest floor, and others that repeat. One that occurs once may be a mark."""
    counts = table.counts
    known = sorted(counts.keys() & signs.FLOORS - walls, key=lambda floor: (-counts[floor], floor))
    repeated = _repeated(table) - walls
    if options.blocked is not None:
        return repeated.union(known[:1], counts.keys() & signs.WALLS - walls), []
    floors = set(known[:1])
    if not walls:
        return floors, []
    more = repeated & signs.FLOORS if known else repeated if len(repeated) == 1 else set()
    note = Message("{symbols} was read as free.", symbols=listed(more | floors)).with_tip(
        Message("If that is wrong, give --blocked.")
    )
    doubts = [also_wall_doubt(floor, walls) for floor in sorted(more - floors) if floors]
    return floors | more, [note, *doubts] if more - floors else []


def _printed(table: Table) -> Layout | None:
    """The board under a map that we printed with an answer or a reason on it, if this is one."""
    used = table.counts.keys()
    if used & signs.ROUTE and used <= _OF_A_MAZE and used & {*"×xo※"}:
        return Layout("text", table.grid("×x"))
    if used <= _OF_A_STROKE and (start := _tail(table)):
        return Layout("text", table.grid({*"■#"}), start)
    if used <= _OF_A_STROKE - {*signs.ARROWS, "@", "+"} and _shows_a_reason(table):
        return Layout("text", table.grid("■#"), only_start(table, {*"◎S"}), table.cells("●E"))
    return None


def _shows_a_reason(table: Table) -> bool:
    """In ASCII, a single such sign is more likely a typo."""
    return any(table.counts.get(sign, 0) > sign.isascii() for sign in signs.HIGHLIGHTS)


def _tail(table: Table) -> Cell | None:
    """Where the arrows begin, if they make one path that ends on the dot."""
    dots = table.cells(signs.LAST)
    before = {
        (row + signs.ARROWS[arrow][0], col + signs.ARROWS[arrow][1]): (row, col)
        for (row, col), arrow in table.find(signs.ARROWS)
    }
    if len(dots) != 1 or not before:
        return None
    cell = dots[0]
    while cell in before:
        cell = before.pop(cell)
    return None if before else cell
