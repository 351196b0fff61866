"""Four ways to carve a spanning tree out of a grid of walled rooms, and braiding to add loops."""

from __future__ import annotations

from array import array

import cython

if not cython.compiled:
    from onestroke.base._bits import bit_count, lowest_bit
    from onestroke.base._random import Random
    from onestroke.base._union_find import UnionFind

    FREE, WALL_RIGHT, WALL_DOWN = 1, 2, 4
    OUTSIDE, APART, BESIDE, JOINED = 0, 1, 2, 3  # where a room stands to the tree
    DEPTH_FIRST, PRIM, KRUSKAL, WILSON, BRAID = 0, 1, 2, 3, 4


class Carver:
    """Knocks down the walls of `cells`, the bytes of a padded grid, a stage at a time."""

    def __init__(self, rows: int, cols: int, counter: int, braid: float) -> None:
        self.stride = cols + 2
        edge, room = bytes(self.stride), FREE | WALL_RIGHT | WALL_DOWN
        row = bytes([0, *[room] * (cols - 1), room ^ WALL_RIGHT, 0])
        last = bytes([byte & ~WALL_DOWN for byte in row])
        self.cells = bytearray(edge + row * (rows - 1) + last + edge)
        self.state = bytearray(edge + bytes([OUTSIDE, *[APART] * cols, OUTSIDE]) * rows + edge)
        self.offsets = array("i", [1, self.stride, -1, -self.stride])
        self.root = (rows // 2 + 1) * self.stride + cols // 2 + 1
        self.random, self.braid = Random(counter), braid

    def begin(self, stage: int) -> None:
        """Get ready for a style of carving, or for braiding once that is done."""
        self.stage, self.cursor, self.count, self.walker = stage, 0, 0, 0
        if stage != BRAID:
            self.pile = array("i", [0]) * (len(self.cells) * (2 if stage == KRUSKAL else 1))
        if stage == KRUSKAL:
            self.trees = UnionFind(len(self.cells))
            self._pile_walls()
        elif stage != BRAID:
            self.state[self.root] = JOINED
            self._push(self.root)

    def advance(self, steps: int) -> bool:
        """Take at most `steps` steps; say whether the stage is over."""
        with cython.nogil:
            while steps > 0 and self._step():
                steps -= 1
        return steps > 0

    def _step(self) -> bool:
        if self.stage == DEPTH_FIRST:
            return self._depth_first()
        if self.stage == PRIM:
            return self._prim()
        if self.stage == KRUSKAL:
            return self._kruskal()
        if self.stage == WILSON:
            return self._wilson()
        return self._braid()

    def _depth_first(self) -> bool:
        """Dig on from the newest room that has a neighbour left."""
        at = self.pile[self.count - 1]
        ways = self._ways_to(at, APART)
        if ways:
            near = self._open(at, self._pick(ways))
            self.state[near] = JOINED
            self._push(near)
        else:
            self.count -= 1
        return self.count > 0

    def _prim(self) -> bool:
        """Join any room that lies beside the tree."""
        at = self._take_any()
        if at != self.root:
            self._open(at, self._pick(self._ways_to(at, JOINED)))
            self.state[at] = JOINED
        for way in range(4):
            near = at + self.offsets[way]
            if self.state[near] == APART:
                self.state[near] = BESIDE
                self._push(near)
        return self.count > 0

    def _kruskal(self) -> bool:
        """Open any wall, unless a route already leads round it."""
        if not self.count:
            return False
        wall = self._take_any()
        at, way = wall >> 1, wall & 1
        if self.trees.unite(at, at + self.offsets[way]):
            self._open(at, way)
        return True

    def _wilson(self) -> bool:
        """Wander from the next room until the tree is met. Every tree is then equally likely."""
        at = self.walker
        if self.state[at] == APART:
            way = self._below(4)
            if self.state[at + self.offsets[way]] != OUTSIDE:
                self.pile[at] = way  # keeping only the last way out of a room erases the loops
                self.walker += self.offsets[way]
            return True
        at = self.cursor
        while self.state[at] == APART:
            self.state[at] = JOINED
            at = self._open(at, self.pile[at])
        self.walker = self.cursor = self.cursor + 1
        return self.cursor < len(self.cells)

    def _braid(self) -> bool:
        """By chance, open a wall of the next dead end: into another dead end, if one is there."""
        at = self.cursor
        if self._is_dead_end(at) and self._below(1 << 30) < self.braid * (1 << 30):
            walled = 15 ^ self._ways_to(at, OUTSIDE) ^ self._doors(at)
            best = 0
            for way in range(4):
                if walled >> way & 1 and self._is_dead_end(at + self.offsets[way]):
                    best |= 1 << way
            if walled:
                self._open(at, self._pick(best if best else walled))
        self.cursor += 1
        return self.cursor < len(self.cells)

    def _pile_walls(self) -> None:
        for at in range(len(self.cells)):
            for way in range(2):
                if self.cells[at] & WALL_RIGHT << way:
                    self._push(at << 1 | way)

    def _open(self, at: int, way: int) -> int:
        """Knock down a room's wall, and return the room behind it."""
        near = at + self.offsets[way]
        self.cells[min(at, near)] &= ~(WALL_RIGHT << (way & 1))
        return near

    def _ways_to(self, at: int, state: int) -> int:
        ways = 0
        for way in range(4):
            ways |= (self.state[at + self.offsets[way]] == state) << way
        return ways

    def _doors(self, at: int) -> int:
        ways = 0
        for way in range(4):
            near = at + self.offsets[way]
            if self.cells[near] and not self.cells[min(at, near)] & WALL_RIGHT << (way & 1):
                ways |= 1 << way
        return ways

    def _is_dead_end(self, at: int) -> bool:
        return self.cells[at] != 0 and bit_count(self._doors(at)) == 1

    def _push(self, item: int) -> None:
        self.pile[self.count] = item
        self.count += 1

    def _take_any(self) -> int:
        place = self._below(self.count)
        item = self.pile[place]
        self.count -= 1
        self.pile[place] = self.pile[self.count]
        return item

    def _pick(self, ways: int) -> int:
        for _ in range(self._below(bit_count(ways))):
            ways &= ways - 1
        return lowest_bit(ways)

    def _below(self, bound: int) -> int:
        """Not `Random.below`, under which a seed would give another maze."""
        return self.random.word() % bound
