"""How many solutions a board has, what they are, and the odds of finding one by luck."""

from onestroke.counting.counter import count, digits
from onestroke.counting.listing import solutions
from onestroke.counting.odds import Walks, walks

__all__ = ["Walks", "count", "digits", "solutions", "walks"]
