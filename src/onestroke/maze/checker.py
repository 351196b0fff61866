"""Are these moves a route through the maze?"""

from onestroke.base.clock import SLICE, Clock
from onestroke.base.messages import Message
from onestroke.model.grid import LETTERS
from onestroke.model.puzzle import Puzzle
from onestroke.stroke.checker import Fault, collision


def follow(maze: Puzzle, moves: str, clock: Clock) -> tuple[int, Fault | None]:
    """How many of the moves can be made, and what is wrong. A route may visit a cell again."""
    assert maze.start is not None
    grid = maze.grid
    at, links, offsets = grid.index(maze.start), grid.links, grid.offsets
    for move, way in enumerate(map(LETTERS.index, moves), 1):
        if not links[at] >> way & 1:
            cell = grid.cell(at + offsets[way])
            wall = Message("Move {move} crosses a wall to {cell}.", move=move, cell=cell)
            return move - 1, Fault(
                move, wall if maze.is_free(cell) else collision(maze, move, cell)
            )
        if not move % SLICE:
            clock.tick(Message("Checking the moves"))
        at += offsets[way]
    if grid.cell(at) in maze.ends:
        return len(moves), None
    short = Message("The route stops at {cell}, which is not an end.", cell=grid.cell(at))
    return len(moves), Fault(len(moves), short)
