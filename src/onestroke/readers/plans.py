"""Floor plans: a picture, or a ROS map, cut into square cells of a given size."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.frame import FRAME_KEY, Frame, measure
from onestroke.model.picture import Picture
from onestroke.model.puzzle import Puzzle
from onestroke.model.reading import EACH_PIXEL, Doubt, Reading, ReadOptions
from onestroke.readers import pictures
from onestroke.readers.source import Entry, Source, numbered

if TYPE_CHECKING:
    from onestroke.readers.paper import Mask


def split(source: Source) -> Iterator[Entry] | None:
    options, path = source.options, source.path
    name = path.stem if path and options.cell == EACH_PIXEL else source.name
    if (path and path.suffix.lower() in (".yaml", ".yml") and "image" in source.opening) or (
        b"resolution:" in source.head and re.search(r"(?m)^\s*image:", source.opening)
    ):
        from onestroke.readers.maps import picture_of

        data = source.opening.encode(errors="replace")
        picture = source.picture or picture_of(data, path and path.parent)  # a worker opens nothing
        return iter([Entry(name, partial(_load, options, data, picture, None))])
    if options.cell is None:
        return None
    if options.cell != EACH_PIXEL and not pictures.recognises(source.head):
        raise BoardError(
            Message("{name} is no picture or ROS map.", name=source.name).with_tip(
                Message("Leave out --cell.")
            )
        )
    from onestroke.readers.pictures.decode import pages

    data = source.whole
    return numbered([partial(_load, options, data, None, page) for page in pages(data)], name)


def _load(
    options: ReadOptions, data: bytes, picture: bytes | None, page: int | None, id: str
) -> Reading:
    from onestroke.readers.maps import read_map

    plan = read_map(
        data,
        picture=picture,
        page=page,
        ignore_yaw=options.ignore_yaw,
        keep_margin=options.keep_margin,
    )
    side = 1 if options.cell is None and options.job == "maze" else _side(options.cell, plan.frame)
    free = _cells(plan.floor, side)
    if not free.any():
        fault = Message("No cell of {side:g} pixels is wholly free.", side=side).with_tip(
            Message("Try a smaller --cell.")
        )
        raise BoardError(
            fault if plan.floor.any() else Message("The map shows no floor."), doubts=plan.doubts
        )
    ys, xs = (tuple((index + 0.5) * side for index in range(count)) for count in free.shape)
    share = round(float(free.sum() * side**2 / plan.floor.sum()), 6)
    held = Message(
        "The cells hold {share:.0%} of the floor; smaller ones hold more.", share=min(share, 0.99)
    )
    return Reading(
        _puzzle(free, side, options, plan.doubts),
        id,
        "map" if options.cell == EACH_PIXEL else "plan",
        notes=(held,) if share < 1 else (),
        doubts=plan.doubts,
        picture=Picture(plan.image, xs, ys, side),
        extras={FRAME_KEY: plan.frame.scaled(side).to_dict()},
        floor_share=share,
    )


def _puzzle(free: Mask, side: float, options: ReadOptions, doubts: tuple[Doubt, ...]) -> Puzzle:
    from onestroke.model.masks import grid_of_mask

    start, end = (
        pixel and (int(pixel[1] // side), int(pixel[0] // side))
        for pixel in (options.start_pixel, options.end_pixel)
    )
    try:
        puzzle = Puzzle(grid_of_mask(free, doubting=False)[0], start, (end,) if end else ())
        puzzle.replace(start=options.start, end=options.ends or None)
    except BoardError as error:  # the mark may lie in the margin
        raise BoardError(error.message, doubts=doubts) from None
    return puzzle


def _side(cell: str | float | None, frame: Frame) -> float:
    """A cell's side in pixels."""
    if cell == EACH_PIXEL:
        return 1
    if cell is None:
        raise BoardError(
            Message("A map needs the size of its cells.").with_tip(
                Message("Give one, such as --cell 0.3m.")
            )
        )
    size, unit = measure(cell) or (0, None)
    if size <= 0:
        raise BoardError(
            Message(
                "A cell's size is pixels, as in 6, or a length, as in 0.3m; not {cell}.", cell=cell
            )
        )
    if unit == "m" and frame.unit != "m":
        raise BoardError(
            Message("A picture has no scale.").with_tip(
                Message("Give --cell in pixels, or read a ROS map's .yaml.")
            )
        )
    side = round(size / frame.resolution if unit == "m" else size, 4)  # 0.3 / 0.05 < 6
    if side < 1:
        fault: str = Message("A cell of {cell} is smaller than a pixel.", cell=cell)
        if frame.unit == "m" and not unit:
            fault = Message("{fault} A length needs its unit: 0.3m.", fault=fault)
        raise BoardError(fault)
    return side


def _cells(free: Mask, side: float) -> Mask:
    """A cell is free if every pixel that it touches is. A partial one at the edge is dropped."""
    import numpy as np

    for length in free.shape:
        if not (count := int(round(length / side, 6))):
            raise BoardError(
                Message("A cell of {side:g} pixels is larger than the picture.", side=side)
            )
        edges = np.round(np.arange(count + 1) * side, 6)
        firsts, lasts = edges[:-1].astype(int), np.ceil(edges[1:]).clip(0, length).astype(int) - 1
        free = (np.logical_and.reduceat(free[: lasts[-1] + 1], firsts) & free[lasts]).T
    return free
