"""The doubts and the refusal that several readers of pictures share, and what settles a doubt."""

from dataclasses import replace

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.reading import Doubt, Reading, ReadOptions


class StartDoubt(Doubt):
    """One that any given start settles."""


class EndDoubt(Doubt):
    """One that any given end settles."""


UNFILLABLE = StartDoubt(Message("As read, no stroke can fill the board."))
FINISHED = Doubt(
    Message("The game was read as finished. If it is not, the last tiles were missed.")
)
ASKEW = Doubt(Message("The picture is askew, and could not be straightened."))
IS_A_MAZE = Doubt(
    Message("The picture shows a maze, not a one-stroke puzzle.").with_tip(
        Message("For its route, use `onestroke maze`.")
    )
)
IS_A_GAME = Doubt(
    Message("The picture shows a one-stroke puzzle, not a maze.").with_tip(
        Message("For its stroke, use `onestroke solve`.")
    )
)


def several_boards(count: int) -> Doubt:
    message = Message(
        "Only the first of {n} boards in the picture was read. They may be a pack.", n=count
    )
    return Doubt(message, ReadOptions(format="pack"))


def no_board() -> BoardError:
    fault = Message(
        "No board was found in the picture: no one-stroke tiles, no Zip grid and no maze."
        " Crop it to the board, or type the board as text."
    )
    return BoardError(fault.with_tip(Message("For a floor plan, give --cell.")))


def unsettled(reading: Reading, options: ReadOptions) -> Reading:
    """The reading without the doubts that the user's start and end settle, or their notes."""
    settled = [doubt.message for doubt in reading.doubts if _is_settled(doubt, options)]
    notes = tuple(note for note in reading.notes if note not in settled)
    doubts = tuple(doubt for doubt in reading.doubts if doubt.message not in settled)
    picture = reading.picture and replace(reading.picture, unsure=bool(doubts))
    return reading._replace(notes=notes, doubts=doubts, picture=picture)


def _is_settled(doubt: Doubt, options: ReadOptions) -> bool:
    if isinstance(doubt, StartDoubt):
        return bool(options.start or options.start_pixel)
    if isinstance(doubt, EndDoubt):
        return bool(options.ends or options.end_pixel)
    choice = doubt.choice
    taken = choice.start in (None, options.start) and set(choice.ends) <= set(options.ends)
    return bool(choice.marks) and taken
