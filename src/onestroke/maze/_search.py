"""What every search for a shortest route can do, so that a list of queries needs no GIL."""

from __future__ import annotations

from array import array
from typing import Any

import cython

from onestroke.maze.scratch import grown, zeros
from onestroke.model.grid import Grid

if not cython.compiled:
    TURN = 4096  # the steps between two looks at how a search is doing

    def prefetch(item: float, ahead: int) -> None:
        """Compiled, this asks for the memory that lies `ahead` of an item of an array."""

    def cut(items: memoryview, first: int, last: int) -> bytes:
        return bytes(items[first:last])


class Search:
    """Searches of one board, one after another. A subclass fills in what it needs."""

    def __init__(self) -> None:
        self.start, self.ends, self.end_count = 0, zeros("i", 1), 0
        self.ways = zeros("B", 256)  # room for a route

    def retune(self, grid: Grid) -> None:
        """The grid's costs have changed in kind or in range: read again what depends on that."""

    def begin(self, start: int, ends: list[int]) -> None:
        """Look for the nearest of `ends`."""
        with cython.nogil:
            self._forget()
        if len(ends) > len(self.ends):
            self.ends = zeros("i", len(ends))
        self.start, self.end_count = start, len(ends)
        for place in range(len(ends)):
            self.ends[place] = ends[place]
        self._make_room()
        self._aim()

    def spread(self, starts: list[int]) -> None:
        """Reach every cell that can be reached, from the nearest of `starts`, which all differ."""
        raise NotImplementedError

    def has_settled(self, at: int) -> bool:
        """During a `spread`, whether the best route to a cell is known."""
        raise NotImplementedError

    def route_to(self, at: int) -> bytes | None:
        """After a `spread` from one start, the ways from there to a cell."""
        raise NotImplementedError

    def fill_distances(self, lengths: Any) -> None:
        """After `spread`, put the distance of each cell that was reached in an array."""
        raise NotImplementedError

    def advance(self, steps: int) -> bool:
        """Take about `steps` small steps; say whether the search is over."""
        self._make_room()
        with cython.nogil:
            over = self._advance(steps)
        return over  # noqa: RET504

    def route(self) -> bytes | None:
        """The ways from the start to the end that was reached."""
        last = self._longest()
        if last < 0:
            return None
        self._make_way(last)
        with cython.nogil:
            first = self._write(self.ways, last)
        return cut(self.ways, first, last)

    def is_crawling(self) -> bool:
        """Whether a flood would do better."""
        return self._is_crawling()

    def _is_crawling(self) -> bool:
        return False

    def _make_way(self, length: int) -> None:
        if length >= len(self.ways):
            self.ways = zeros("B", 2 * length)

    def _mend(self, at: int, links: int, cost: int) -> None:
        """A cell's ways or its cost have changed: correct any copy that is kept of them."""

    def _forget(self) -> None:
        """Undo what the last search wrote."""

    def _aim(self) -> None:
        """Set out from `start` for the first `end_count` of `ends`."""

    def _advance(self, steps: int) -> bool:
        """As `advance`, but it also pauses when it has no room."""
        return True

    def _has_room(self) -> bool:
        return True

    def _make_room(self) -> None:
        """Lengthen whatever is nearly full. Only this needs the GIL."""

    def _longest(self) -> int:
        """No fewer than the moves of the route that was found; -1 if none was."""
        return -1

    def _write(self, ways: memoryview, last: int) -> int:
        """Put the route's ways just before `ways[last]`; say where they begin."""
        return last


class Queries:
    """Routes from `pairs[0]` to `pairs[1]`, and so on. `spare` takes over where `search` crawls."""

    def __init__(self, pairs: array[int], search: Search, spare: Search) -> None:
        self.pairs, self.search, self.spare = pairs, search, spare
        self.lengths = zeros("i", len(pairs) // 2)  # -1 for no route
        self.ways = zeros("B", 1 << 16)  # of all the routes, one after another
        self.done = self.used = self.wanted = 0
        self.begun = self.crawled = False

    def advance(self, steps: int) -> bool:
        """Take about `steps` small steps; say whether every query is answered."""
        self.search._make_room()
        if self.wanted >= len(self.ways):
            self.ways = grown(self.ways, 2 * self.wanted)
        with cython.nogil:
            while steps > 0 and self.done < len(self.lengths) and self.wanted < len(self.ways):
                if not self.search._has_room():
                    break
                if self.crawled:
                    self._take_turn(self.spare)
                else:
                    self._take_turn(self.search)
                steps -= TURN
        return self.done == len(self.lengths)

    def routes(self) -> list[bytes | None]:
        ways, at = bytes(self.ways[: self.used]), 0
        routes: list[bytes | None] = []
        for query in range(self.done):
            length = self.lengths[query]
            routes.append(ways[at : at + length] if length >= 0 else None)
            at += max(length, 0)
        return routes

    def _take_turn(self, search: Search) -> None:
        if not self.begun:
            search._forget()
            search.start, search.end_count = self.pairs[2 * self.done], 1
            search.ends[0] = self.pairs[2 * self.done + 1]
            search._aim()
            self.begun = True
        if search._advance(TURN):
            self._keep_route(search)
        elif search._is_crawling():
            self.begun, self.crawled = False, True

    def _keep_route(self, search: Search) -> None:
        length = search._longest()
        self.wanted = self.used + length
        if self.wanted >= len(self.ways):
            return
        if length > 0:
            first = search._write(self.ways, self.wanted)
            length = self.wanted - first
            for place in range(length):
                self.ways[self.used + place] = self.ways[first + place]
            self.used += length
        self.lengths[self.done] = length
        self.done += 1
        self.begun = self.crawled = False
