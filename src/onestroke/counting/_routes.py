"""Depth-first passes over a maze: one finds the cells that routes use, and one lists the routes."""

from __future__ import annotations

from array import array

import cython

if not cython.compiled:
    OPEN, ON_PATH, CUT_OFF = 0, 1, 2


class Trimmer:
    """Finds the cells that lie on some route.

    A branch is dropped if it holds no end and hangs from a single cell. In Tarjan's terms, each
    end has a back edge to above the start.
    """

    def __init__(self, links: bytes, stride: int, start: int, ends: bytes, cells: int) -> None:
        self.links, self.ends = links, ends
        self.offsets = array("i", [1, stride, -1, -stride])
        self.rank = array("i", [0]) * len(links)  # each cell's place in `kept`, once entered
        self.kept = array("i", [0]) * (cells + 1)
        self.path = array("i", [0]) * cells
        self.low = array("i", [0]) * cells
        self.tried = bytearray(cells)
        self.depth: int = -1
        self.size: int = 0
        self._enter(start)

    def advance(self, steps: int) -> bool:
        with cython.nogil:
            while steps > 0 and (self.depth > 0 or self.tried[0] < 4):
                steps -= 1
                cell, way = self.path[self.depth], self.tried[self.depth]
                self.tried[self.depth] += 1
                if way == 4:
                    self._leave(cell)
                elif self.links[cell] >> way & 1:
                    near = cell + self.offsets[way]
                    if self.rank[near]:
                        self.low[self.depth] = min(self.low[self.depth], self.rank[near])
                    else:
                        self._enter(near)
        return steps > 0

    def only_kept(self, cells: bytes) -> bytes:
        """The cell bytes of the maze, with 0 for those that were dropped or never reached."""
        left = bytearray(len(cells))
        for rank in range(1, self.size + 1):
            left[self.kept[rank]] = cells[self.kept[rank]]
        return bytes(left)

    def _enter(self, cell: int) -> None:
        self.depth += 1
        self.size += 1
        self.rank[cell], self.kept[self.size] = self.size, cell
        self.path[self.depth], self.tried[self.depth] = cell, 0
        self.low[self.depth] = 0 if self.ends[cell] else self.size

    def _leave(self, cell: int) -> None:
        low = self.low[self.depth]
        self.depth -= 1
        if low >= self.rank[self.path[self.depth]]:
            self.size = self.rank[cell] - 1
        self.low[self.depth] = min(self.low[self.depth], low)


class Lister:
    """Meets each route in turn, in time linear in the maze for each (Johnson's blocking).

    A cell from which no end was reached stays `CUT_OFF` until the path gives up a cell beside it.
    """

    def __init__(self, links: bytes, stride: int, start: int, ends: bytes, cells: int) -> None:
        self.links, self.ends = links, ends
        self.offsets = array("i", [1, stride, -1, -stride])
        self.state = bytearray(len(links))
        self.path = array("i", [start]) * cells
        self.flood = array("i", [0]) * cells
        self.tried = bytearray(cells)  # below `depth`, one more than the way that the route takes
        self.state[self.path[0]] = ON_PATH
        self.depth: int = 0
        self.fruitful = -1  # the path has led to an end from each cell up to this depth
        self.found = int(ends[start])

    def advance(self, steps: int, limit: int) -> bool:
        """Say whether the routes have run out, or else `limit` of them have been found."""
        with cython.nogil:
            while steps > 0 and self.depth >= 0 and self.found < limit:
                steps -= 1
                cell, way = self.path[self.depth], self.tried[self.depth]
                self.tried[self.depth] += 1
                if way == 4:
                    steps -= self._leave(cell)
                elif self.links[cell] >> way & 1 and self.state[cell + self.offsets[way]] == OPEN:
                    self._enter(cell + self.offsets[way])
        return self.depth < 0 or self.found >= limit

    def _enter(self, cell: int) -> None:
        self.depth += 1
        self.path[self.depth], self.tried[self.depth], self.state[cell] = cell, 0, ON_PATH
        if self.ends[cell]:
            self.found += 1
            self.fruitful = self.depth

    def _leave(self, cell: int) -> int:
        """Step back, and say how many cells that opened."""
        self.depth -= 1
        if self.fruitful <= self.depth:
            self.state[cell] = CUT_OFF
            return 0
        self.fruitful = self.depth
        self.state[cell], self.flood[0] = OPEN, cell
        done, size = 0, 1
        while done < size:
            cell = self.flood[done]
            done += 1
            for way in range(4):
                near = cell + self.offsets[way]
                if self.links[cell] >> way & 1 and self.state[near] == CUT_OFF:
                    self.state[near], self.flood[size] = OPEN, near
                    size += 1
        return size
