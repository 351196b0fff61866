from onestroke import Board
from onestroke.answers.answer import present
from onestroke.render import terminal_marks


def figure_of(thing):
    """What a picture of a board or an answer shows."""
    return thing._figure() if isinstance(thing, Board) else present(thing).figures()[-1]


def sketch(thing):
    return terminal_marks.sketch(figure_of(thing))
