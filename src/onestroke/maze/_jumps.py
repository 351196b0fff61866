"""Jump point search: A* with diagonals that skips the cells where no shortest route need turn.

Ways 0 to 3 are those of `grid.py`, and way `4 + w` is the diagonal between `w` and the next way
clockwise. A diagonal needs all four sides of its square open, so holes and thin walls are alike.

Of equally short routes only those that take their diagonals first are followed. A straight run
then turns only where a diagonal from the cell before could not have done so, which the cell's own
legal ways tell. The search runs from the ends to the start, so several ends cost no more than one.
"""

from __future__ import annotations

from array import array

import cython

from onestroke.maze.scratch import grown, zeros
from onestroke.model.grid import Grid

if not cython.compiled:
    from onestroke.base._bits import lowest_bit
    from onestroke.maze._search import Search

    # Costs are integers, in a ratio so near √2 that no two routes on any board compare wrongly.
    STRAIGHT, DIAGONAL = 1311738121, 1855077841
    BUCKET_SHIFT = 29  # a bucket spans 0.41 of a move
    LONGEST_JUMP = 64  # so that a short query does not scan a wide board
    REACH = 5 * LONGEST_JUMP  # no jump leads this many buckets on
    BLIND = 128  # marks a run that only meets a wall
    ANY_WAY = 8  # how a source was entered
    AT, WAY, PARENT, NEXT, FIELDS = 0, 1, 2, 3, 4  # of a node


def _onward(way: int, legal: int) -> int:
    """Which of a cell's `legal` ways are worth taking after entering it by `way`."""
    if way == ANY_WAY:
        return legal
    if way >= 4:
        return legal & (1 << way | 1 << (way & 3) | 1 << (way + 1 & 3))
    ways = 1 << way
    if not legal & 16 << (way + 1 & 3):
        ways |= 1 << (way + 1 & 3) | 16 << way
    if not legal & 16 << (way + 2 & 3):
        ways |= 1 << (way + 3 & 3) | 16 << (way + 3 & 3)
    return legal & ways


ONWARD = bytes([_onward(way, legal) for way in range(9) for legal in range(256)])


def has_diagonals(grid: Grid) -> bool:
    """Whether a diagonal step is legal anywhere. In a maze of narrow corridors none is."""
    links, corner = grid.links, grid.stride + 1
    with cython.nogil:
        at = corner
        while at + corner < len(links) and links[at] & links[at + corner] >> 2 & 3 != 3:
            at += 1
    return at + corner < len(links)


def _fill_legal(links: bytes, stride: int, legal: memoryview) -> None:
    """Add the four diagonals to each cell's links."""
    with cython.nogil:
        for at in range(stride + 1, len(links) - stride - 1):
            here = links[at]
            facing = links[at + stride + 1] >> 2 & links[at + stride + 1] >> 3 & 1
            facing |= links[at + stride - 1] >> 2 & links[at + stride - 1] << 1 & 2
            facing |= links[at - stride - 1] << 2 & links[at - stride - 1] << 1 & 4
            facing |= links[at - stride + 1] << 2 & links[at - stride + 1] << 1 & 8
            legal[at] = here | (here & (here >> 1 | here << 3) & facing) << 4


def legal_ways(grid: Grid) -> memoryview:
    """`Grid.links` for all eight ways."""
    legal = zeros("B", len(grid.cells))
    _fill_legal(grid.links, grid.stride, legal)
    return legal


class Jumps(Search):
    """Nodes wait in buckets by their estimated total. The goal is the route's start.

    A bucket is not sorted, so a cell may be expanded again at a lower cost, and the search ends
    only when the goal's bucket is empty. The nodes are the chains: `BucketQueue` took 5–10% longer.
    """

    def __init__(self, grid: Grid) -> None:
        Search.__init__(self)
        legal = grid.prepared(legal_ways)
        self.legal, self.onward, self.stride = legal, ONWARD, grid.stride
        self.downs = array("i", [0, 1, 0, -1, 1, 1, -1, -1])
        self.rights = array("i", [1, 0, -1, 0, 1, -1, -1, 1])
        self.costs = zeros("q", len(legal))  # 1 more than the least known; 0 if there is none
        self.runs = zeros("B", 4 * len(legal))  # what `_scan` gave, kept for later searches
        self.buckets = zeros("i", 4 * (grid.rows + grid.cols) + REACH)  # the first node of each
        self.nodes = zeros("i", 64 * FIELDS)  # node 0 stands for none
        self.spent = zeros("q", 64)  # the cost of each node
        self.count, self.bucket, self.last_bucket = 1, 0, -1

    def _mend(self, at: int, links: int, cost: int) -> None:
        """Forget the runs that come as far as a cell."""
        for way in range(4):
            offset, near = self.downs[way] * self.stride + self.rights[way], at
            for _ in range(1, LONGEST_JUMP):
                near -= offset
                if not 0 <= near < len(self.legal):
                    break
                self.runs[4 * near + way] = 0
                if self.onward[way << 8 | self.legal[near]] != 1 << way:
                    break

    def _forget(self) -> None:
        for node in range(1, self.count):
            self.costs[self.nodes[node * FIELDS + AT]] = 0
        for bucket in range(self.bucket, self.last_bucket + 1):
            self.buckets[bucket] = 0
        self.count, self.bucket = 1, 0

    def _aim(self) -> None:
        self.goal, self.arrival = self.start, 0
        self.goal_row, self.goal_col = self.goal // self.stride, self.goal % self.stride
        self.bucket, self.last_bucket = len(self.buckets), -1
        for place in range(self.end_count):
            row, col = self.ends[place] // self.stride, self.ends[place] % self.stride
            self.bucket = min(self.bucket, self._estimate(row, col) >> BUCKET_SHIFT)
            self._offer(row, col, ANY_WAY, 1, 0)

    def _has_room(self) -> bool:
        return self.count + 8 <= len(self.spent) and self.bucket + REACH < len(self.buckets)

    def _make_room(self) -> None:
        if max(self.count, self.end_count) + 8 > len(self.spent):
            self.spent = grown(self.spent, 4 * (max(self.count, self.end_count) + 8))
            self.nodes = grown(self.nodes, len(self.spent) * FIELDS)
        if self.bucket + REACH >= len(self.buckets):
            self.buckets = grown(self.buckets, 4 * (self.bucket + REACH))

    def _advance(self, steps: int) -> bool:
        while steps > 0 and self._has_room():
            node = self.buckets[self.bucket]
            if node:
                self.buckets[self.bucket] = self.nodes[node * FIELDS + NEXT]
                self._expand(node)
            elif self.arrival or self.bucket >= self.last_bucket:
                return True
            else:
                self.bucket += 1
            steps -= 1
        return False

    def _longest(self) -> int:
        node, length = self.arrival, 0
        while node and self.nodes[node * FIELDS + PARENT]:
            length += self._run(node)
            node = self.nodes[node * FIELDS + PARENT]
        return length if node else -1

    def _write(self, ways: memoryview, last: int) -> int:
        node = self.arrival
        place = first = last - self._longest()
        while place < last:
            for _ in range(self._run(node)):
                ways[place] = self.nodes[node * FIELDS + WAY] ^ 2
                place += 1
            node = self.nodes[node * FIELDS + PARENT]
        return first

    def _run(self, node: int) -> int:
        """The moves between a node and its parent."""
        if self.nodes[node * FIELDS + WAY] >= 4:
            return 1
        return (self.spent[node] - self.spent[self.nodes[node * FIELDS + PARENT]]) // STRAIGHT

    def _expand(self, node: int) -> None:
        at, cost = self.nodes[node * FIELDS + AT], self.spent[node]
        if cost != self.costs[at]:
            return
        if at == self.goal:
            self.arrival = node
            return
        row, col = at // self.stride, at % self.stride
        ways = self.onward[self.nodes[node * FIELDS + WAY] << 8 | self.legal[at]]
        while ways:
            way = lowest_bit(ways)
            ways &= ways - 1
            length = self._jump(row, col, way) if way < 4 else 1
            if length:
                self._offer(
                    row + length * self.downs[way],
                    col + length * self.rights[way],
                    way,
                    cost + length * (STRAIGHT if way < 4 else DIAGONAL),
                    node,
                )

    def _jump(self, row: int, col: int, way: int) -> int:
        """How far it is to the next cell that is worth a node; 0 if the run only meets a wall."""
        at, down, right = row * self.stride + col, self.downs[way], self.rights[way]
        run = self.runs[4 * at + way]
        if not run:
            run = self.runs[4 * at + way] = self._scan(at, way)
        ahead = (self.goal_row - row) * down + (self.goal_col - col) * right
        if at + ahead * (down * self.stride + right) == self.goal and 0 < ahead <= run & ~BLIND:
            return ahead
        return 0 if run & BLIND else run

    def _scan(self, at: int, way: int) -> int:
        """The length of a straight run, to where a route may turn or, plus `BLIND`, to a wall."""
        offset = self.downs[way] * self.stride + self.rights[way]
        for length in range(1, LONGEST_JUMP):
            at += offset
            ways = self.onward[way << 8 | self.legal[at]]
            if ways != 1 << way:
                return length if ways else length + BLIND
        return LONGEST_JUMP

    def _offer(self, row: int, col: int, way: int, cost: int, parent: int) -> None:
        at = row * self.stride + col
        if 0 < self.costs[at] <= cost:
            return
        node, bucket = self.count, cost + self._estimate(row, col) >> BUCKET_SHIFT
        self.costs[at] = self.spent[node] = cost
        self.nodes[node * FIELDS + AT] = at
        self.nodes[node * FIELDS + WAY] = way
        self.nodes[node * FIELDS + PARENT] = parent
        self.nodes[node * FIELDS + NEXT] = self.buckets[bucket]
        self.buckets[bucket] = node
        self.last_bucket = max(self.last_bucket, bucket)
        self.count += 1

    def _estimate(self, row: int, col: int) -> int:
        """The cost of reaching the goal if nothing stood in the way."""
        down, across = abs(row - self.goal_row), abs(col - self.goal_col)
        return max(down, across) * STRAIGHT + min(down, across) * (DIAGONAL - STRAIGHT)
