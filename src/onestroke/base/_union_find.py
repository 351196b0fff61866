"""The kernels' disjoint sets."""

from onestroke.base.buffers import ints


class UnionFind:
    """The numbers below `count`, each alone at first. 0, a cell of the border, must stay so."""

    def __init__(self, count: int) -> None:
        self.above = ints(count)  # a member nearer the leader; at a leader, 1 less its set's size

    def leader(self, member: int) -> int:
        while self.above[member] > 0:
            above = self.above[member]
            if self.above[above] > 0:
                self.above[member] = self.above[above]
            member = above
        return member

    def size(self, member: int) -> int:
        return 1 - self.above[self.leader(member)]

    def unite(self, one: int, other: int) -> bool:
        """Say whether their sets were apart."""
        one, other = self.leader(one), self.leader(other)
        if one == other:
            return False
        if self.above[one] > self.above[other]:
            one, other = other, one
        self.above[one] += self.above[other] - 1
        self.above[other] = one
        return True
