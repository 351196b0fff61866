"""Symmetric layouts of walls and numbers, drawn as a person draws them: a figure and its images.

Points are counted from the board's centre, so that a symmetry only swaps and negates.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import combinations, product

from onestroke.base.dice import Dice
from onestroke.generate.figures import Figure, Point, number_figures, wall_figures
from onestroke.generate.symmetry import Symmetry
from onestroke.model.grid import Cell, Grid, Wall

Group = Callable[[int, int], list[Point]]
"""Gives a point and its images."""

Motif = Callable[[int], Collection[Point]]
Fits = Callable[[set[Figure], set[Point]], bool]

_NEAR = list(product(range(-3, 4), range(-3, 4)))
_AROUND = list(product((-2, 0, 2), (-2, 0, 2)))
_IN_LINE = [*filter(any, _AROUND), (0, 4), (4, 0), (0, -4), (-4, 0)]
_IN_LINE += [*product((-2, 2), (-4, 4)), *product((-4, 4), (-2, 2))]
_MIDDLE = set(product(range(-2, 3), range(-2, 3)))
_CENTRE_CROSS = {(0, 1), (1, 0), (0, -1), (-1, 0)}
_SHIFTS = [(far * y, far * x) for y, x in _AROUND for far in (1, 2, 2, 3) if y or x]

LARGEST_FIGURE = 12
REPEATS = 1, 1, 1, 2, 2, 2, 3
"""How many times a figure stands in a row, before its images are added."""

TRIES = 30
"""Motifs in a row that do not fit, after which a layout is left short."""

SKETCHES = 6
"""Layouts that are drawn for each that is used."""

MOTIF_FAULT = 6
"""One motif more looks as careless as so many bare cells."""


def _half_turn(y: int, x: int) -> list[Point]:
    return [(y, x), (-y, -x)]


def _mirror(y: int, x: int) -> list[Point]:
    return [(y, x), (y, -x)]


def _both_mirrors(y: int, x: int) -> list[Point]:
    return [(y, x), (-y, x), (y, -x), (-y, -x)]


def _both_diagonals(y: int, x: int) -> list[Point]:
    return [(y, x), (x, y), (-y, -x), (-x, -y)]


def _quarter_turns(y: int, x: int) -> list[Point]:
    return [(y, x), (x, -y), (-y, -x), (-x, y)]


class Pattern:
    """Draws on the free cells of `outline`, with at least the symmetry asked for."""

    def __init__(self, outline: Grid, symmetry: Symmetry, dice: Dice) -> None:
        self.outline, self.dice = outline, dice
        free = (outline.cell(at) for at, byte in enumerate(outline.cells) if byte)
        self.cells = {(2 * r + 1 - outline.rows, 2 * c + 1 - outline.cols): (r, c) for r, c in free}
        self.plain: Group = _half_turn if symmetry == "turn" else _mirror
        self.richer: list[Group] = [_both_mirrors]
        if symmetry == "turn" and outline.rows == outline.cols:
            self.richer += [_both_diagonals, _quarter_turns]

    def walls(self, count: int, is_passable: Callable[[list[Wall]], bool]) -> list[Wall]:
        """So many walls, or fewer where no figure would fit and leave the board passable."""

        def fits(copies: set[Figure], taken: set[Point]) -> bool:
            return self._walls_fit(copies, taken) and is_passable(self._walls(taken.union(*copies)))

        group = self.dice.pick(self.richer) if self.dice.below(4) == 0 else self.plain
        # Left to chance, bent figures would always win: a few layouts have only parallel bars.
        longest_bar = self.dice.pick((1, 2, LARGEST_FIGURE)) if self.dice.below(5) == 0 else 0
        motif = partial(self._wall_motif, longest_bar, self.dice.below(2))
        return self._walls(self._best(count, group, motif, fits, self._wall_faults))

    def places(self, count: int) -> list[Cell]:
        """So many cells for numbers or holes, or fewer. With no walls, they are the picture."""
        rows, cols = self.outline.rows, self.outline.cols
        lines = {(a[0] + b[0] + 1 - rows, a[1] + b[1] + 1 - cols) for a, b in self.outline.walls()}
        nooks = [
            (y, x)
            for y, x in self.cells
            if len({(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)} & lines) >= 2
        ]
        shared = [group for group in self.richer if _is_kept(lines, group)]
        group = self.dice.pick(shared) if shared and self.dice.below(5) < 2 else self.plain
        motif, faults = (
            partial(self._number_motif, nooks),
            partial(self._number_faults, lines, nooks),
        )
        dots = self._best(count, group, motif, self._numbers_fit, faults)
        return [self.cells[dot] for dot in sorted(dots)]

    def _best(
        self,
        count: int,
        group: Group,
        motif: Motif,
        fits: Fits,
        faults: Callable[[set[Point]], int],
    ) -> set[Point]:
        """Of a few sketches, the complete one with the fewest different motifs and other faults."""
        sketches = [self._filled(count, group, motif, fits) for _ in range(SKETCHES)]
        return min(sketches, key=lambda s: (-len(s[0]), MOTIF_FAULT * s[1] + faults(s[0])))[0]

    def _filled(self, count: int, rich: Group, motif: Motif, fits: Fits) -> tuple[set[Point], int]:
        """Up to `count` points, and the motifs that made them. Some motifs are repeated."""
        taken: set[Point] = set()
        misfits = motifs = 0
        while (left := count - len(taken)) and misfits < TRIES * 2:
            group = rich if misfits < TRIES else self.plain
            share = max(1, left // len(group(0, 0)))
            times = min(share, self.dice.pick(REPEATS))
            # One that is its own image, or meets it, may be larger; a small one leaves room.
            sizes = share, share, share, share + 1, left, share - 1, 1 + self.dice.below(share)
            size = share // times if times > 1 else self.dice.pick(sizes)
            shape, (dy, dx) = motif(max(1, min(size, LARGEST_FIGURE))), self.dice.pick(_SHIFTS)
            shapes = [[(y + n * dy, x + n * dx) for y, x in shape] for n in range(times)]
            copies = {frozenset(copy) for shape in shapes for copy in _images(shape, group)}
            new = set[Point]().union(*copies)
            misfits += 1
            is_new = 0 < len(new) <= left and not new & taken
            if is_new and fits(copies, taken) and not _spins(new | taken):
                taken |= new
                misfits, motifs = 0, motifs + 1
        return taken, motifs

    def _wall_motif(self, longest_bar: int, way: int, size: int) -> list[Point]:
        bar = frozenset((0, 2 * step + 1) for step in range(min(size, longest_bar)))
        figure = bar or self.dice.pick(self.dice.pick(wall_figures(size)))
        margin = 0 if self.dice.below(6) == 0 else 2
        return self._placed(figure, margin, way if bar else self.dice.below(2))

    def _number_motif(self, nooks: list[Point], size: int) -> list[Point]:
        if nooks and self.dice.below(4) == 0:
            return [self.dice.pick(nooks)]
        figure = self.dice.pick(self.dice.pick(number_figures(size)))
        return self._placed(figure, self.dice.pick((1, 1, 3)), self.dice.below(2))

    def _placed(self, figure: Figure, margin: int, way: int) -> list[Point]:
        """Mostly centred, or set against a frame `margin` inside the border; `way` transposes it.

        The margin also tells where the pen began: on a post if it is even, and else in a cell.
        """
        axes = list(zip(*figure, strict=True))[:: -1 if way else 1]
        placed = []
        for axis, side in zip(axes, (self.outline.rows, self.outline.cols), strict=True):
            shifts = range(margin - side - min(axis) // 2 * 2, side - margin - max(axis) + 1, 2)
            if not shifts:
                return []
            shift = self.dice.pick((shifts[0], shifts[-1], shifts[len(shifts) // 2], None, None))
            shift, sign = (
                self.dice.pick(shifts) if shift is None else shift,
                self.dice.pick((1, -1)),
            )
            placed.append([sign * (at + shift) for at in axis])
        return list(zip(*placed, strict=True))

    def _walls_fit(self, copies: set[Figure], taken: set[Point]) -> bool:
        """Shapes stand clear of each other, but may join on the centre lines."""
        new = set[Point]().union(*copies)
        if not all(side in self.cells for wall in new for side in self._sides(wall)):
            return False
        lines = new | taken
        if lines >= _CENTRE_CROSS and lines != {(y, -x) for y, x in lines}:
            return False  # a cross with bent arms would be a swastika
        posts = map(self._posts, (*copies, taken))
        return all(y * x == 0 for one, other in combinations(posts, 2) for y, x in one & other)

    def _numbers_fit(self, copies: set[Figure], taken: set[Point]) -> bool:
        """Figures keep a cell apart, so that each is seen as a figure and not as part of a heap."""
        new = set[Point]().union(*copies)
        if not new <= self.cells.keys() or _spread(new, _AROUND) & taken:
            return False
        return all(sum((y + dy, x + dx) in new for dy, dx in _AROUND) <= 4 for y, x in new)

    def _wall_faults(self, lines: set[Point]) -> int:
        """People keep walls off the border, join them, bend them, and spread them out."""
        rows, cols, posts = self.outline.rows, self.outline.cols, self._posts(lines)
        upright = set(filter(self._is_upright, lines))
        bends = len(self._posts(upright) & self._posts(lines - upright))
        on_border = sum(abs(y) == rows or abs(x) == cols for y, x in posts)
        alone = sum(not self._posts([wall]) & self._posts(lines - {wall}) for wall in lines)
        return on_border + 2 * alone - 2 * min(bends, 4) + self._bare(lines) // 2 + _skew(posts)

    def _number_faults(self, lines: set[Point], nooks: list[Point], dots: set[Point]) -> int:
        """People leave no part bare, and put a number in a nook or else in line with others.

        They seldom make long rows, or use up two numbers on two of the corners.
        """
        rows, cols = self.outline.rows, self.outline.cols
        strays = sum(
            (y, x) not in nooks and not any((y + dy, x + dx) in dots for dy, dx in _IN_LINE)
            for y, x in dots
        )
        faults = self._bare(lines | dots) // 2 + 2 * strays + _skew(dots | lines)
        corners = sum((abs(y) + 1, abs(x) + 1) == (rows, cols) for y, x in dots)
        long_rows = sum(
            all((y + n * dy, x + n * dx) in dots for n in (1, 2, 3))
            for y, x in dots
            for dy, dx in ((0, 2), (2, 0))
        )
        return faults + long_rows + 4 * (corners == 2) - len(dots.intersection(nooks))

    def _bare(self, marks: set[Point]) -> int:
        return len(self.cells.keys() - _spread(marks, _NEAR))

    def _is_upright(self, wall: Point) -> bool:
        return (wall[0] + self.outline.rows) % 2 == 1

    def _sides(self, wall: Point) -> tuple[Point, Point]:
        y, x = wall
        return ((y, x - 1), (y, x + 1)) if self._is_upright(wall) else ((y - 1, x), (y + 1, x))

    def _posts(self, walls: Iterable[Point]) -> set[Point]:
        return {
            (y + end, x) if self._is_upright((y, x)) else (y, x + end)
            for y, x in walls
            for end in (-1, 1)
        }

    def _walls(self, lines: set[Point]) -> list[Wall]:
        return [(self.cells[a], self.cells[b]) for a, b in map(self._sides, sorted(lines))]


def _images(shape: Collection[Point], group: Group) -> Iterable[tuple[Point, ...]]:
    return zip(*(group(y, x) for y, x in shape), strict=True)


def _is_kept(points: set[Point], group: Group) -> bool:
    return all(points.issuperset(group(y, x)) for y, x in points)


def _spins(points: set[Point]) -> bool:
    """In quarter turns, arms from the centre that no mirror keeps would look like a swastika."""
    turns = not points.isdisjoint(_MIDDLE) and _is_kept(points, _quarter_turns)
    return turns and not _is_kept(points, _mirror)


def _spread(points: Iterable[Point], steps: list[Point]) -> set[Point]:
    return {(y + dy, x + dx) for y, x in points for dy, dx in steps}


def _skew(points: set[Point]) -> int:
    """How far the points lie above or below the middle, as a mirror allows."""
    heights = [y for y, _ in points] or [0]
    return abs(min(heights) + max(heights))
