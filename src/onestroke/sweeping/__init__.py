"""Coverage: a closed path along which a round machine sweeps a floor. `planner.py` has the steps.

A point is a complex number, x + yj, with y downwards. A path is an array of its corners.
"""
