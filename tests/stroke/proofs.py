"""A checker for each kind of reason. It shares no code with the solver."""

from collections import Counter
from itertools import permutations, product

import networkx as nx

from tests.brute import neighbours


def holds(board, reason):
    """Whether the reason's cells prove that the board has no solution."""
    near, cells = neighbours(board), set(reason.cells)
    return cells <= set(near) and CHECKERS[reason.kind](board, near, cells)


def sign(cell):
    return 1 if sum(cell) % 2 == 0 else -1


def endings(board, near):
    """Where a stroke may start and finish: two sets, for each pair of colours that adds up."""
    for first, last in product((1, -1), repeat=2):
        firsts = {c for c in ([board.start] if board.start else near) if sign(c) == first}
        lasts = {c for c in board.ends or near if sign(c) == last and c != board.start}
        if firsts and lasts and first + last == 2 * sum(map(sign, near)):
            yield firsts, lasts


def parts(near, cells):
    left = set(cells)
    while left:
        part = [left.pop()]
        for cell in part:
            part += [other for other in near[cell] if other in left]
            left -= set(near[cell])
        yield set(part)


def disconnected(board, near, cells):
    closed = all(other in cells for cell in cells for other in near[cell])
    return closed and 0 < len(cells) < len(near) and board.start not in cells


def dead_ends(board, near, cells):
    if not cells or any(len(near[cell]) != 1 for cell in cells):
        return False
    firsts = [board.start] if board.start else [*cells, None]
    lasts = board.ends or [*cells, None]
    return board.loop or not any(cells <= {first, last} for first in firsts for last in lasts)


def colours(board, near, cells):
    if board.loop:
        return sum(map(sign, near)) != 0
    return len(near) > 1 and not any(endings(board, near))


def bottleneck(board, near, necks):
    """The necks cut a stroke into stretches, each inside one part. No way to lay them adds up."""
    pieces = list(parts(near, set(near) - necks))
    if board.loop:
        return len(pieces) > len(necks) > 0

    def stretches(before, after):
        """The part and the surplus of each way to get from one set of cells to another."""
        for index, piece in enumerate(pieces):
            if before & piece and after & piece:
                yield index, (sign(min(before)) + sign(min(after))) // 2

    for (firsts, lasts), order in product(endings(board, near), permutations(necks)):
        sides = [firsts, *(set(near[neck]) for neck in order), lasts]
        empty = [neck in side for neck, side in zip(order, sides, strict=False)]
        gaps = [
            [*stretches(sides[i], sides[i + 1]), *[None] * may_be_empty]
            for i, may_be_empty in enumerate([*empty, order[-1] in lasts])
        ]
        for laid in product(*gaps):
            surplus = Counter()
            for index, more in filter(None, laid):
                surplus[index] += more
            if dict(surplus) == {i: sum(map(sign, piece)) for i, piece in enumerate(pieces)}:
                return False
    return len(pieces) > 1


def crowded(board, near, cells):
    """Each cell needs two links, and each neighbour gives two at most; an end has one fewer."""
    offered = Counter(other for cell in cells for other in near[cell])
    lack = 2 * len(cells) - sum(min(2, count) for count in offered.values())

    def relief(places):
        return max(1 if cell in cells else -(offered[cell] >= 2) for cell in places)

    reliefs = [0] if board.loop else [relief(a) + relief(b) for a, b in endings(board, near)]
    return len(set(map(sign, cells))) == 1 and all(lack > relief for relief in reliefs)


def crossing(board, near, cells):
    """With this wheel, the stroke from a to b and from c to d would complete a K5 in the plane.

    That is five nodes linked each to each, which no flat drawing can have.
    """
    if len(cells) != 4 or not cells <= set(board.checkpoints):
        return False
    a, b, c, d = sorted(cells, key=board.checkpoints.index)
    graph = nx.Graph(near)
    graph.add_edges_from([(a, c), (c, b), (b, d), (d, a), *(("hub", cell) for cell in cells)])
    return nx.is_planar(graph)


CHECKERS = {
    f.__name__: f for f in (disconnected, dead_ends, colours, bottleneck, crossing, crowded)
}
