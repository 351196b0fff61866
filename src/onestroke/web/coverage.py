"""An uploaded map to the path along which a machine sweeps it."""

from base64 import b64encode
from dataclasses import replace
from io import BytesIO
from typing import Any

import cv2
import numpy as np

from onestroke import readers
from onestroke.answers.answer import present
from onestroke.answers.coverage import Coverage
from onestroke.ask.asking import ask
from onestroke.ask.coverage import FindCoverage
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.board import Board
from onestroke.export.pictures import render
from onestroke.export.tables import Table
from onestroke.export.waypoints import waypoints
from onestroke.model.frame import Frame
from onestroke.model.reading import EACH_PIXEL, ReadOptions
from onestroke.readers import pictures
from onestroke.readers.pictures.decode import size_of
from onestroke.render.coverage import on_map
from onestroke.render.to_image import to_png
from onestroke.web import limits
from onestroke.web.bodies import CoverageBody
from onestroke.web.replies import Reply

Json = dict[str, Any]


def coverage(body: CoverageBody) -> Json | Reply:
    board = _map(body)
    question = FindCoverage(body.radius, body.width, body.resolution, body.dock, speed=body.speed)
    frame = question.frame_of(board)
    _check_work(board, frame, question)
    if body.tap:
        dock = frame.to_world(body.tap[0] * board.cols, body.tap[1] * board.rows)
        question = replace(question, dock=dock)
    found = ask(question, board, timeout=limits.BEST_SO_FAR_SHARE * body.timeout)
    if body.format == "json" or not found.trips:
        return found.to_dict() | (_shown(found) if body.shown else {})
    if body.format == "csv":
        return Reply(Table(present(found).rows()).encoded(), media_type="text/csv")
    if body.format == "yaml":
        text = waypoints(present(found).rows()) + "\n"
        return Reply(text.encode(), media_type="application/yaml")
    file = render(found, body.format, lang="zh" if body.lang == "zh" else "en")
    return Reply(file, media_type="image/svg+xml" if body.format == "svg" else "image/png")


def _map(body: CoverageBody) -> Board:
    """A board with a cell for each pixel."""
    data, picture = body.parts
    image = data if pictures.recognises(data) else picture
    if image and max(size_of(image)) > limits.MAX_MAP_SIDE:
        raise BoardError(
            Message(
                "The page takes maps of up to {side:,} pixels a side. Crop it, or use the command.",
                side=limits.MAX_MAP_SIDE,
            )
        )
    given = body.options
    options = ReadOptions(
        cell=EACH_PIXEL, keep_margin=given.keep_margin, ignore_yaw=given.ignore_yaw
    )
    return Board.of(next(readers.entries(BytesIO(data), options, body.name, picture)).load())


def _check_work(board: Board, frame: Frame, question: FindCoverage) -> None:
    """Time and memory grow with the rectangle round the floor, and as the machine shrinks."""
    *_, cols, rows = cv2.boundingRect(board.to_array().view(np.uint8))
    across, down = cols * frame.resolution, rows * frame.resolution
    if 2 * question.radius > min(across, down):
        return  # it fits nowhere, which the planner says at once
    area = (across + 2 * question.radius) * (down + 2 * question.radius)
    most = min(
        limits.MAX_SWEPT_SQUARES * min(question.radius, question.width) ** 2,
        limits.MAX_SWEPT_PIXELS * frame.resolution**2,
    )
    if area > most:
        raise BoardError(
            Message(
                "The floor spans {across:,.1f} × {down:,.1f} m. With these sizes the page takes"
                " up to {most:,.0f} m²; check them, or use the command.",
                across=across,
                down=down,
                most=most,
            )
        )


def _shown(found: Coverage) -> Json:
    """The path drawn on a `box` of the map. Places are shares of the map's width and height."""
    if not (ground := found.ground):
        return {}
    read, size = found.board.reading.picture, (found.board.cols, found.board.rows)
    drawn = to_png(on_map(read.image if read else None, ground, found.trips))
    return {
        "image": f"data:image/png;base64,{b64encode(drawn).decode()}",
        "box": np.divide(ground.crop, size * 2).tolist(),
        "tap": np.divide(ground.frame.to_raster(*found.trips[0].points[0]), size).tolist(),
        "cautions": list(present(found).form.cautions(found)),
    }
