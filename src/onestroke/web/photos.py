"""The picture that a board was read from, on its way to the page and back."""

from base64 import b64decode, b64encode
from binascii import Error as Base64Error
from dataclasses import replace
from io import BytesIO
from typing import Annotated, Self

from pydantic import BaseModel, Field

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.model.picture import Picture

_LONGEST_SIDE = 1600
_MOST_LOSSLESS_PIXELS = 300_000

Pixels = Annotated[float, Field(ge=-_LONGEST_SIDE, le=2 * _LONGEST_SIDE)]


class Photo(BaseModel):
    """A picture as a `data:` address, with the pixel centres of the board's columns and rows."""

    image: str
    width: int
    height: int
    xs: list[Pixels]
    ys: list[Pixels]
    pitch: Annotated[float, Field(gt=0, le=_LONGEST_SIDE)]
    unsure: bool = False

    @classmethod
    def of(cls, picture: Picture) -> Self:
        """A copy small enough for the page to keep, in a format that every browser shows.

        A photograph is sent straightened, so that the page can lay its cells over it.
        """
        picture = picture.head_on()
        image, file = picture.image.copy(), BytesIO()
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        kind = "png" if image.width * image.height <= _MOST_LOSSLESS_PIXELS else "jpeg"
        image.save(file, kind, quality=88)
        scale = max(image.size) / max(picture.image.size)
        return cls(
            image=f"data:image/{kind};base64,{b64encode(file.getvalue()).decode()}",
            width=image.width,
            height=image.height,
            xs=[x * scale for x in picture.xs],
            ys=[y * scale for y in picture.ys],
            pitch=min(picture.pitch * scale, _LONGEST_SIDE),
            unsure=picture.unsure,
        )

    def under(self, board: Board) -> Board:
        """`board` as if read from this picture, so that its answer is drawn over it."""
        from onestroke.readers.pictures.decode import decode

        misfit = BoardError(Message("The picture does not fit the board."))
        try:
            image = decode(b64decode(self.image.partition(",")[2].encode()))
        except Base64Error:
            raise misfit from None
        if (len(self.ys), len(self.xs)) != (board.rows, board.cols):
            raise misfit
        picture = Picture(image, tuple(self.xs), tuple(self.ys), self.pitch)
        return replace(board, reading=board.reading._replace(picture=picture))
