"""A booklet to print: puzzles under a title and their rules, and the answers at the back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from math import ceil
from numbers import Integral
from typing import cast

from onestroke.answers.answer import present
from onestroke.ask.asking import ask
from onestroke.ask.mazes import FindRoute
from onestroke.ask.showing import Show
from onestroke.ask.solving import Solve
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message, sentences, translate
from onestroke.board import Board
from onestroke.render.figure import Figure
from onestroke.render.layout import Layout
from onestroke.render.lettering import caption
from onestroke.render.palette import INK, MUTED
from onestroke.render.scene import Inset, Scene, Shape, Text
from onestroke.render.sheets import GRADE_NAMES, panel

PAPERS = {"a4": (595, 842), "letter": (612, 792)}  # in points
MOST_ON_A_PAGE = 30
SECONDS_FOR_AN_ANSWER = 30

_SIDE, _TOP, _FOOT = 36, 40, 56  # margins
_PENCIL_SIDE, _LEGIBLE_SIDE = 15, 45  # the most cells across a sixth of a page: to solve, to read
_NUMBERED_SIDE = 11  # the most across a quarter of a page, with room for a number in each

Entry = tuple[str, Figure]


@dataclass(frozen=True)
class Booklet:
    title: str | None = None
    paper: str = "a4"
    per_page: int | None = None
    order: str | None = None  # bare mazes are to be searched depth first, in this order

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise BoardError(Message("The paper is a4 or letter, not {name}.", name=self.paper))
        many = self.per_page
        if many is not None and not (isinstance(many, Integral) and 1 <= many <= MOST_ON_A_PAGE):
            raise BoardError(
                Message("A page holds 1 to {most} puzzles, not {n}.", most=MOST_ON_A_PAGE, n=many)
            )

    def pages(self, figures: Sequence[Figure], lang: str, seconds: float) -> Iterator[Scene]:
        """`seconds` bounds the search for the answer of each bare board."""
        if self.order:
            figures = [_answered(each, seconds, self.order) for each in figures]
        figures = [f._replace(lesson=None) if _is_of_pixels(f) else f for f in figures]
        runs = [list(run) for _, run in groupby(figures, _asked_of)]
        folios, firsts = count(1), [(number, run[0]) for number, run in enumerate(runs, 1)]
        numbered = [(number, figure) for number, run in enumerate(runs, 1) for figure in run]
        title = Message("Puzzles") if self.title is None else self.title
        for page, room in _paged(firsts, self._puzzles_on_a_page):
            entries = [(_name(n, each, lang), _unanswered(each)) for n, each in page]
            rules = _rules((figure for _, figure in page), lang)
            yield self._page(title, rules, entries, room, next(folios), lang)
        for page, room in _paged(numbered, self._answers_on_a_page):
            answers = [
                (str(n), _answered(each, seconds) if each.is_bare else _key(each))
                for n, each in page
            ]
            question = translate(_question(page[0][1]), lang)
            yield self._page(Message("Answers"), question, answers, room, next(folios), lang)

    def _puzzles_on_a_page(self, figure: Figure) -> int:
        most, side = (4, _NUMBERED_SIDE) if _is_numbered(figure) else (6, _PENCIL_SIDE)
        return self.per_page or (most if max(figure.puzzle.rows, figure.puzzle.cols) <= side else 1)

    def _answers_on_a_page(self, figure: Figure) -> int:
        if _is_numbered(figure):
            return self._puzzles_on_a_page(figure)
        side = max(figure.puzzle.rows, figure.puzzle.cols)
        return 12 if side <= _PENCIL_SIDE else 6 if side <= _LEGIBLE_SIDE else 1

    def _page(
        self, title: str, rules: str, entries: Sequence[Entry], room: int, folio: int, lang: str
    ) -> Scene:
        width, height = PAPERS[self.paper]
        heading = caption(translate(title, lang), "", width, _TOP, 18)
        asked = caption("", rules, width - _SIDE * 1.5, heading[-1].y + 8 if heading else _TOP, 10)
        heading += [line._replace(x=width / 2, colour=INK) for line in asked]
        top = heading[-1].y + 12 if heading else _TOP
        across, down = width - 2 * _SIDE, height - _FOOT - top
        cols = max(range(1, room + 1), key=lambda n: min(across / n, down / ceil(room / n)))
        box = across // cols, int(down / ceil(room / cols))
        shapes: list[Shape] = [*heading]
        for place, (name, figure) in enumerate(entries):
            row, col = divmod(place, cols)
            scene = panel(Layout(figure, lang), name, *box, size=8 if cols > 2 else 10)
            shapes.append(Inset(scene, _SIDE + col * box[0], top + row * box[1], 1))
        return Scene(width, height, [*shapes, Text(str(folio), width / 2, height - 36, 9, MUTED)])


def _paged(
    numbered: list[tuple[int, Figure]], room_for: Callable[[Figure], int]
) -> Iterator[tuple[list[tuple[int, Figure]], int]]:
    """Each page's figures, and how many it has room for. A page asks one question."""

    def kind_of(entry: tuple[int, Figure]) -> tuple[int, str]:
        return room_for(entry[1]) if numbered[1:] else 1, _question(entry[1])

    for (room, _), group in groupby(numbered, kind_of):
        run = list(group)
        yield from ((run[first : first + room], room) for first in range(0, len(run), room))


def _asked_of(figure: Figure) -> object:
    """Results in a row for one board and one question share a puzzle."""
    return object() if figure.is_bare else (figure.puzzle, figure.title, _question(figure))


def _question(figure: Figure) -> str:
    return figure.lesson().question if figure.lesson else ""


def _is_numbered(figure: Figure) -> bool:
    """Whether a number is to be written in each cell that is visited."""
    return bool(figure.lesson and figure.lesson().name)


def _is_of_pixels(figure: Figure) -> bool:
    """A round or hexagonal maze is itself only in its picture, and has no cells to number."""
    return bool(figure.picture and not figure.picture.has_cells)


def _unanswered(figure: Figure) -> Figure:
    bare = Figure(figure.puzzle, figure.job)
    if _is_of_pixels(figure):
        bare = bare._replace(picture=figure.picture)
    if figure.lesson is None:
        return bare
    lesson = figure.lesson()._replace(visited=tuple)
    return bare._replace(lesson=lambda: lesson)


def _key(figure: Figure) -> Figure:
    """A maze that the pupil numbers is drawn as on the worksheet, and not over its picture."""
    if not (figure.lesson and (lesson := figure.lesson()).name):
        return figure
    return figure._replace(caption=sentences(lesson.answer, lesson.moves), picture=None)


def _answered(bare: Figure, seconds: float, order: str | None = None) -> Figure:
    board = cast("Board", bare.puzzle)
    question = FindRoute(diagonal=False, order=order) if bare.job == "maze" else Solve()
    try:
        answer = ask(question, board, timeout=min(seconds, SECONDS_FOR_AN_ANSWER))
    except BoardError as error:  # one bad board must not cost the whole booklet
        answer = question.unknown(board, error.message)
    return present(answer).figures()[-1]


def _name(number: int, figure: Figure, lang: str) -> str:
    """Nothing on the board itself shows that it asks for a loop."""
    board = cast("Board", figure.puzzle)
    grade = ask(Show(figure.job), board).grade
    parts = str(number), grade and GRADE_NAMES[grade], Message("loop") if board.loop else None
    return " · ".join(translate(part, lang) for part in parts if part)


def _rules(figures: Iterable[Figure], lang: str) -> str:
    """Each rule that a puzzle of the page has, once."""
    rules = dict.fromkeys(rule for figure in figures for rule in _rules_of(figure))
    return translate(sentences(*rules), lang)


def _rules_of(figure: Figure) -> Iterator[str]:
    board = figure.puzzle
    if figure.lesson:
        yield figure.lesson().question
        return
    if figure.job == "maze":
        yield Message("Find a way through the maze, from the start to the end.")
        if board.grid.has_costs:
            yield Message("The browner a cell, the more it costs: find the cheapest way.")
        return
    yield (
        Message(
            "Draw one line through every tile that you can reach, and repeat as few as you can."
        )
        if figure.style == "tour"
        else Message(
            "Draw one line through every tile exactly once, moving up, down, left or right."
        )
    )
    if board.checkpoints:
        yield Message("Start on 1, take the numbers in order, and stop on the last.")
    elif board.start:
        yield Message("Start on the round mark.")
    if board.ends and not board.checkpoints:
        yield Message("Where there is a square mark, stop on it.")
    if board.loop:
        yield Message("Where a puzzle says loop, the line must close.")
    if board.grid.has_walls:
        yield Message("Never cross a wall.")
