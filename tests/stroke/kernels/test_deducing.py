from itertools import islice
from random import Random

from onestroke.stroke.deduce._chains import Chains
from onestroke.stroke.deduce._pockets import Pockets
from onestroke.stroke.deduce._search import ExactSearch
from tests import brute
from tests.stroke import forcing, proofs
from tests.stroke.kernels import graphs


def strokes(case):
    def is_joined(cover):
        ring = {0}
        for _ in cover:
            ring = ring.union(*(link for link in cover if link & ring))
        return len(ring) == case.size + 2

    return [cover for cover in graphs.all_covers(case) if is_joined(cover)]


def test_blocks_find_a_neck_exactly_when_there_is_one():
    rng, necks = Random(1), 0
    for _ in range(200):
        board = brute.random_board(rng, 5)
        near, grid = brute.neighbours(board), board.grid
        root = rng.choice(list(near))
        part = next(part for part in proofs.parts(near, near) if root in part)
        cuts = {cell for cell in part if len(list(proofs.parts(near, part - {cell}))) > 1}
        pockets = Pockets(grid.links, grid.stride, grid.free_count)
        pockets.begin(grid.index(root))
        while not pockets.advance(3):
            pass
        assert set(map(grid.cell, pockets.part(grid.cells, True))) == part
        assert (pockets.branches > 1) == (root in cuts)
        assert grid.cell(pockets.inner_neck) in cuts if cuts - {root} else not pockets.inner_neck
        necks += bool(pockets.inner_neck)
    assert necks > 30


def test_deductions_hold_for_every_stroke_and_can_be_undone():
    for case in islice(graphs.some_cases(2, 4), 50):
        chains = Chains(case.masks, case.stride, case.size, ())
        possible = ExactSearch(chains).deduce()
        for stroke in strokes(case):
            assert possible
            assert graphs.links(chains.used, case.stride) <= stroke
            assert graphs.links(chains.possible, case.stride) >= stroke
        chains.undo(0)
        assert (bytes(chains.possible), any(chains.used)) == (case.masks, False)


def test_the_search_counts_every_stroke_of_a_case():
    for case in islice(graphs.some_cases(3, 4), 50):
        search = ExactSearch(Chains(case.masks, case.stride, case.size, ()))
        while not search.advance(2, 1 << 30):
            pass
        assert search.found == len(strokes(case))


def test_the_kernels_work_together():
    assert forcing.disagreements(seed=4, number=60)[1] == []
