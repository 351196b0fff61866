"""Follow the stroke that a player has already drawn."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from onestroke.model.grid import STEPS, Cell, Wall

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
