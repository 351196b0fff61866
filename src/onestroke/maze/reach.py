from onestroke.clock import Clock
from onestroke.maze._flood import Flood
from onestroke.messages import Message
from onestroke.maze.ends import with_ends

SEARCHING = Message("Searching the maze")


def _flood(board, clock):
    grid = board._grid
    flood = Flood(grid.links, grid.stride, [grid.index(board.start)], 0)
    clock.run(flood.advance, SEARCHING)
    return flood


def distances(board, start=None, *, timeout=None):
    import numpy as np

    board = board.replace(start=start)
    board = board if board.start else with_ends(board)[0]
    far = np.asarray(_flood(board, Clock(timeout)).far)
    return far.reshape(board.rows + 2, -1)[1:-1, 1:-1] - 1


def reached(board):
    return distances(board) >= 0


def nearest(maze, clock):
    flood = _flood(maze, clock)
    cells = map(maze._grid.cell, flood.queue[: flood.tail])
    return min(cells, key=lambda c: min((c[0] - r) ** 2 + (c[1] - k) ** 2 for r, k in maze.ends))
