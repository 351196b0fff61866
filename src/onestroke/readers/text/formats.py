"""Which format one board's text is in: one that is read line by line, or else a grid."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers.layout import Layout, with_doubts
from onestroke.readers.text import cell_numbers, three_line, wall_bits
from onestroke.readers.text.document import Document
from onestroke.readers.text.lines import tiny_matrix
from onestroke.readers.text.table import Table


def _movingai(document: Document, options: ReadOptions) -> Layout | None:
    if not options.format and "height" not in document.opening.lower():
        return None
    from onestroke.readers.text import movingai

    return movingai.read(document, options)


def _wall_bits(document: Document, options: ReadOptions) -> Layout | None:
    if not wall_bits.recognises(document.body):
        return None
    note = Message("Read as wall bits: up 1, down 2, left 4, right 8.").with_tip(
        Message("If not, give --format.")
    )
    return TextReader(document)(options._replace(format="wall-bits")).noting(note)


# Each gives None for a text that is not its own. `--format` forces one, and bars the others.
_BY_LINES: dict[Callable[[Document, ReadOptions], Layout | None], tuple[str, ...]] = {
    _movingai: ("movingai",),
    _wall_bits: (),
    three_line.read: ("three-line",),
    wall_bits.read_mms: ("mms",),
    cell_numbers.read: cell_numbers.FORMATS,
}
_OF_NUMBERS = "-,0123456789#"  # blocking these cannot change which lines are rows


class TextReader:
    """A `Reader`. It finds the grid among the lines only once, since its rivals mostly share it."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def __reduce__(self) -> tuple[object, ...]:
        return TextReader, (self.document,)  # without the table, for another process

    def __call__(self, options: ReadOptions) -> Layout:
        """The rows of a tiny matrix pass for a size, a start, a path or a simulator's lines."""
        rows = None if options.format else tiny_matrix(self.document.text)
        doubt = Doubt(Message("Every line may be a row of a matrix."), ReadOptions("rows"))
        try:
            layout = self._layout(options).noting(*self.document.remarks)
        except BoardError as error:
            raise with_doubts(error, [*self.document.remarks, *[doubt] * bool(rows)]) from None
        differs = rows and (layout.format, layout.grid.rows) != ("matrix", len(rows))
        return layout.noting(doubt) if differs else layout

    def _layout(self, options: ReadOptions) -> Layout:
        document, format = self.document, options.format
        for reader, names in _BY_LINES.items():
            if (not format or format in names) and (layout := reader(document, options)):
                return layout
        if format == "costs":
            from onestroke.readers.text import costs

            if layout := costs.read_bare(document, options):
                return layout
        from onestroke.readers.text import grids

        usual = not format and not (options.blocked or "").strip(_OF_NUMBERS)
        return grids.read(self._usual_table if usual else self._table(options), options)

    @cached_property
    def _usual_table(self) -> Table:
        return self._table(ReadOptions())

    def _table(self, options: ReadOptions) -> Table:
        from onestroke.readers.text.surroundings import table_of

        return table_of(self.document.lines, options).noting(*self.document.remarks)
