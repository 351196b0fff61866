"""Grows a path through the checkpoints until no cell is empty.

Empty cells go in pairs, one of each colour. So those of one colour are steered towards the nearest
of the other, by toggling cheap cycles of links that leave each cell with two links or none.
"""

from __future__ import annotations

import cython

from onestroke.base.buffers import ints

if not cython.compiled:
    from onestroke.base._bits import lowest_bit
    from onestroke.base._random import Random
    from onestroke.stroke._masks import WAYS, across, degree
    from onestroke.stroke.ordered._frontier import Frontier
    from onestroke.stroke.ordered._stretches import Stretches

    REACH = 200  # the nodes that the search for one cycle may look at
    FAR_REACH = 3200  # and one search in ten, which may have to go round holes and walls
    SLOPE = 4  # what it saves by emptying a cell that is one move nearer to a partner
    MIXING = 20  # what it pays for a link between two stretches, which tends to break the order


class Filler:
    """`idle` counts the moves since the last that filled a cell."""

    def __init__(self, path: Stretches, counter: int) -> None:
        self.path, self.random = path, Random(counter)
        self.stride, size = self.path.stride, len(self.path.links)
        self.frontier = Frontier(4 * size, 3 * FAR_REACH + 1)  # a node is 4 * cell + the way back
        self.distance = ints(size)  # 1 + the moves to an empty cell that is not steered
        self.queue, self.steered = ints(size), ints(size)
        self.steered_count = self.moves_left = self.colour = self.idle = self.work = 0

    def advance(self, steps: int) -> bool:
        with cython.nogil:
            self.work = self.path.walked = 0
            while self.path.empty and self.work + self.path.walked // 8 < steps:
                if self.moves_left and self.steered_count:
                    self.moves_left -= 1
                    self._steer(self.random.below(self.steered_count))
                else:
                    self._take_bearings()
        return not self.path.empty

    def _take_bearings(self) -> None:
        """Change colour, and measure how far each cell is from an empty one of the other."""
        self.colour ^= 1
        self.steered_count = queued = 0
        for at in range(len(self.distance)):
            self.distance[at] = 0
            if self.path.links[at] and not self.path.used[at]:
                if self._is_steered(at):
                    self.steered[self.steered_count] = at
                    self.steered_count += 1
                else:
                    self.queue[queued], self.distance[at] = at, 1
                    queued += 1
        done = 0
        while done < queued:
            at = self.queue[done]
            done += 1
            for way in range(4):
                other = across(at, way, self.stride)
                if self.path.links[at] >> way & 1 and not self.distance[other]:
                    self.queue[queued], self.distance[other] = other, self.distance[at] + 1
                    queued += 1
        self.moves_left = 10 + queued // 100  # so that bearings are a small share of the work
        self.work += 1 + queued // 4

    def _steer(self, index: int) -> None:
        empty, before = self.steered[index], self.path.empty
        if self.path.used[empty]:
            self.steered_count -= 1
            self.steered[index] = self.steered[self.steered_count]
            return
        self.idle += 1
        if self._toggle_cycle(self._near(empty), self.distance[empty]):
            self.path.bump_around()
            if self.path.empty <= before and self.path.mend():
                for each in range(2 * self.path.logged):
                    at = self.path.changed_cell(each)
                    if self.path.used[empty] and not self.path.used[at] and self._is_steered(at):
                        self.steered[index] = at
                self.idle *= self.path.empty == before
                self.path.keep()
        self.path.undo()

    def _near(self, empty: int) -> int:
        """The cell itself or, half the time, one close by: what hems it in may have to move."""
        at = empty
        for _ in range(self.random.below(2) * self.random.below(5)):
            at = across(at, self._random_way(at), self.stride)
        return at

    def _toggle_cycle(self, start: int, distance: int) -> bool:
        """Toggle the cheapest cycle through a random link of `start`, if one is in reach."""
        first, price = self._random_way(start), 4 + self.random.below(10) - SLOPE * distance
        self.frontier.clear()
        self.frontier.push(4 * across(start, first, self.stride) + (first ^ 2), 0, 0)
        for _ in range(REACH if self.random.below(10) else FAR_REACH):
            entry = self.frontier.pop()
            if not entry:
                break
            self.work += 1
            at, back = self.frontier.node[entry] >> 2, self.frontier.node[entry] & 3
            if at != start:
                self._offer_links(entry, at, back, price)
            elif back != first and degree(self.path.used[at] ^ 1 << first ^ 1 << back) == 2:
                while entry:
                    self.path.change(self.frontier.node[entry] >> 2, self.frontier.node[entry] & 3)
                    entry = self.frontier.parent[entry]
                return self.path.has_even_links()  # a cycle that meets itself may not leave them
        return False

    def _offer_links(self, entry: int, at: int, back: int, price: int) -> None:
        used, owner = self.path.used[at] ^ 1 << back, self.path.owner[at]
        ways = self.path.links[at] & (used if degree(used) == 3 else WAYS) & ~(1 << back)
        noise = self.random.below(256)
        while ways:
            way = lowest_bit(ways)
            ways &= ways - 1
            other, cost = across(at, way, self.stride), 1 + (noise >> 2 * way & 3)
            if used == 1 << way:  # this empties the cell
                if self.path.number[at]:
                    continue
                cost += max(0, price + SLOPE * self.distance[at])
            elif not self.path.used[at]:
                cost = 1
            elif not used >> way & 1 and owner and self.path.owner[other] not in (0, owner):
                cost += MIXING
            self.frontier.push(4 * other + (way ^ 2), entry, cost)

    def _is_steered(self, at: int) -> bool:
        return (at // self.stride + at % self.stride) & 1 == self.colour

    def _random_way(self, at: int) -> int:
        ways = self.path.links[at] & WAYS
        for _ in range(self.random.below(degree(ways))):
            ways &= ways - 1
        return lowest_bit(ways)
