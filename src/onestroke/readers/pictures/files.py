"""A picture file's boards. No large library is loaded until the file is known to be a picture."""

import re
from collections.abc import Iterator
from functools import partial

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.reading import Reading, ReadOptions
from onestroke.readers import rivals
from onestroke.readers.pictures import recognises
from onestroke.readers.pictures.doubts import several_boards, unsettled
from onestroke.readers.source import Entry, Source, numbered


def split(source: Source) -> Iterator[Entry] | None:
    """A board for each page. Those that lie side by side can only be counted by reading them."""
    options = source.options
    if not recognises(source.head):
        if options.start_pixel or options.end_pixel:
            fault = Message("{name} is no picture.", name=source.name)
            raise BoardError(fault.with_tip(Message("Give --start and --end as cells.")))
        return None
    from onestroke.readers.pictures.decode import pages

    data = source.whole
    if options.format == "pack":
        found = [board for page in pages(data) for board in _boards(data, options, page)]
        return numbered([partial(_named, board) for board in found], source.name)
    return numbered([partial(read_picture, data, options, n) for n in pages(data)], source.name)


def read_picture(
    data: bytes, options: ReadOptions, page: int = 0, id: str | None = None
) -> Reading:
    """The first board of a page, with a doubt if there are more."""
    first, *others = _boards(data, options, page)
    doubts = first.doubts + (several_boards(1 + len(others)),) * bool(others)
    return rivals.fitting(first, doubts, options)._replace(id=id)


def _named(reading: Reading, id: str) -> Reading:
    return reading._replace(id=id)


def _boards(data: bytes, options: ReadOptions, page: int) -> list[Reading]:
    from onestroke.readers.pictures.decode import decode

    image = decode(data, page)  # a bad file is refused before OpenCV is loaded
    import cv2

    from onestroke.readers.pictures.choice import boards_in

    try:
        return [unsettled(reading, options) for reading in boards_in(image, options)]
    except cv2.error as error:  # it has one class for all faults, lack of memory too
        if re.search("Insufficient memory|bad.alloc", str(error)):
            raise MemoryError from None
        raise
