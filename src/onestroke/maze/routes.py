from onestroke.clock import Clock
from onestroke.errors import GaveUp
from onestroke.maze._flood import Flood
from onestroke.maze._jumps import Jumps, fill_legal
from onestroke.maze.answers import answer, unknown
from onestroke.maze.ends import with_ends
from onestroke.maze.reach import SEARCHING


def shortest(board, start=None, end=None, diagonal=False, *, timeout=None):
    clock = Clock(timeout)
    maze, notes = with_ends(board, start, end)
    grid = maze._grid
    ends, first = [grid.index(end) for end in maze.ends], grid.index(maze.start)
    if diagonal:
        legal = bytearray(len(grid.cells))
        fill_legal(grid.links, grid.stride, legal)
        search = Jumps(legal, grid.stride)
        search.begin(ends, first)
    else:
        search = Flood(grid.links, grid.stride, ends, first)
    try:
        clock.run(search.advance, SEARCHING)
        return answer(maze, search.route(), clock, notes=notes, _diagonal=diagonal)
    except GaveUp as error:
        return unknown(maze, error, notes)
