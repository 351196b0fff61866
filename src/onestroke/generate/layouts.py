"""Boards with a layout to keep: that of a template, or a symmetric one drawn for the purpose."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, count, islice, repeat

from onestroke.base.dice import Dice
from onestroke.base.messages import Message
from onestroke.generate.draft import GenerateRequest
from onestroke.generate.numbering import numbered
from onestroke.generate.outline import longest_path
from onestroke.generate.patterns import Pattern
from onestroke.generate.symmetry import CellImages
from onestroke.generate.unique import QUICK_GUESSES, STEP_WORK, unique_board
from onestroke.hints.budget import Budget, OutOfWork
from onestroke.hints.deductions import GRADES, RANKS, deducer_for, undrawn_links
from onestroke.hints.symmetry import fingerprint
from onestroke.model.grid import Grid, Wall
from onestroke.model.path import Reason
from onestroke.model.puzzle import Puzzle, with_walls
from onestroke.stroke.deduce.search import count_strokes
from onestroke.stroke.solver import decide, is_solvable

PATTERNS, PATTERNS_PER_PAIR = 300, 25
"""Patterns that are tried for a Zip puzzle, and how many before a default grows by two numbers."""

PATTERNS_PER_OUTLINE = 12
"""Walls are kept for so many patterns; else the dullest, which serve soonest, would prevail."""

FEWER_PAIRS = 0, 0, 1, 1, 2
"""How far below its default the count of numbers begins. Real puzzles are often sparse."""

MAX_PATTERN_CELLS = 81
"""Past this, a layout that is fixed beforehand seldom has an order with just one solution."""

PATTERN_MOVES, TEMPLATE_MOVES = 8, 40
"""For each cell, how long one search for an order goes on. A drawn pattern is cheap to replace."""

GIVEAWAYS = 3
"""At first, only one number in so many may lie beside the next, which gives a step away."""

SHAPED_WALKS = 3
"""Walks among walls that were drawn as shapes, for each in which the walls are free to move."""

COPIES = 8
"""Boards in a row that only repeat a template, after which its layout seems to allow no other."""

SKETCHES = 10
"""Drawings of walls that are tried for one that leaves a way through every cell."""


def symmetric_board(
    request: GenerateRequest, images: CellImages, dice: Dice, budget: Budget
) -> Puzzle:
    """A board whose numbers and walls are patterns or, if none will serve, merely symmetric."""
    if request.numbers and request.outline.free_count <= MAX_PATTERN_CELLS:
        fewer = min(dice.pick(FEWER_PAIRS), request.numbers // 4)
        middle = bool(images.own_cells) and dice.below(3) == 0  # an odd count has a number there
        outline = None
        for attempt in range(PATTERNS):
            eased = attempt // PATTERNS_PER_PAIR
            more = 2 * (eased - fewer) + middle if request.may_add_numbers else 0
            if not outline or attempt % PATTERNS_PER_OUTLINE == 0:
                outline = _with_holes_and_walls(request, images, dice, budget)
            drawn = outline and _with_number_places(
                outline, request.numbers + more, images, dice, budget
            )
            giveaways = (request.numbers + more) // GIVEAWAYS + eased // 2
            moves = PATTERN_MOVES * request.length
            if drawn and (draft := numbered(drawn, moves, giveaways, dice, budget)):
                return draft.board(drawn.outline)
    return unique_board(_wall_variants(request, images, dice, budget), dice, budget)


def template_board(
    request: GenerateRequest, template: Puzzle, dice: Dice, budget: Budget
) -> Puzzle:
    """A board with the template's layout: no copy of it, unless nothing else comes."""
    for _ in range(COPIES):
        board = _laid_out(request, dice, budget)
        if fingerprint(board) != fingerprint(template):
            break
    return board


def _laid_out(request: GenerateRequest, dice: Dice, budget: Budget) -> Puzzle:
    """A board with the cells, walls and number positions of the request's outline."""
    outline = request.outline
    whole = replace(request, length=outline.free_count, may_shorten=False)
    if not request.numbers:
        return _with_a_start(whole, dice, budget) or unique_board(
            repeat(replace(request, pinned=_beside_walls(outline))), dice, budget
        )
    ends = tuple(map(outline.cell, request.pinned))
    if isinstance(reason := decide(Puzzle(outline, ends=ends), budget.clock), Reason):
        raise OutOfWork(Message("No stroke fills the template. {why}", why=reason.message))
    if not request.pinned:
        return unique_board(repeat(whole), dice, budget)
    while not (
        draft := numbered(whole, TEMPLATE_MOVES * whole.length, whole.numbers, dice, budget)
    ):
        pass
    return draft.board(outline)


def _with_holes_and_walls(
    request: GenerateRequest, images: CellImages, dice: Dice, budget: Budget
) -> GenerateRequest | None:
    """The request with its holes and walls drawn; None if they do not fit."""
    outline = request.outline
    if holes := outline.free_count - request.length:
        budget.spend(STEP_WORK * len(outline.cells))
        cells = bytearray(outline.cells)
        for cell in Pattern(outline, images.symmetry, dice).places(holes):
            cells[outline.index(cell)] = 0
        outline = Grid(outline.rows, outline.cols, bytes(cells))
    if not outline.free_count == request.length == longest_path(outline):
        return None
    return _walled(replace(request, outline=outline), images, dice, budget)


def _walled(
    request: GenerateRequest, images: CellImages, dice: Dice, budget: Budget
) -> GenerateRequest | None:
    """The request with its walls drawn so as to leave a way through every cell, or None."""

    def is_passable(walls: list[Wall]) -> bool:
        return is_solvable(Puzzle(with_walls(request.outline, walls)), budget.clock)

    budget.spend(STEP_WORK * len(request.outline.cells))
    walls = Pattern(request.outline, images.symmetry, dice).walls(request.walls, is_passable)
    if len(walls) < request.walls:
        return None
    return replace(request, outline=with_walls(request.outline, walls), walls=0)


def _with_number_places(
    request: GenerateRequest, numbers: int, images: CellImages, dice: Dice, budget: Budget
) -> GenerateRequest | None:
    """The request with its number positions drawn; None if no stroke could end on one."""
    outline = request.outline
    budget.spend(STEP_WORK * len(outline.cells))
    places = Pattern(outline, images.symmetry, dice).places(numbers)
    if len(places) < numbers or not is_solvable(Puzzle(outline, ends=tuple(places)), budget.clock):
        return None
    return replace(request, numbers=numbers, pinned=frozenset(map(outline.index, places)))


def _wall_variants(
    request: GenerateRequest, images: CellImages, dice: Dice, budget: Budget
) -> Iterator[GenerateRequest]:
    """The request for each walk: most have their walls drawn as shapes, and then kept."""
    while True:
        tries = range(SKETCHES if request.walls else 0)
        drawn = filter(None, (_walled(request, images, dice, budget) for _ in tries))
        for walled in islice(drawn, SHAPED_WALKS):
            yield replace(walled, pinned=_beside_walls(walled.outline))
        yield request


def _with_a_start(request: GenerateRequest, dice: Dice, budget: Budget) -> Puzzle | None:
    """The outline as it is, if some start gives it one solution, of the grade asked for."""
    outline = request.outline
    starts = list(map(outline.cell, compress(count(), outline.cells)))
    dice.shuffle(starts)
    for start in starts:
        board = Puzzle(outline, start)
        if (
            not is_solvable(board, budget.clock)
            or count_strokes(board, budget.clock, 2, QUICK_GUESSES) == 2
        ):
            continue
        deducer = deducer_for(board, start)
        grade = next(
            (g for g in GRADES if not undrawn_links(deducer, RANKS[g], budget.unmetered())), None
        )
        if grade and request.difficulty in (None, grade):
            return board
    return None


def _beside_walls(outline: Grid) -> frozenset[int]:
    return frozenset(outline.index(cell) for wall in outline.walls() for cell in wall)
