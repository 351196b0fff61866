"""One stroke by general solvers, for boards of holes and a start. Each gives a verdict."""

from itertools import combinations

from pysat.solvers import Cadical195


def graph(text):
    """The start and the links of a board, with cells numbered from 1."""
    rows = text.split()
    free = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "#"]
    number = {cell: n for n, cell in enumerate(free, 1)}
    start = next(cell for cell in free if rows[cell[0]][cell[1]] == "S")
    pairs = [((r, c), near) for r, c in free for near in ((r, c + 1), (r + 1, c)) if near in number]
    ends = [number[c] for c in free if (sum(c) + sum(start) + len(free)) % 2 and c != start]
    return len(free), number[start], [(number[a], number[b]) for a, b in pairs], ends


def cadical(text):
    """Degree clauses, and a cut for each ring of each model. Node 0 closes the path."""
    size, start, links, ends = graph(text)
    links = [(0, start), *links, *((0, end) for end in ends)]
    touching = [[] for _ in range(size + 1)]
    for variable, (a, b) in enumerate(links, 1):
        touching[a].append((variable, b))
        touching[b].append((variable, a))
    with Cadical195() as solver:
        for pairs in touching[1:]:
            variables = [variable for variable, _ in pairs]
            for chosen in combinations(variables, len(variables) - 1) if variables else [()]:
                solver.add_clause(chosen)
            for chosen in combinations(variables, 3):
                solver.add_clause([-variable for variable in chosen])
        solver.add_clause([1])
        at_end = [variable for variable, _ in touching[0][1:]]
        solver.add_clause(at_end)
        for taken, variable in enumerate(at_end, len(links) + 1):  # at most one end
            solver.add_clause([-variable, taken])
            if variable != at_end[0]:
                solver.append_formula([[1 - taken, taken], [1 - taken, -variable]])
        while solver.solve():
            rings = list(_rings(touching, solver.get_model()))
            if len(rings) == 1:
                return "solved"
            for ring in rings:
                solver.add_clause([v for a in ring for v, b in touching[a] if b not in ring])
    return "unsolvable"


def _rings(touching, model):
    left = set(range(len(touching)))
    while left:
        ring = [left.pop()]
        for node in ring:
            for variable, other in touching[node]:
                if model[variable - 1] > 0 and other in left:
                    left.remove(other)
                    ring.append(other)
        yield set(ring)


def cp_sat(text):
    """One circuit constraint, on one thread, since CPU time is what is compared."""
    from ortools.sat.python import cp_model

    _, start, links, ends = graph(text)
    model = cp_model.CpModel()
    arcs = [(0, start), *links, *((b, a) for a, b in links), *((end, 0) for end in ends)]
    model.add_circuit([(a, b, model.new_bool_var("")) for a, b in arcs])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return "unsolvable" if solver.solve(model) == cp_model.INFEASIBLE else "solved"
