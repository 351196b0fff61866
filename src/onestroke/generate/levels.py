"""`level` and `zip`: turn options into a request, and the request into a board."""

from __future__ import annotations

from dataclasses import replace
from itertools import repeat
from numbers import Integral, Real
from typing import get_args

from onestroke.base.clock import Clock
from onestroke.base.dice import Dice
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.generate.draft import AS_FREE, GenerateRequest, wall_slots_of
from onestroke.generate.hidden_ends import hidden_end_board
from onestroke.generate.layouts import symmetric_board, template_board
from onestroke.generate.options import checked_seed, checked_size
from onestroke.generate.outline import longest_path, outline_for, template_outline
from onestroke.generate.planting import planted_draft
from onestroke.generate.symmetry import CellImages, Symmetry
from onestroke.generate.unique import design_budget, unique_board
from onestroke.hints.budget import OutOfWork
from onestroke.hints.deductions import GRADES, Grade
from onestroke.model.grid import Grid
from onestroke.model.reading import Reading

USUAL_SIZE = 6, 6

ROOMY = 6
"""A rectangle of at least this side never gets more holes than the default share."""


def level(
    rows: int | None = None,
    cols: int | None = None,
    *,
    difficulty: Grade | None = None,
    holes: float | None = None,
    walls: int = 0,
    mask: Board | None = None,
    symmetry: Symmetry | None = None,
    template: Board | None = None,
    unique: bool = True,
    hidden_end: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
) -> Board:
    """A level with a start, a free end and exactly one solution. Its id ends in its seed.

    `holes` is the share of cells that are blocked; by default, a sixth to a quarter. `walls` is a
    count. The cells that are blocked in `mask`, a board of this size, stay so and are not counted
    as holes. With `unique=False` there is at least one solution, and the board may be huge. A
    request that is not met within a fixed amount of work, or within `timeout`, raises `GaveUp`.

    `symmetry` makes the layout the same after a half "turn", or in a left to right "mirror". A
    `template`, a board of this size, gives its cells, walls and number positions to the new one.
    The size is by default that of the template or the mask, or else 6×6.

    One solution always finishes in a dead end. With `hidden_end` the level has no dead end but
    perhaps its start, and two to four solutions, which `to_dict()["count"]` gives.

    >>> print(level(4, 6, difficulty="medium", seed=1))
    ..S#.#
    ......
    ..#...
    ..##..
    """
    clock = Clock(timeout)
    outline = _outline(rows, cols, mask, template, symmetry, unique, holes, walls)
    length = _usual_length(outline) if holes is None else _length(outline, holes)
    rows, cols = outline.rows, outline.cols
    is_roomy = outline.free_count == rows * cols and min(rows, cols) >= ROOMY
    may_shorten = holes is None and bool(symmetry or template or not is_roomy)
    request = GenerateRequest(outline, length, walls, 0, difficulty, may_shorten)
    if hidden_end:
        _check_hidden_end(difficulty, is_plain=unique and not symmetry and template is None)
        request = replace(request, hidden_end=True)
    return _made("level", request, symmetry, template, unique, seed, clock)


def zip(
    rows: int | None = None,
    cols: int | None = None,
    *,
    difficulty: Grade | None = None,
    holes: float | None = None,
    walls: int = 0,
    numbers: int | None = None,
    mask: Board | None = None,
    symmetry: Symmetry | None = None,
    template: Board | None = None,
    unique: bool = True,
    seed: int | None = None,
    timeout: float | None = None,
) -> Board:
    """A Zip puzzle: numbered checkpoints, and exactly one stroke that takes them in order.

    `numbers` is how many; by default about one cell in five has one, or more if the difficulty
    needs them. By default there are no holes, but those that a mask leaves no way to avoid. The
    other options are those of `level`.

    >>> zip(4, 4, numbers=4, walls=1, seed=1).checkpoints
    ((2, 2), (3, 2), (3, 3), (2, 3))
    """
    clock = Clock(timeout)
    outline = _outline(rows, cols, mask, template, symmetry, unique, holes, walls)
    length = longest_path(outline) if holes is None else _length(outline, holes)
    count = usual_numbers(length, symmetry, walls) if numbers is None else numbers
    _check_count(Message("The count of numbers"), count, 2, length)
    if template and template.checkpoints and numbers is not None:
        _check_count(Message("The count of numbers"), count, *[len(template.checkpoints)] * 2)
    request = GenerateRequest(
        outline, length, walls, count, difficulty, holes is None, numbers is None
    )
    return _made("zip", request, symmetry, template, unique, seed, clock)


def _outline(
    rows: int | None,
    cols: int | None,
    mask: Board | None,
    template: Board | None,
    symmetry: Symmetry | None,
    unique: bool,
    holes: float | None,
    walls: int,
) -> Grid:
    if not unique and (symmetry or template is not None):
        raise BoardError(
            Message("A symmetric board, or one from a template, always has exactly one solution.")
        )
    if rows is None and cols is None:
        model = template or mask
        rows, cols = (model.rows, model.cols) if isinstance(model, Board) else USUAL_SIZE
    rows, cols = checked_size(rows, cols)
    if template is None:
        return outline_for(rows, cols, mask, unique)
    if mask is not None or holes is not None or walls:
        raise BoardError(Message("A template gives the outline: it takes no mask, holes or walls."))
    return template_outline(rows, cols, template)


def _made(
    kind: str,
    request: GenerateRequest,
    symmetry: Symmetry | None,
    template: Board | None,
    unique: bool,
    seed: int | None,
    clock: Clock,
) -> Board:
    outline = request.outline
    if template and len(template.checkpoints) > 1:
        pinned = frozenset(map(outline.index, template.checkpoints))
        request = replace(request, numbers=len(pinned), pinned=pinned)
    _check(request, unique)
    if symmetry is not None:
        request = _symmetric(request, symmetry)
    seed = checked_seed(seed)
    dice, budget, keys = Dice(seed), design_budget(outline, clock), None
    if template:
        board = template_board(request, template, dice, budget)
    elif request.images:
        board = symmetric_board(request, request.images, dice, budget)
    elif request.hidden_end:
        board, count = hidden_end_board(request, dice, budget)
        keys = {"count": count}
    elif unique:
        board = unique_board(repeat(request), dice, budget)
    else:
        board = planted_draft(request, dice, clock).board(outline)
    return Board.of(Reading(board, f"{kind}-{outline.rows}x{outline.cols}-{seed}", extras=keys))


def _symmetric(request: GenerateRequest, symmetry: Symmetry) -> GenerateRequest:
    """The request with the symmetry, which its outline and its counts must allow."""
    if symmetry not in get_args(Symmetry):
        raise BoardError(Message("The symmetry is turn or mirror, not {word}.", word=symmetry))
    outline = request.outline
    images = CellImages(outline, symmetry)
    if images.unmatched(outline.cells.translate(AS_FREE), wall_slots_of(outline), request.pinned):
        raise BoardError(Message("The mask or template lacks the symmetry {word}.", word=symmetry))
    numbers = request.numbers
    if request.may_add_numbers and not request.pinned:
        numbers = min(request.length, numbers + numbers % 2)
    for role, count, can_be_odd in (
        (Message("The count of numbers"), numbers, bool(images.own_cells)),
        (Message("The count of walls"), request.walls, images.has_own_wall()),
    ):
        if count % 2 and not can_be_odd:
            raise BoardError(
                Message("{role} must be even for this symmetry, not {n}.", role=role, n=count)
            )
    length = max(2, images.length_near(request.length))
    return replace(request, length=length, numbers=numbers, images=images)


def _check(request: GenerateRequest, unique: bool) -> None:
    """Refuse what makes no sense, and give up at once on what plainly cannot be found."""
    outline, difficulty = request.outline, request.difficulty
    if difficulty is not None and difficulty not in GRADES:
        raise BoardError(
            Message("The difficulty is easy, medium, hard or expert, not {word}.", word=difficulty)
        )
    if difficulty and not unique:
        raise BoardError(
            Message("A difficulty needs one solution, so it does not go with --any (unique=False).")
        )
    if request.walls != 0:
        sides = int.from_bytes(outline.links).bit_count() // 2
        _check_count(Message("The count of walls"), request.walls, 0, sides + 1 - request.length)
    if request.length > (longest := longest_path(outline)):
        raise OutOfWork(
            Message("No path covers more than {n:cell/cells} of the mask; allow holes.", n=longest)
        )
    # A path whose free end has a second neighbour could turn back there, into a second solution.
    has_clues = request.numbers or request.walls or request.length < outline.free_count
    if unique and not (has_clues or request.may_shorten or 1 in map(int.bit_count, outline.links)):
        raise OutOfWork(Message("A level with exactly one solution needs some holes or walls."))


def _check_hidden_end(difficulty: Grade | None, *, is_plain: bool) -> None:
    if not is_plain:
        raise BoardError(
            Message("A hidden end does not go with a symmetry, a template or --any (unique=False).")
        )
    if difficulty == "easy":
        raise BoardError(
            Message("A level with a hidden end is medium or harder: easy ones show their finish.")
        )


def _usual_length(outline: Grid) -> int:
    """Few enough holes to leave the board open, and enough to find a unique one quickly."""
    area = outline.free_count
    holes = area // 5 if area > 400 else max((area - 1) // 6, min(5, area // 4))
    return min(area - holes, longest_path(outline))


def usual_numbers(length: int, symmetry: Symmetry | None, walls: int) -> int:
    """Numbers in a pattern tell less than numbers placed where they are needed; walls help."""
    if symmetry:
        return min(length, max(2 + length // 8, 4 + length // 5 - walls // 3))
    return 2 + length // 6


def _length(outline: Grid, holes: float) -> int:
    if not (isinstance(holes, Real) and 0 <= holes < 1):
        raise BoardError(
            Message(
                "Holes are a share of the cells, at least 0 and less than 1, not {holes}.",
                holes=holes,
            )
        )
    return max(2, outline.free_count - round(float(holes) * outline.free_count))


def _check_count(role: str, count: int, least: int, most: int) -> None:
    if not (isinstance(count, Integral) and least <= count <= most):
        raise BoardError(
            Message(
                "{role} must be from {least} to {most:,} here, not {count}.",
                role=role,
                least=least,
                most=most,
                count=repr(count),
            )
        )
