"""Pictures to boards: screenshots of `games`, drawings of `mazes`, and `bitmaps` of arrays.

`files` is the way in. `choice` offers each reader the `views` of a picture, straightened by its
`perspective` if need be, and looks for `neighbours` beside the board. Both readers find their cells
with `lattice`, judge by the scale in `colours`, and test what they read for its `agreement` with
the picture.
"""

import re

from onestroke.base.messages import Message

READING = Message("Reading the picture")

_SIGNATURE = (
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF|II[*+]\0|MM\0[*+]|....ftyp|BM.{0,11}\0"
    rb"|P[1-6](\s+(#[^\n]*\n\s*)*\d+){2}\s"
)


def recognises(head: bytes) -> bool:
    """Whether a file that begins so is a picture."""
    return bool(re.match(_SIGNATURE, head))
