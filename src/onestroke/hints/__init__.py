"""A nudge for a stuck player, and how hard a level is: both from one table of deductions."""

from onestroke.hints.advice import Hint, hint
from onestroke.hints.deductions import GRADES
from onestroke.hints.grading import grade, quick_grade

__all__ = ["GRADES", "Hint", "grade", "hint", "quick_grade"]
