"""A* over any costs, with a row of buckets in place of a heap.

A cell waits in the bucket of its estimated total. Buckets are not sorted, so a cell may be expanded
again at a lower cost, and the search ends only when no bucket can better the route that it has.
That makes it exact for any width of bucket, and in any order. Where cells are expanded again too
often the buckets narrow, and totals beyond the last bucket wait in a heap, so no spread of costs
makes it crawl.

Time goes on branches and on memory. So cells are expanded in batches: one loop gathers the
steps that gain, with no branch, and the next ones take them, price them and queue them. And since a
long frontier outgrows the processor's caches, it is cut into bands of rows, each of which goes
several steps on before the next has its turn.
"""

from __future__ import annotations

from array import array
from math import inf, log2, sqrt

import cython

from onestroke.maze._jumps import legal_ways
from onestroke.maze.scratch import float_zeros, grown, zeros
from onestroke.model.costs import cost_range, sample
from onestroke.model.grid import Grid

if not cython.compiled:
    from onestroke.base._bits import lowest_bit
    from onestroke.maze._heap import Heap
    from onestroke.maze._search import Search, cut, prefetch

    BUCKETS, CHUNK = 4096, 32
    BATCH = 128  # the most cells that are expanded at once
    CELL = (1 << 29) - 1  # an item of the heap is a place in `far_offers`, and then an entry
    FLOATS, BACKWARDS = 1, 2  # a step pays from `large`; it pays for the cell that it leaves
    NO_WAY = 8
    BAND_TURN = 32  # the buckets that a band goes through in its turn
    RUN = 16  # buckets, which divides `BUCKETS`

UNREACHED, ROOT_TWO = inf, sqrt(2)
FINEST = 1e-300  # a width of bucket that can still be divided by
PER_STEP = 4  # the buckets that a step of middling cost spans
ROUNDING = 1e-10  # of the least cost: a gain below it is only the same sum in another order
BAND_ROWS, MOST_BANDS = 384, 32
LONG_FRONTIER = 256  # cells in a bucket, from which on the bands take turns...
LONG_SEARCH = 1 << 16  # ...once so many are expanded that a turn too many hardly counts

BYTE_PRICES = array("d", [cost * length for length in (1, ROOT_TWO) for cost in range(256)])
PLAIN_PRICES = array("d", [1] * 256 + [ROOT_TWO] * 256)


class Terrain(Search):
    """`spent` holds the least cost known for each cell.

    An entry is `8 * cell + the way into it`, with the ways of `_jumps.py`, and `log` lists those
    that were expanded. A bucket is a stack of chunks of `entries`, with their costs in `offers`,
    and `tops` says where its next entry goes. The chunks from `spare[used]` on are free.

    Chains like those of `BucketQueue`, and no bands, took about half as long again.
    """

    def __init__(self, grid: Grid, diagonal: bool) -> None:
        Search.__init__(self)
        size, stride = len(grid.cells), grid.stride
        self.spent = float_zeros(size)
        with cython.nogil:
            for at in range(len(self.spent)):
                self.spent[at] = UNREACHED
        self.legal = grid.prepared(legal_ways) if diagonal else grid.links
        self.diagonal, self.stride = diagonal, stride
        self.columns, self.per_row, self.beyond = float(stride), 1 / stride, float(BUCKETS)
        self.offsets = array("i", grid.eight_offsets)
        self.is_end, self.came = zeros("B", size), zeros("B", size)
        self.log = zeros("I", 2 * size + BATCH)
        self.band_shift = max(BAND_ROWS * stride, size // MOST_BANDS).bit_length() - 1
        self.tops = zeros("i", ((size >> self.band_shift) + 1) * BUCKETS)
        self.spare, self.below, self.homes = zeros("i", 1), zeros("i", 1), zeros("i", 1)
        self.entries, self.offers = zeros("I", 1), float_zeros(1)
        self.heap, self.far_offers = Heap(), float_zeros(1)
        self.batch, self.due = float_zeros(BATCH), zeros("i", 8 * BATCH)
        self.new_entries, self.new_offers = zeros("I", 8 * BATCH), float_zeros(8 * BATCH)
        self.margin = 8 * (BATCH if len(self.tops) > BUCKETS else CHUNK)  # the steps of a batch
        self.used = self.most_used = self.far_count = self.count = self.reached = self.noted = 0
        self._lay_buckets(0, 1)
        self.retune(grid)

    def retune(self, grid: Grid) -> None:
        self.prices = PLAIN_PRICES if grid.costs is None else BYTE_PRICES
        if grid.costs is not None and grid.costs.itemsize > 1:
            self.large, self.payer = grid.costs.data, FLOATS
        else:
            self.small, self.payer = grid.cells if grid.costs is None else grid.costs.data, 0
        costs = grid.prepared(sample)
        least, middling = grid.prepared(cost_range)[0], costs[len(costs) // 2]
        self.least = least
        self.slack = min(ROUNDING * least, 0.5)  # so that whole costs stay exact
        self.widest = 2.0 ** round(log2(max(middling / PER_STEP, FINEST)))

    def _lay_buckets(self, least: float, width: float) -> None:
        """Start a new row, which may expand each new cell twice, and a few more."""
        self.floor, self.width, self.per_width = least, width, 1 / width
        self.first = self.bucket = self.band = 0
        self.last, self.bands, self.shift = 1, 1, 32
        self.count_before = self.count
        self.allowance = self.count - 2 * self.reached + BUCKETS

    def spread(self, starts: list[int]) -> None:
        self.begin(starts[0], [])
        self.sources = starts
        for start in starts[1:]:
            self._make_room()
            self._add_start(start)

    def gather(self, goals: list[int], limit: float = inf) -> None:
        """`spread` for the routes that lead to `goals`, and cost no more than `limit`."""
        self.spread(goals)
        self.payer, self.limit = self.payer | BACKWARDS, limit

    def has_settled(self, at: int) -> bool:
        return self.spent[at] < self.floor + self.first * self.width

    def route_to(self, at: int) -> bytes | None:
        if self.spent[at] == UNREACHED:
            return None
        if self.noted < self.count:
            with cython.nogil:
                for place in range(self.noted, self.count):
                    self.came[self.log[place] >> 3] = self.log[place] & 7
            self.noted = self.count
            for source in self.sources:
                self.came[source] = NO_WAY
        self._make_way(self.count)
        first = last = self.count
        with cython.nogil:
            while self.came[at] != NO_WAY:
                first -= 1
                self.ways[first] = self.came[at]
                at -= self.offsets[self.came[at]]
        return cut(self.ways, first, last)

    def settle_for_closest(self) -> None:
        """End the route at the expanded cell nearest an end or, of equals, at the cheapest."""
        least = cheapest = UNREACHED
        for place in range(self.count):
            at = self.log[place] >> 3
            for end in range(self.end_count):
                down = at // self.stride - self.ends[end] // self.stride
                across = at % self.stride - self.ends[end] % self.stride
                apart = down * down + across * across
                if apart < least or (apart == least and self.spent[at] <= cheapest):
                    least, cheapest, self.arrival = apart, self.spent[at], place

    def fill_distances(self, spent: memoryview[float]) -> None:
        with cython.nogil:
            for at in range(len(spent)):
                if self.spent[at] < UNREACHED:
                    spent[at] = self.spent[at]

    def fill_field(self, spent: memoryview[float], steps: memoryview, backs: memoryview) -> None:
        with cython.nogil:
            for place in range(self.count):
                at = self.log[place] >> 3
                if self.spent[at] <= self.limit:
                    spent[at], steps[at] = self.spent[at], backs[self.log[place] & 7]

    def _forget(self) -> None:
        """A chunk's old entries are cells too, so it does no harm to forget them with the rest."""
        for chunk in range(1, self.most_used + 1):
            self.tops[self.homes[chunk]], self.spare[chunk - 1] = 0, chunk
            for place in range(chunk * CHUNK, (chunk + 1) * CHUNK):
                self.spent[self.entries[place] >> 3] = UNREACHED
        for place in range(self.heap.count):
            self.spent[self.heap.items[place] >> 3 & CELL] = UNREACHED
        if 8 * self.count > len(self.spent):
            for place in range(len(self.spent)):
                self.spent[place] = UNREACHED
        else:
            for place in range(self.count):
                self.spent[self.log[place] >> 3] = UNREACHED
        for place in range(self.end_count):
            self.is_end[self.ends[place]] = False
        self.heap.count = self.far_count = self.used = self.most_used = 0
        self.count = self.noted = self.reached = self.spilt = 0

    def _aim(self) -> None:
        """The estimate is the cheapest ground all the way to the box that holds the ends."""
        top = left = self.first_end = len(self.is_end)
        bottom = right = self.last_end = 0
        for place in range(self.end_count):
            at = self.ends[place]
            self.is_end[at] = True
            top, bottom = min(top, at // self.stride), max(bottom, at // self.stride)
            left, right = min(left, at % self.stride), max(right, at % self.stride)
            self.first_end, self.last_end = min(self.first_end, at), max(self.last_end, at)
        self.middle_row, self.half_height = 0.5 * (top + bottom), 0.5 * (bottom - top)
        self.middle_col, self.half_width = 0.5 * (left + right), 0.5 * (right - left)
        pull, corner = self.least if self.end_count else 0, ROOT_TWO if self.diagonal else 2
        self.by_sum, self.by_difference = pull * corner / 2, pull * (2 - corner) / 2
        self.best = self.limit = UNREACHED
        self.arrival, self.payer = -1, self.payer & FLOATS
        self._lay_buckets(self._estimate(self.start, True), self.widest)
        self._add_start(self.start)

    def _add_start(self, at: int) -> None:
        self.spent[at] = 0
        self._queue(8 * at, 0, 0)

    def _has_room(self) -> bool:
        return (
            self.used + self.margin < len(self.spare)
            and self.far_count + self.used * CHUNK + self.margin < len(self.far_offers)
            and self.count + BATCH <= len(self.log)
        )

    def _make_room(self) -> None:
        if self.count + BATCH > len(self.log):
            self.log = grown(self.log, 2 * len(self.log))
        if self.far_count + self.used * CHUNK + self.margin >= len(self.far_offers):
            size = 2 * (self.far_count + self.used * CHUNK + self.margin)
            self.far_offers = grown(self.far_offers, size)
            self.heap.reserve(size)
        if self.used + self.margin >= len(self.spare):
            old, size = len(self.spare) - 1, 2 * self.used + self.margin + CHUNK
            self.spare = grown(self.spare, size)
            self.below, self.homes = grown(self.below, size), grown(self.homes, size)
            self.entries = grown(self.entries, size * CHUNK)
            self.offers = grown(self.offers, size * CHUNK)
            for place in range(old, size):
                self.spare[place] = place + 1  # chunk 0 stands for none

    def _advance(self, steps: int) -> bool:
        while steps > 0 and self._has_room():
            if self.heap.count and self._bucket_of(self.heap.keys[0]) < BUCKETS:
                self._fetch()
                steps -= CHUNK
                continue
            if not self.used:
                if not self.heap.count:
                    return True
                self._lay_again()
                continue
            while not self._is_due():
                self._move_on()
            least = self.floor + self.first * self.width
            if self.best <= least + self.slack or self.limit < least:
                return True
            before = self.count
            self._draw(before)
            while self.bands > 1 and self.count + CHUNK <= before + BATCH and self._is_due():
                self._draw(before)
            self._queue_new(self._expand(before))
            if self.count - 2 * self.reached > self.allowance:
                self._spill()
                self.width = max(self.width / 64, FINEST)
                self._lay_again()
            steps -= self.count - before + 1
        return False

    def _move_on(self) -> None:
        """To the next bucket, or band. A turn is over once no band has anything left for it."""
        self.bucket += 1
        if self.bucket < self.last:
            return
        self.band += 1
        if self.band == self.bands:
            self.band = 0
            if self.bands == 1 or self.count == self.count_before:
                if self.count > max(self.count_before + LONG_FRONTIER, LONG_SEARCH):
                    self.bands, self.shift = len(self.tops) // BUCKETS, self.band_shift + 3
                self.first = first = self._first_filled() if self.bands == 1 else self.last
                self.last = min(first + (BAND_TURN if self.bands > 1 else 1), BUCKETS)
            self.count_before = self.count
        self.bucket = self.first

    def _first_filled(self) -> int:
        """From `last` on. Where costs vary wildly, most buckets are empty, so it skips in runs."""
        bucket = self.last
        while not self.tops[bucket]:
            bucket += 1
            while not bucket & RUN - 1:
                held = 0
                for place in range(RUN):
                    held |= self.tops[bucket + place]
                if held:
                    break
                bucket += RUN
        return bucket

    def _is_due(self) -> bool:
        return self.tops[self.band * BUCKETS + self.bucket] != 0

    def _draw(self, first: int) -> None:
        """Move a chunk from the present bucket to the log, but not entries that were bettered."""
        home = self.band * BUCKETS + self.bucket
        top, count = self.tops[home], self.count
        chunk = (top - 1) // CHUNK
        self.used -= 1
        self.tops[home], self.spare[self.used] = self.below[chunk], chunk
        for place in range(chunk * CHUNK, top):
            entry, offer = self.entries[place], self.offers[place]
            self.log[count], self.batch[count - first] = entry, offer
            count += offer <= self.spent[entry >> 3]
        self.count = count

    def _expand(self, first: int) -> int:
        """Each call has a constant, so that compilers make a loop for it with no tests inside."""
        if self.payer == 0:
            return self._step_from(first, 0)
        if self.payer == FLOATS:
            return self._step_from(first, FLOATS)
        if self.payer == BACKWARDS:
            return self._step_from(first, BACKWARDS)
        return self._step_from(first, BACKWARDS | FLOATS)

    def _step_from(self, first: int, payer: int) -> int:
        """Take each step that gains, from the cells of the log from `first` on; say how many.

        `batch` has their costs as they were logged: a later gain belongs to another way in.
        """
        count, reached, drawn = 0, 0, self.count - first
        for eight in range(0, drawn, 8):
            steps = 0
            for place in range(min(drawn, eight + 8) - 1, eight - 1, -1):
                entry, spent = self.log[first + place], self.batch[place]
                at = entry >> 3
                if self.first_end <= at <= self.last_end and self.is_end[at] and spent < self.best:
                    self.best, self.arrival = spent, first + place
                ahead = 4 * self.offsets[entry & 7]
                prefetch(self.spent[at], ahead)
                prefetch(self.legal[at], ahead)
                if payer & FLOATS:
                    prefetch(self.large[at], ahead)
                else:
                    prefetch(self.small[at], ahead)
                steps = steps << 8 | self._gains(at, spent + self.slack, payer) & self.legal[at]
            while steps:
                step = lowest_bit(steps)
                steps &= steps - 1
                place, way = eight + (step >> 3), step & 7
                at = self.log[first + place] >> 3
                near = at + self.offsets[way]
                spent = self.batch[place] + self._price(at, near, way >> 2, payer)
                known = self.spent[near]
                if spent < known:  # unless another has just done better
                    self.spent[near] = self.new_offers[count] = spent
                    self.new_entries[count] = 8 * near + way
                    count += 1
                    reached += known >= UNREACHED
        self.reached += reached
        return count

    def _gains(self, at: int, spent: float, payer: int) -> int:
        """The ways, legal or not, by which a step would lower a neighbour's cost."""
        up, down, held = at - self.stride, at + self.stride, 0
        if self.diagonal:
            held = self._holds(at, up + 1, spent, 1, payer)
            held = 2 * held + self._holds(at, up - 1, spent, 1, payer)
            held = 2 * held + self._holds(at, down - 1, spent, 1, payer)
            held = 2 * held + self._holds(at, down + 1, spent, 1, payer)
        held = 2 * held + self._holds(at, up, spent, 0, payer)
        held = 2 * held + self._holds(at, at - 1, spent, 0, payer)
        held = 2 * held + self._holds(at, down, spent, 0, payer)
        return ~(2 * held + self._holds(at, at + 1, spent, 0, payer))

    def _holds(self, at: int, near: int, spent: float, slanted: int, payer: int) -> bool:
        return spent + self._price(at, near, slanted, payer) >= self.spent[near]

    def _price(self, at: int, near: int, slanted: int, payer: int) -> float:
        paid = at if payer & BACKWARDS else near
        if payer & FLOATS:
            return self.large[paid] * self.prices[256 * slanted + 1]
        return self.prices[256 * slanted + self.small[paid]]

    def _queue_new(self, count: int) -> None:
        """In separate loops: compilers vectorise the first, and the last two stall if joined."""
        if self.end_count > 1:
            for place in range(count):
                total = self.new_offers[place] + self._estimate(self.new_entries[place] >> 3, True)
                self.due[place] = self._bucket_of(total)
        elif self.end_count:
            for place in range(count):
                total = self.new_offers[place] + self._estimate(self.new_entries[place] >> 3, False)
                self.due[place] = self._bucket_of(total)
        else:
            for place in range(count):
                self.due[place] = self._bucket_of(self.new_offers[place])
        for place in range(count):
            if self.due[place] < BUCKETS:
                self.due[place] = self._slot_in(self.due[place], self.new_entries[place])
            else:
                self._put_far(self.new_entries[place], self.new_offers[place])
                self.due[place] = 1  # in chunk 0, which nothing reads
        for place in range(count):
            slot = self.due[place]
            self.entries[slot], self.offers[slot] = self.new_entries[place], self.new_offers[place]

    def _estimate(self, at: int, to_box: bool) -> float:
        """`x + abs(x)` is twice `max(x, 0)`, but needs no branch."""
        row = int((at + 0.5) * self.per_row)
        down, across = abs(row - self.middle_row), abs(at - row * self.columns - self.middle_col)
        if to_box:
            down, across = down - self.half_height, across - self.half_width
            down, across = (down + abs(down)) / 2, (across + abs(across)) / 2
        return self.by_sum * (down + across) + self.by_difference * abs(down - across)

    def _bucket_of(self, total: float) -> int:
        """`BUCKETS` if it lies beyond them."""
        return int(min((total - self.floor) * self.per_width, self.beyond))

    def _queue(self, entry: int, offer: float, bucket: int) -> None:
        slot = self._slot_in(bucket, entry)
        self.entries[slot], self.offers[slot] = entry, offer

    def _slot_in(self, bucket: int, entry: int) -> int:
        """Take the next place in a bucket."""
        home = max(bucket, self.bucket) + (entry >> self.shift) * BUCKETS
        top = self.tops[home]
        if not top & CHUNK - 1:
            chunk = self.spare[self.used]
            self.below[chunk], self.homes[chunk], top = top, home, chunk * CHUNK
            self.used += 1
            self.most_used = max(self.most_used, self.used)
        self.tops[home] = top + 1
        return top

    def _put_far(self, entry: int, offer: float) -> None:
        self.far_offers[self.far_count] = offer
        self.heap.push(offer + self._estimate(entry >> 3, True), self.far_count << 32 | entry)
        self.far_count += 1

    def _fetch(self) -> None:
        """Move some entries from the heap to their buckets."""
        for _ in range(CHUNK):
            bucket = self._bucket_of(self.heap.keys[0]) if self.heap.count else BUCKETS
            if bucket == BUCKETS:
                break
            item = self.heap.pop()
            self._queue(8 * (item >> 3 & CELL) + (item & 7), self.far_offers[item >> 32], bucket)
        if not self.heap.count:
            self.far_count = 0

    def _lay_again(self) -> None:
        """From the least total in the heap; wider, if new cells have made up for the waste."""
        in_credit = self.count + self.spilt <= 2 * self.reached
        least = self.heap.keys[0] if self.heap.count else self.floor
        self._lay_buckets(least, min(self.width * (1 + in_credit), self.widest))

    def _spill(self) -> None:
        """Empty the buckets into the heap."""
        for chunk in range(1, self.most_used + 1):
            home = self.homes[chunk]
            while self.tops[home]:
                top = self.tops[home] - 1
                self._put_far(self.entries[top], self.offers[top])
                self.tops[home] = top if top % CHUNK else self.below[top // CHUNK]
                self.spilt += 1
            self.spare[chunk - 1] = chunk
        self.used = 0

    def _longest(self) -> int:
        return self.arrival

    def _write(self, ways: memoryview, last: int) -> int:
        """Going back through the log, each cell of the route comes after the one that led to it."""
        place = self.arrival
        at = self.log[place] >> 3
        while at != self.start:
            while self.log[place] >> 3 != at:
                place -= 1
            last -= 1
            ways[last] = self.log[place] & 7
            at -= self.offsets[ways[last]]
        return last
