"""Count solutions with a SAT solver, which has nothing in common with the generator's proof."""

from itertools import combinations, pairwise

from pysat.solvers import Solver

from tests.brute import is_stroke, neighbours

OUTSIDE = (-1, -1)  # joined to the start and the end, it closes a stroke into a ring


def solutions(board, limit=2):
    """Up to `limit` strokes of a board that has a start and is no loop."""
    near = {cell: [*cells, OUTSIDE] for cell, cells in neighbours(board).items()}
    near[OUTSIDE] = list(near)
    links = {frozenset((a, b)) for a in near for b in near[a]}
    names = {link: name for name, link in enumerate(sorted(links, key=sorted), 1)}

    def link(a, b):
        return names[frozenset((a, b))]

    found = []
    with Solver(name="cadical153") as sat:
        sat.add_clause([link(board.start, OUTSIDE)])
        sat.add_clause(
            [link(end, OUTSIDE) for end in board.ends or set(near) - {OUTSIDE, board.start}]
        )
        for a, b in combinations(set(near[OUTSIDE]) - {board.start}, 2):
            sat.add_clause([-link(a, OUTSIDE), -link(b, OUTSIDE)])
        for cell in near[OUTSIDE]:
            sides = [link(cell, other) for other in near[cell]]
            sat.append_formula(
                list(all_but_one) for all_but_one in combinations(sides, len(sides) - 1)
            )
            sat.append_formula([-a, -b, -c] for a, b, c in combinations(sides, 3))
        while len(found) < limit and sat.solve():
            true = set(sat.get_model())
            used = {a: [b for b in near[a] if link(a, b) in true] for a in near}
            _, *path = _ring(used, OUTSIDE, board.start)
            strays = set(near) - {OUTSIDE, *path}
            banned = _wrong_legs(board, path)
            if not strays and not banned:
                assert is_stroke(board, path)
                found.append(path)
                banned = [path]
            for part in banned:
                sat.add_clause([-link(a, b) for a, b in pairwise(part)])
            while strays:
                ring = set(_ring(used, min(strays), used[min(strays)][0]))
                sat.add_clause([link(a, b) for a in ring for b in near[a] if b not in ring])
                strays -= ring
    return found


def _ring(used, first, second):
    cells = [first, second]
    while (cell := next(c for c in used[cells[-1]] if c != cells[-2])) != first:
        cells.append(cell)
    return cells


def _wrong_legs(board, path):
    """The stretches of a path that join checkpoints whose numbers are not neighbours."""
    stops = [
        (at, board.checkpoints.index(c)) for at, c in enumerate(path) if c in board.checkpoints
    ]
    legs = pairwise(stops)
    return [path[a : b + 1] for (a, one), (b, other) in legs if abs(one - other) != 1]
