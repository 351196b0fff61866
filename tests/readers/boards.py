"""The readers' own functions, giving boards in place of readings."""

from typing import NamedTuple

from onestroke import Board, readers
from onestroke.model.reading import ReadOptions
from onestroke.readers.pictures import files


class Entry(NamedTuple):
    id: str
    entry: readers.Entry

    def load(self):
        return Board.of(self.entry.load())


def entries(source, name=None, **options):
    return (Entry(each.id, each) for each in readers.entries(source, ReadOptions(**options), name))


def read_picture(data, **options):
    return Board.of(files.read_picture(data, ReadOptions(**options)))
