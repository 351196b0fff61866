"""An uploaded file to a board, with all that the page shows of how it was read."""

from contextlib import suppress
from io import BytesIO
from typing import Any, NamedTuple

from onestroke import readers
from onestroke.ask.asking import ask
from onestroke.ask.mazes import FindRoute
from onestroke.ask.solving import Solve
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers import maps, pictures
from onestroke.readers.pictures.decode import decode
from onestroke.web.bodies import Job, Upload, within_limits
from onestroke.web.kinds import floor_in, is_sure_board, job_for
from onestroke.web.photos import Photo

Json = dict[str, Any]

_WEIGHING_SECONDS = 2.0
_MAP_CELL = "0.3m"  # about the width of a robot vacuum


class _Opened(NamedTuple):
    board: Board
    job: Job


class _File:
    """An upload, which may be read more than once. `learnt` holds even if no board comes of it."""

    def __init__(self, upload: Upload) -> None:
        self.upload = upload
        self.learnt: Json = {}
        self.total = 1
        self.job = upload.options.job or upload.job

    def opened(self) -> _Opened:
        upload = self.upload
        if upload.map or upload.name.lower().endswith((".yaml", ".yml")):
            return self._as_map()
        if pictures.recognises(upload.file):
            self.learnt["is_picture"] = True
            return self._as_picture()
        job = self.job or job_for(self._board(), upload.prefer)
        return _Opened(self._board(job), job)  # the job says how 0 and 1 are read

    def _as_map(self) -> _Opened:
        if not self.upload.map:
            self.learnt["needs"] = maps.picture_name(self.upload.file)
        return self._as_plan(_MAP_CELL)

    def _as_picture(self) -> _Opened:
        """A picture with a floor in it is a plan, unless it is also a board beyond doubt."""
        upload, job = self.upload, self.job
        if job in ("stroke", "maze") and not upload.options.cell:
            return _Opened(self._board(job), job)
        floor = floor_in(decode(upload.file))
        if not (upload.plan or upload.options.cell):
            try:
                board = self._board(job)
            except BoardError:
                if not (floor.is_plan or "tour" in (job, upload.prefer)):
                    raise
            else:
                if not floor.is_plan or is_sure_board(board):
                    return _Opened(board, job or job_for(board, upload.prefer))
        return self._as_plan(str(floor.cell))

    def _as_plan(self, usual_cell: str) -> _Opened:
        cell = str(self.upload.options.cell or usual_cell)
        with suppress(ValueError):  # the page's field has these two units
            size, unit = cell.removesuffix("px").removesuffix("m"), "m" if "m" in cell else "px"
            self.learnt["cell"] = {"size": float(size), "unit": unit}
        return _Opened(self._board(cell=cell), self.job or "tour")

    def _board(self, job: Job | None = None, cell: str | None = None) -> Board:
        upload, wanted = self.upload, None
        options = upload.options.merged(
            ReadOptions(job="stroke" if job == "tour" else job, cell=cell)
        )
        data, picture = upload.parts
        self.total = 0
        for entry in readers.entries(BytesIO(data), options, upload.name, picture):
            wanted = entry if self.total == (upload.index or 0) else wanted
            self.total += 1
        if upload.index is not None:
            self.learnt["total"] = self.total
        if wanted is None:
            raise BoardError(Message("The file holds only {n:board/boards}.", n=self.total))
        return within_limits(Board.of(wanted.load().marked(options.start, options.ends)))


def read(upload: Upload) -> Json:
    """One board of a picture, or of text in any format, and the job that it is for.

    `drawn` is empty if the stroke shows no order, and None if the game is unplayed. A plan's reply
    has the `size` and `unit` of its `cell`. A refusal says with `is_picture` that `plan` may help,
    and with `needs` which picture a ROS map lacks.
    """
    file = _File(upload)
    try:
        board, job = file.opened()
    except BoardError as error:
        return refused(error) | file.learnt
    reading = board.reading
    settled = [doubt for doubt in board.doubts if _is_settled(doubt, upload.options)]
    doubts = tuple(doubt for doubt in _doubts(board, job) if doubt not in settled)
    said = [doubt.message for doubt in (*doubts, *settled)]
    notes = [note for note in board.notes if not any(each.startswith(note) for each in said)]
    if upload.index is None and file.total > 1:
        notes.append(Message("The file holds several boards; this is the first."))
    found = {
        "board": board.to_dict(),
        "job": job,
        "notes": notes,
        "picture": reading.picture and Photo.of(reading.picture).model_dump(),
        "drawn": reading.drawn,
    }
    return found | file.learnt | _listed(doubts)


def _is_settled(doubt: Doubt, options: ReadOptions) -> bool:
    """Whether the user has made the choice that a doubt is about."""
    chosen = doubt.choice.given()
    return bool(chosen) and chosen.keys() <= options.given().keys()


def _doubts(board: Board, job: Job) -> tuple[Doubt, ...]:
    """Those that would change the answer, as the command gives them. A maze's ends may add one."""
    if job == "tour" or (job == "stroke" and not board.doubts):
        return board.doubts
    try:
        return ask(
            FindRoute() if job == "maze" else Solve(), board, timeout=_WEIGHING_SECONDS
        ).doubts
    except BoardError as error:
        return error.doubts


def refused(error: BoardError) -> Json:
    return {"status": "error", "error": error.message} | _listed(error.doubts)


def _listed(doubts: tuple[Doubt, ...]) -> Json:
    listed = [{"message": doubt.message, "options": doubt.choice.given()} for doubt in doubts]
    return {"doubts": listed} if listed else {}
