"""The colours of every picture.

Start and end keep apart under all three kinds of colour blindness, and differ in shape as well.
"""

import numpy as np
from numpy.typing import NDArray

Colour = tuple[int, int, int]

PAPER = (255, 255, 255)
INK = (30, 41, 59)
MUTED = (100, 116, 139)
TILE = (218, 225, 236)
START = (0, 158, 130)
END = (228, 70, 38)
ALERT = (250, 190, 30)
SHADE = (125, 175, 250)

_RAMP = (START, (8, 140, 200), (48, 92, 232), (128, 62, 224), (214, 46, 138), END)


def ramp(count: int) -> NDArray[np.uint8]:
    """`count` colours, from the start's to the end's."""
    places = np.linspace(0, len(_RAMP) - 1, count)
    channels = [np.interp(places, range(len(_RAMP)), levels) for levels in np.transpose(_RAMP)]
    return np.rint(channels).astype(np.uint8).T


def glowing(count: int) -> NDArray[np.uint8]:
    """The ramp at full brightness, for a stroke that is seen mixed with its dark seams."""
    colours = ramp(count).astype(float)
    bright = colours * 255 / colours.max(axis=1, keepdims=True)
    return np.asarray(np.rint(0.85 * bright + 0.15 * 255), np.uint8)
