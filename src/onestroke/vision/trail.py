"""Follow the stroke that a player has already drawn."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

import numpy as np

from onestroke.grid import STEPS, Cell, Wall
from onestroke.vision.sheet import N, Sheet, apart

Links = dict[Cell, set[Cell]]

PATIENCE = 20_000  # steps of search, for a stroke whose cells show no order


def chains(pairs: Iterable[Wall]) -> list[Links]:
    """The groups of cells that the pairs join, the largest first."""
    links: Links = {}
    for one, other in pairs:
        links.setdefault(one, set()).add(other)
        links.setdefault(other, set()).add(one)
    groups = []
    while links:
        group, waiting = {}, [next(iter(links))]
        while waiting:
            if (cell := waiting.pop()) in links:
                group[cell] = links.pop(cell)
                waiting += group[cell]
        groups.append(group)
    return sorted(groups, key=len, reverse=True)


def moves_along(links: Links, start: Cell) -> str | None:
    """The moves from the start through all the linked cells, if they can go in only one way."""
    paths = []
    for steps, path in enumerate(islice(_walks(links, start), PATIENCE), 1):
        if len(path) == len(links):
            paths.append(path.copy())
        if len(paths) > 1 or steps == PATIENCE:
            return None
    if not paths:
        return None
    letters = {step: letter for letter, step in STEPS.items()}
    return "".join(letters[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(paths[0]))


def _walks(links: Links, start: Cell) -> Iterator[list[Cell]]:
    path, choices = [start], [iter(links.get(start, ()))]
    while path:
        cell = next((cell for cell in choices[-1] if cell not in path), None)
        if cell is None:
            del path[-1], choices[-1]
        else:
            path.append(cell)
            choices.append(iter(links[cell]))
            yield path


def oddness(sheet: Sheet, cells: list[Cell]) -> list[float]:
    """How unlike the rest of a stroke each of its cells looks, whichever way the stroke turns.

    Only the diagonals are compared, since the stroke enters and leaves by the sides.
    """
    near, far = np.arange(N // 2 - 1, 4, -1), np.arange(N // 2, N - 5)
    rays = [(y, x) for y in (near, far) for x in (near, far)]
    looks = np.array([[sheet.patches[cell][ray] for ray in rays] for cell in cells])
    looks = np.median(looks, axis=1)
    unlike = apart(looks[:, None], looks).mean(axis=2)
    return list(np.sort(unlike, axis=1)[:, 1 : 3 if len(cells) > 3 else 2].mean(axis=1).tolist())


def leads_to(sheet: Sheet, tip: Cell, cell: Cell) -> bool:
    """Whether the colour at the centre of a stroke's tip runs on towards a cell beside it."""
    down, right = np.subtract(cell, tip)
    if abs(down) + abs(right) != 1:
        return False
    patch, centre = sheet.patches[tip], N // 2
    return bool(apart(patch[centre + 9 * down, centre + 9 * right], patch[centre, centre]) < 30)


def is_in_step(sheet: Sheet, links: Links) -> bool:
    """Whether most links run from centre to centre in one colour, and evenly on both hands."""
    even = []
    for (row, col), others in links.items():
        for axis in (0, 1):
            if (row + 1 - axis, col + axis) in others:
                patch = sheet.sides(axis)[row, col]
                line, seam = patch[3:-3, N // 2], patch[N // 2, 3:-3]
                plain = np.mean(apart(line, line[len(line) // 2]) < 30) > 0.6
                even.append(plain and np.mean(apart(seam, seam[::-1]) < 40) > 0.8)
    return bool(np.mean(even) >= 0.5)
