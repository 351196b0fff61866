"""The deadline as a renderer sees it."""

from onestroke.base.clock import Clock
from onestroke.base.messages import Message

GRACE_SECONDS = 1.0  # so that a search which took all the time still gets its picture
_DRAWING = Message("Drawing")


def tick() -> None:
    clock = Clock()
    clock.deadline += GRACE_SECONDS
    clock.tick(_DRAWING)
