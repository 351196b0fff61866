"""What a file is: a one-stroke puzzle, a maze, or a floor to tour."""

from typing import NamedTuple

import cv2
import numpy as np
from PIL.Image import Image

from onestroke.board import Board
from onestroke.model.jobs import likely_job
from onestroke.web.bodies import Job

_LIGHT = 228  # of 255, in each colour: cream paper is, and the grey of unmapped space is not
_LEAST_OF_PICTURE = 0.1  # that a plan's floor covers; a game's light parts are icons
_LEAST_OF_LIGHT = 0.85  # doors join a plan's rooms, where lines part a game's tiles
_ROOMY = 3.0  # the greatest clearance over the mean; in a maze's even corridors it is below 2.7
_CROWDED = 20  # the floor's side over its mean clearance; less is a card or a sheet of paper
_SMALLEST_CELL = 3  # pixels
_CELL_TO_CLEARANCE = 0.55  # cells of this size pass the doors


class Floor(NamedTuple):
    """The largest light part of a picture, but for the paper round it."""

    is_plan: bool
    cell: int  # pixels a side, to tour it by


def floor_in(image: Image) -> Floor:
    light = (np.asarray(image).min(axis=2) >= _LIGHT).astype(np.uint8)
    _, parts, boxes, _ = cv2.connectedComponentsWithStats(light, connectivity=4)
    is_paper = (boxes[:, cv2.CC_STAT_WIDTH] == image.width) & (
        boxes[:, cv2.CC_STAT_HEIGHT] == image.height
    )
    areas = np.where(is_paper, 0, boxes[:, cv2.CC_STAT_AREA])
    areas[0] = 0  # all that is dark
    if (area := areas.max()) < _LEAST_OF_PICTURE * light.size:
        return Floor(False, max(1, max(image.size) // 100))
    floor = np.pad(parts == areas.argmax(), 1)
    clearance = cv2.distanceTransform(floor.astype(np.uint8), cv2.DIST_L2, 3)[floor]
    mean = float(clearance.mean())
    is_plan = (
        area >= _LEAST_OF_LIGHT * areas.sum()
        and clearance.max() >= _ROOMY * mean
        and area**0.5 >= _CROWDED * mean
    )
    return Floor(bool(is_plan), max(1, round(_CELL_TO_CLEARANCE * mean)))


def is_sure_board(board: Board) -> bool:
    """Whether a picture was read beyond doubt, and as cells that are more than its pixels."""
    picture = board.reading.picture
    if not picture or board.doubts:
        return False
    return picture.xs[-1] - picture.xs[0] >= _SMALLEST_CELL * (board.cols - 1)


def job_for(board: Board, prefer: Job | None) -> Job:
    """What the board plainly is; or else the job that the user prefers.

    >>> level, maze = Board.parse("S..\\n#.E"), Board.parse("####\\n#SE#\\n####")
    >>> job_for(level, None), job_for(level, "maze"), job_for(maze, "stroke")
    ('stroke', 'maze', 'maze')
    """
    if "repeats" in (board.reading.extras or ()):  # the JSON of a tour
        return "tour"
    likely = board.reading.job or likely_job(board)
    is_plain = board.reading.job or board.checkpoints or board.loop or board.grid.has_costs
    may_be_level = likely == "stroke" or (board.start and not board.ends)
    if not prefer or is_plain or (prefer == "stroke" and not may_be_level):
        return likely
    return prefer
