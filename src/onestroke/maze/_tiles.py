"""A* on tiles of 8×8 cells, each held in a word, so that 64 cells step at once.

A step towards the goal leaves the estimated total as it is, and a step away adds 2. So A* needs no
heap. It goes in rounds: spread as far as steps towards the goal lead, and keep what one step away
reaches for the next round. Bit `8 * col + row` of a word is a cell of its tile.
"""

from __future__ import annotations

from array import array

import cython

from onestroke.maze.scratch import zeros
from onestroke.model.grid import Grid

if not cython.compiled:
    from onestroke.base._bits import bit_count
    from onestroke.maze._search import Search

    # A tile's words. `WAITING` and the next hold the cells offered to the even and the odd round.
    RIGHT, DOWN, UNSEEN, ODD, WAITING, FIELDS = 0, 1, 2, 3, 4, 6

TOP_ROW, BOTTOM_ROW, LEFT_COL = 0x0101010101010101, 0x8080808080808080, 0xFF
ALL = 0xFFFFFFFFFFFFFFFF


class Tiles(Search):
    """Searches for one end. A tile is read when a search first comes to it."""

    def __init__(self, grid: Grid) -> None:
        Search.__init__(self)
        self.cells, self.stride = grid.cells, grid.stride
        self.across = (grid.stride + 7) // 8
        tiles = self.across * ((grid.rows + 2 + 7) // 8 + 1)  # with an empty row below
        self.slots = zeros("i", tiles)  # where a tile's words are; 0 if it has not been read
        self.words = zeros("Q", (tiles + 1) * FIELDS)
        self.read = zeros("i", tiles)
        self.stacks = zeros("i", 2 * tiles)  # of the tiles with waiting cells, interleaved
        self.heights = array("i", [0, 0])
        self.count = 0

    def _forget(self) -> None:
        for place in range(self.count):
            self.slots[self.read[place]] = 0
        self.count = self.round = self.heights[0] = self.heights[1] = 0
        self.visits = self.reached = 0

    def _aim(self) -> None:
        self.goal_row, self.goal_col = self.ends[0] // self.stride, self.ends[0] % self.stride
        row, col = self.start // self.stride, self.start % self.stride
        self.apart = self.closest = abs(row - self.goal_row) + abs(col - self.goal_col)
        self.goal_slot = self._slot(self._tile_of(self.goal_row, self.goal_col))
        self.goal_bit = _bit_of(self.goal_row, self.goal_col)
        self._offer(self._tile_of(row, col), _bit_of(row, col), 0)

    def _advance(self, steps: int) -> bool:
        while steps > 0 and self.words[self.goal_slot + UNSEEN] & self.goal_bit:
            now = self.round & 1
            if self.heights[now]:
                self.heights[now] -= 1
                self._visit(self.stacks[2 * self.heights[now] + now], now)
            elif self.heights[now ^ 1]:
                self.round += 1
            else:
                break
            steps -= 1
        return steps > 0

    def _is_crawling(self) -> bool:
        """Whether a visit gains few cells, and the estimate rules out few.

        The second shows as a detour so far of over a quarter of the ground gained.
        """
        return self.reached < 4 * self.visits and 8 * self.round > self.apart - self.closest

    def _longest(self) -> int:
        if self.words[self.goal_slot + UNSEEN] & self.goal_bit:
            return -1
        return self.apart + 2 * self.round

    def _write(self, ways: memoryview, last: int) -> int:
        row, col, first = self.goal_row, self.goal_col, last - self._longest()
        for place in range(last - 1, first - 1, -1):
            way = self._way_back(row, col)
            ways[place] = way ^ 2
            row, col = row + _down(way), col + _down(way ^ 1)
        return first

    def _visit(self, tile: int, now: int) -> None:
        slot = self.slots[tile]
        unseen = self.words[slot + UNSEEN]
        new = self.words[slot + WAITING + now] & unseen
        self.words[slot + WAITING + now] = 0
        if not new:
            return
        # The links on which right, or down, is towards the goal are those before its column or row.
        cols = self.goal_col - 8 * (tile % self.across)
        rows = self.goal_row - 8 * (tile // self.across)
        west = ALL >> 64 - 8 * min(cols, 8) if cols > 0 else 0
        north = TOP_ROW * (LEFT_COL >> 8 - min(rows, 8)) if rows > 0 else 0
        right, down = self.words[slot + RIGHT], self.words[slot + DOWN]
        inner = down & ~BOTTOM_ROW
        grown = new
        while grown:
            grown = _step(grown, right & west, inner & north, right & ~west, inner & ~north)
            grown &= unseen & ~new
            new |= grown
        unseen ^= new
        self.words[slot + UNSEEN] = unseen
        self.words[slot + ODD] |= new if now else 0
        self.visits += 1
        self.closest = min(self.closest, abs(rows) + abs(cols))
        self.reached += bit_count(new)
        self._offer(tile, _step(new, right, inner, right, inner) & unseen, now ^ 1)
        self._offer(tile + 1, (new & right) >> 56, now ^ (cols < 8))
        self._offer(tile + self.across, (new & down & BOTTOM_ROW) >> 7, now ^ (rows < 8))
        near = max(tile - 1, 0)
        right = self.words[self._slot(near) + RIGHT]
        self._offer(near, new << 56 & right, now ^ (cols >= 0))
        near = max(tile - self.across, 0)
        down = self.words[self._slot(near) + DOWN]
        self._offer(near, (new & TOP_ROW) << 7 & down, now ^ (rows >= 0))

    def _offer(self, tile: int, cells: int, parity: int) -> None:
        """Let `cells` wait for a round. There may be none: a branch would cost more than this."""
        slot = self._slot(tile)
        cells &= self.words[slot + UNSEEN]
        waiting = self.words[slot + WAITING + parity]
        self.words[slot + WAITING + parity] = waiting | cells
        self.stacks[2 * self.heights[parity] + parity] = tile
        self.heights[parity] += (cells != 0) & (waiting == 0)

    def _slot(self, tile: int) -> int:
        if not self.slots[tile]:
            self._read(tile)
        return self.slots[tile]

    def _read(self, tile: int) -> None:
        self.read[self.count] = tile
        self.count += 1
        slot = self.slots[tile] = self.count * FIELDS
        at = 8 * (tile // self.across * self.stride + tile % self.across)
        free = right = down = 0
        for row in range(8):
            eight = self._eight(at + row * self.stride)
            free |= (eight & TOP_ROW) << row
            right |= (eight >> 1 & TOP_ROW) << row
            down |= (eight >> 2 & TOP_ROW) << row
        self.words[slot + RIGHT], self.words[slot + DOWN] = free ^ right, free ^ down
        self.words[slot + UNSEEN] = free
        self.words[slot + ODD] = self.words[slot + WAITING] = self.words[slot + WAITING + 1] = 0

    def _eight(self, at: int) -> int:
        """The bytes of eight cells as one word. Compilers make a single load of the usual case."""
        if at + 8 <= len(self.cells):
            low = self._pair(at) | self._pair(at + 2) << 16
            return low | self._pair(at + 4) << 32 | self._pair(at + 6) << 48
        low = 0
        for last in range(len(self.cells) - 1, at - 1, -1):
            low = low << 8 | self.cells[last]
        return low

    def _pair(self, at: int) -> int:
        return self.cells[at] | self.cells[at + 1] << 8

    def _way_back(self, row: int, col: int) -> int:
        """The way to a neighbour that lies a step nearer the source.

        If that way leads away from the goal, such a neighbour was reached in the same round, and
        if not, in the round before. Any other differs from that by one, so parity tells them apart.
        """
        odd = self._has(row, col, ODD)
        for way in range(3):
            down, right = _down(way), _down(way ^ 1)
            towards = (self.goal_row - row) * down + (self.goal_col - col) * right > 0
            if (
                self.cells[(row + down) * self.stride + col + right]
                and self.slots[self._tile_of(row + down, col + right)]
                and not self._has(row + down, col + right, UNSEEN)
                and self._has(row, col + min(right, 0), RIGHT + (way & 1))
                and self._has(row + down, col + right, ODD) == odd ^ towards
            ):
                return way
        return 3

    def _has(self, row: int, col: int, field: int) -> bool:
        return self.words[self.slots[self._tile_of(row, col)] + field] & _bit_of(row, col) != 0

    def _tile_of(self, row: int, col: int) -> int:
        return (row >> 3) * self.across + (col >> 3)


def _bit_of(row: int, col: int) -> int:
    bit = 1
    return bit << (col & 7) * 8 + (row & 7)


def _down(way: int) -> int:
    """The rows that a step `way` goes down. Of `way ^ 1`, it is the columns that it goes right."""
    return (way & 1) * (1 - (way & 2))


def _step(cells: int, right: int, down: int, left: int, up: int) -> int:
    """Where one step leads from `cells`. A link's bit is that of its left or upper cell."""
    return (cells & right) << 8 | (cells & down) << 1 | cells >> 8 & left | cells >> 1 & up
