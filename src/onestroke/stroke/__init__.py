"""One stroke through every free cell: finding it, checking it, or proving that there is none."""

from onestroke.stroke.checker import Fault, check
from onestroke.stroke.solver import solve

__all__ = ["Fault", "check", "solve"]
