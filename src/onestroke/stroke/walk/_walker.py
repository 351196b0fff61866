"""The random walker, who can roll dice for each step or else take every walk in turn."""

from __future__ import annotations

from array import array

import cython

if not cython.compiled:
    from onestroke.base._bits import bit_count, lowest_bit
    from onestroke.base._random import Random


class Walker:
    """One attempt under way. Its head, `path[depth]`, still counts as unvisited.

    `turns` holds each checkpoint's place in the order, from 1, and `goals` is 1 where a stroke
    may stop. With `loop` it must also stop beside its first cell.
    """

    def __init__(
        self,
        links: bytes,
        stride: int,
        starts: array[int],
        turns: array[int],
        goals: bytes,
        loop: bool,
        cells: int,
        counter: int,
    ) -> None:
        self.links, self.starts, self.turns, self.goals = links, starts, turns, goals
        self.loop, self.last, self.random = loop, cells - 1, Random(counter)
        self.offsets = array("i", [1, stride, -1, -stride])
        self.stranded = cells > 1 and len(links) - links.count(0) < cells
        self.exits = bytearray(links)  # the ways from each cell to unvisited ones
        self.path = array("i", [0]) * cells
        self.ways = bytearray(cells)  # the way taken from each cell of the path
        self.choices = bytearray(cells)  # the ways that were open there
        self.depth: int = 0
        self.passed = self.begun = self.walks = self.retreats = 0
        self.over, self.won = True, False

    def wander(self, steps: int, walks: int) -> bool:
        """Take random steps. Say whether an attempt has won, or `walks` in all have ended."""
        with cython.nogil:
            while steps > 0 and not self.won and self.walks < walks:
                steps -= 1
                if self.over:
                    self._begin(self.starts[self.random.below(len(self.starts))])
                else:
                    ways = self.choices[self.depth]
                    for _ in range(self.random.below(bit_count(ways))):
                        ways &= ways - 1
                    self._step(lowest_bit(ways))
        return self.won or self.walks >= walks

    def attempt(self) -> None:
        """Make one more attempt, to its end."""
        self.won = False
        self.wander(self.last + 1, self.walks + 1)

    def explore(self, steps: int) -> bool:
        """Go on through every walk, pausing after each that wins. Say whether none is left."""
        self.won = False
        with cython.nogil:
            while steps > 0 and not self.won:
                steps -= 1
                if not self.over:
                    self._step(lowest_bit(self.choices[self.depth]))
                elif self.depth > 0:
                    self._retreat()
                    later = self.choices[self.depth] >> self.ways[self.depth] >> 1
                    if later:
                        self._step(self.ways[self.depth] + 1 + lowest_bit(later))
                elif self.begun < len(self.starts):
                    self._begin(self.starts[self.begun])
                else:
                    return True
        return False

    def _begin(self, cell: int) -> None:
        while self.depth > 0:
            self._retreat()
        self.begun += 1
        self.passed = 0
        self._arrive(cell, self.stranded)

    def _step(self, way: int) -> None:
        cell = self.path[self.depth]
        stranded = False
        for side in range(4):
            if self.exits[cell] >> side & 1:
                near = cell + self.offsets[side]
                self.exits[near] ^= 1 << (side ^ 2)
                stranded |= self.exits[near] == 0
        self.ways[self.depth] = way
        self.depth += 1
        self._arrive(cell + self.offsets[way], stranded)

    def _retreat(self) -> None:
        self.retreats += 1
        self.passed -= self.turns[self.path[self.depth]] != 0
        self.depth -= 1
        cell = self.path[self.depth]
        for side in range(4):
            if self.exits[cell] >> side & 1:
                self.exits[cell + self.offsets[side]] ^= 1 << (side ^ 2)

    def _arrive(self, cell: int, stranded: bool) -> None:
        self.path[self.depth] = cell
        self.passed += self.turns[cell] != 0
        ways = 0
        for way in range(4):
            ways |= (self.turns[cell + self.offsets[way]] <= self.passed + 1) << way
        self.choices[self.depth] = ways = ways & self.exits[cell]
        self.over = stranded or ways == 0
        self.won = self.depth == self.last and self._may_stop(cell)
        self.walks += self.over

    def _may_stop(self, cell: int) -> bool:
        closed = False
        for way in range(4):
            if self.links[cell] >> way & 1 and cell + self.offsets[way] == self.path[0]:
                closed = self.depth >= 3
        return self.goals[cell] != 0 and (closed or not self.loop)
