"""Each engine on its own against brute force, on many more boards than the tests take."""

from benchmarks.measure import table
from tests.stroke.forcing import disagreements

BOARDS = 120_000  # so that over 100,000 have no checkpoints, and suit every engine


def main():
    ran, wrong = disagreements(seed=100, number=BOARDS)
    rows = [(name, f"{n:,}", sum(name == by for by, _ in wrong)) for name, n in ran.items()]
    table("Seeded boards, half of them unsolvable", ["engine", "boards", "wrong"], rows)
    if wrong:
        raise AssertionError(wrong[0])
