"""A cover gives every cell two links. It is one path from head to tail, and some rings."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from itertools import pairwise

from onestroke.base.clock import Clock
from onestroke.base.messages import Message
from onestroke.base.threads import run_all
from onestroke.stroke import _masks
from onestroke.stroke.cases import DOWN, HEAD, TAIL, UP, Case
from onestroke.stroke.cover._augment import Augment
from onestroke.stroke.cover._greedy import Greedy
from onestroke.stroke.cover._labels import Labels
from onestroke.stroke.cover._order import Order
from onestroke.stroke.cover._pairing import Pairing
from onestroke.stroke.cover._push import Push
from onestroke.stroke.cover._squares import Squares

BAND_CELLS, BAND_ROWS = 120_000, 32  # at least: enough to be worth a thread, and few seams
BAND_REACH, BOARD_REACH = 32, 8192  # how far a short cell looks for a partner
_WITHOUT_UP, _WITHOUT_DOWN = (bytes(mask & ~way for mask in range(256)) for way in (UP, DOWN))
_COVERING = Message("Linking the cells")


class Cover:
    """`used` holds the links of the cover. Those in `loose`, used or spare, may still change."""

    def __init__(self, case: Case, clock: Clock, threads: int | None = None) -> None:
        self.threads = threads
        self.case, self.stride, self.size, self.clock = case, case.stride, case.size, clock
        self.used, self.loose = bytearray(len(case.masks)), bytearray(case.masks)
        self.is_complete: bool | None = None  # until it has been filled
        for terminal in (HEAD, TAIL):
            at = _masks.find(self.loose, terminal, 0)
            if at >= 0 and _masks.find(self.loose, terminal, at + 1) < 0:
                self.used[at] |= terminal
                self.loose[at] &= ~(HEAD | TAIL)

    def copy(self) -> Cover:
        twin = copy(self)
        twin.used, twin.loose = self.used.copy(), self.loose.copy()
        return twin

    def fill(self, counter: int = 0) -> bool:
        """Choose the loose links afresh, at random if `counter` is not 0. False if none will do."""
        self._link_greedily(counter)
        stuck = 0 if self._pair_nearby() else self._push()
        self.is_complete = stuck <= 1 and self.mend()  # the other end can make up for one
        return self.is_complete

    def _link_greedily(self, counter: int) -> None:
        greedy = Greedy(self.used, self.loose, self.stride, counter)
        for seam in self._by_bands(lambda *band: self._run(greedy.band(*band).advance)):
            greedy.seam(seam)
            self._run(greedy.advance)

    def _pair_nearby(self) -> bool:
        """Say whether one colour has no short cell left."""
        self._by_bands(self._pair_in_band)
        pairing = Pairing(self.used, self.loose, self.stride, BOARD_REACH)
        self._run(pairing.advance)
        return not pairing.has_pairs()

    def _pair_in_band(self, first: int, stop: int) -> None:
        """With its links to the other bands held fast, a band is a board of its own."""
        if stop - first < len(self.used):
            loose, stride = self.loose[first:stop], self.stride
            loose[:stride] = loose[:stride].translate(_WITHOUT_UP)
            loose[-stride:] = loose[-stride:].translate(_WITHOUT_DOWN)
            self._run(Pairing(memoryview(self.used)[first:stop], loose, stride, BAND_REACH).advance)

    def _push(self) -> int:
        """Pair every short cell that can be. Give the missing links that are out of reach."""
        end = max(_masks.find(self.loose, HEAD | TAIL, 0), 0)
        pushing = ~sum(divmod(end, self.stride)) & 1  # a loose end's colour must keep a short cell
        push = Push(self.used, self.loose, self.stride, pushing)
        self._run(push.advance)
        return push.stuck

    def mend(self) -> bool:
        """Give a few short nodes their links. False if that cannot be done."""
        augment = Augment(self.used, self.loose, self.stride)
        for node in self._short_nodes():
            augment.begin(node)
            self._run(augment.advance)
            if not augment.succeeded:
                return False
        return True

    def is_short(self, at: int) -> bool:
        return self.used[at].bit_count() < 2

    def short_cells(self) -> list[int]:
        found, at = [], 0
        while (at := _masks.find_short(self.used, self.loose, at + 1)) >= 0:
            found.append(at)
        return found

    def _short_nodes(self) -> Iterator[int]:
        """The cells and then the terminals that lack a link, each until it has them all."""
        for at in self.short_cells():
            while self.is_short(at):
                yield at
        for node, terminal in enumerate((HEAD, TAIL)):
            if _masks.find(self.used, terminal, 0) < 0:
                yield node

    def order(self) -> Order:
        order = Order(self.used, self.stride, _masks.find(self.used, HEAD, 0))
        self._run(order.advance)
        return order

    def flip_squares(self) -> int:
        """Merge the rings that are easy to merge. Give the number left, the path included."""
        labels = Labels(self.used, self.stride)
        for seam in self._by_bands(labels.label):
            labels.stitch(seam)
        labels.finish()
        squares = Squares(self.used, self.loose, labels)
        self._run(squares.advance)
        return squares.count

    def _run(self, advance: Callable[[int], bool]) -> None:
        self.clock.run(advance, _COVERING)

    def _by_bands(self, work: Callable[[int, int], None]) -> list[int]:
        """Call `work(first, stop)` on bands of rows, side by side, and give where they meet.

        The bands depend on the board alone, and so does the answer.
        """
        rows = len(self.used) // self.stride
        count = max(1, min(len(self.used) // BAND_CELLS, rows // BAND_ROWS))
        edges = [rows * band // count * self.stride for band in range(count + 1)]

        def band(first: int, stop: int) -> None:
            self.clock.tick(_COVERING)
            work(first, stop)

        run_all(
            [partial(band, *pair) for pair in pairwise(edges)], self.threads if count > 1 else 1
        )
        return edges[1:-1]
