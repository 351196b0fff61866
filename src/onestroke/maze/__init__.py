"""Routes through mazes: a shortest one, the textbook's depth-first one, and maps of distances."""

from onestroke.maze.depth import all_orders, depth_first, trace
from onestroke.maze.ends import with_ends
from onestroke.maze.reach import distances, reached
from onestroke.maze.routes import shortest

__all__ = ["all_orders", "depth_first", "distances", "reached", "shortest", "trace", "with_ends"]
