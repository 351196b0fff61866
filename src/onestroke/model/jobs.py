"""Which job a puzzle is likely to be for, when nothing has said."""

from onestroke.base.errors import BoardError
from onestroke.model.ends import with_ends
from onestroke.model.puzzle import Job, Puzzle

_FEW_CELLS = 30  # too few to make a maze of blocks
_MOST_OPEN_SQUARES = 0.15  # for each free cell of a maze, whose corridors are one cell wide


def likely_job(board: Puzzle) -> Job:
    """A maze has a frame or narrow corridors, and a level has a start but often no end.

    >>> [likely_job(Board.parse(text)) for text in ("S..\\n#.E", "####\\n#SE#\\n####")]
    ['stroke', 'maze']
    """
    grid = board.grid
    if grid.has_costs:
        return "maze"
    if board.checkpoints or board.loop:
        return "stroke"
    if (board.ends or not board.start) and grid.is_framed():
        return "maze"
    if board.free_count < _FEW_CELLS and not grid.has_walls:
        return "stroke"
    import numpy as np

    links, across = np.frombuffer(grid.links, np.uint8), grid.stride + 1
    open_squares = np.count_nonzero((links[:-across] & 3 == 3) & (links[across:] & 12 == 12))
    if open_squares >= _MOST_OPEN_SQUARES * board.free_count:
        return "stroke"
    try:
        return "stroke" if with_ends(board)[2] else "maze"
    except BoardError:
        return "stroke"
