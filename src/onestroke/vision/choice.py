"""Choose the reader that fits a picture, and put the user's own start and end on the board."""

import json
from dataclasses import replace

from PIL.Image import Image

from onestroke.board import Board, Job, Origin
from onestroke.errors import BoardError
from onestroke.messages import Message
from onestroke.picture import Picture
from onestroke.vision import Pixel
from onestroke.vision.tiles import TileReader


def choose(image: Image, job: Job | None, start: Pixel | None, end: Pixel | None) -> Board:
    """Tiles are tried first, since almost any picture can be taken for a maze."""
    for pixel in filter(None, (start, end)):
        if not (0 <= pixel[0] < image.width and 0 <= pixel[1] < image.height):
            raise BoardError(
                Message(
                    "The pixel {pixel} is outside the picture, which is {width} wide and {height} high.",
                    pixel=tuple(pixel),
                    width=image.width,
                    height=image.height,
                )
            )
    if board := _enclosed(image):
        return board
    reader = TileReader.of(image)
    if reader and (job == "stroke" or reader.is_convincing):
        return reader.board()
    from onestroke.vision.mazes import read_maze

    return read_maze(image, start_pixel=start, end_pixel=end)

def _enclosed(image):
    return None
