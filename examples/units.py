"""200 units cross a map on which gates open and close: `python examples/units.py`."""

from math import inf

import numpy as np

import onestroke

HOME = 30, 76
GATES = [np.s_[5:8, 40], np.s_[29:32, 40], np.s_[52:55, 40]]

finder = onestroke.Pathfinder(onestroke.Board.from_array(np.ones((60, 80), bool)), diagonal=True)
finder[:, 40] = inf  # a wall across the map
finder[15:45, 50:65] = 4  # a swamp
units = np.random.default_rng(1).integers([60, 30], size=(200, 2))

frame = 0
while (units != HOME).any():
    if frame % 25 == 0:  # another gate opens, and the rest close
        for number, gate in enumerate(GATES):
            finder[gate] = 1 if number == frame // 25 % 3 else inf
        field = finder.field(HOME)  # one search serves every unit
        print(f"Frame {frame}: {(units != HOME).any(axis=1).sum()} units are on their way.")
    units += field.step[units[:, 0], units[:, 1]]  # one that is caught in a gate waits there
    frame += 1
print(f"All {len(units)} units are home after {frame} frames.")
