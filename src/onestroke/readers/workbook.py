"""What an xlsx file shows: each cell's value, its paint and its borders."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Sequence
from colorsys import rgb_to_hsv
from io import BytesIO
from itertools import pairwise, product
from operator import mul
from typing import Any, NamedTuple
from xml.etree.ElementTree import fromstring, iterparse
from zipfile import ZipFile

from onestroke.base import limits
from onestroke.base.errors import BoardError, GaveUp
from onestroke.base.messages import Message
from onestroke.model.grid import Cell
from onestroke.readers.text import signs
from onestroke.readers.text.lines import ticking

WHITE = 0.98  # and anything lighter
_DARK = 0.5  # a darker border is heavier than a pale one of its thickness
_LUMA = (0.299, 0.587, 0.114)  # how light red, green and blue look
_VIVID = 0.3  # of saturation
_HUES = "🟥🟧🟨🟩🟩🟩🟦🟦🟦🟪🟪🟥"  # round the circle of colours
_THEME = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")
_WINDOW = 65  # the index of the system's own background
_FAR = 1000  # empty rows or columns, beyond which a cell is no part of the board
_SIDES = {"top": (-1, 0), "left": (0, -1), "bottom": (1, 0), "right": (0, 1)}
_THICKNESS = {"thin": 2, "medium": 3, "double": 4, "thick": 4}  # the rest are dotted or dashed
# A merge, a styled row or column, or UTF-16. A try stops at the next tag, so time is linear.
_MAY_HAVE_RANGES = rb"mergeCell|<(?:[^\s<>:]+:)?(?:row|col)\s[^<>]*\bs(?:tyle)?\s*=|\0"
_GROUNDS = signs.WALLS | signs.CROSSES | signs.FLOORS | {"", "1", "-1"}


class Box(NamedTuple):
    value: str = ""
    light: float = 1  # 0 for black
    hue: str = ""  # a square of about its colour, if that is vivid


class Sheet(NamedTuple):
    rows: list[list[Box]]
    borders: dict[Cell, float]  # the weight of each, as `borders.drawing` takes them
    notes: Sequence[str]


def sheets_in(data: bytes) -> list[Sheet]:
    """The visible ones."""
    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            limits.check_bytes(sum(part.file_size for part in archive.infolist()))
            if b"purl.oclc.org/ooxml" in archive.read("_rels/.rels"):
                raise BoardError(
                    Message("A Strict Open XML file cannot be read. Save it as an Excel Workbook.")
                )
            from openpyxl.reader.excel import ExcelReader

            # Streamed, since a loaded sheet makes an object for each cell of a merged range.
            reader = ExcelReader(BytesIO(data), read_only=True, data_only=True)
            reader.read()
            palette = _Palette(reader.wb.loaded_theme, archive)
            return [
                _sheet(reader.wb[entry.name], archive.read(part.target), palette)
                for entry, part in reader.parser.find_sheets()
                if entry.state == "visible" and part.Type.endswith("/worksheet")
            ]
    except (BoardError, GaveUp, MemoryError, ImportError):
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise BoardError(Message("The file is damaged, or is an archive but not xlsx.")) from None


class _Palette:
    """openpyxl gives a colour as the file does: by its place in the theme or in the palette."""

    def __init__(self, theme: bytes | None, archive: ZipFile) -> None:
        from openpyxl.styles.colors import COLOR_INDEX
        from openpyxl.writer.theme import theme_xml

        scheme = fromstring(theme or theme_xml)
        found = (scheme.findall(f".//{{*}}clrScheme/{{*}}{name}/*")[0] for name in _THEME)
        styles = [archive.read(name) for name in archive.namelist() if name == "xl/styles.xml"]
        own = [
            rgb.attrib["rgb"]
            for xml in styles
            for rgb in fromstring(xml).iterfind(".//{*}rgbColor")
        ]
        self.places = {
            "theme": [colour.get("lastClr") or colour.attrib["val"] for colour in found],
            "indexed": own or COLOR_INDEX,
        }

    def rgb(self, colour: Any) -> list[float]:
        table = self.places.get(colour.type, ())
        if colour.type == "rgb" or colour.value < len(table) > 0:
            code = colour.value if colour.type == "rgb" else table[colour.value]
            parts = [part / 255 for part in bytes.fromhex(code[-6:])]
        else:  # the system's own: the text's colour, or the window's
            parts = [colour.value == _WINDOW] * 3
        return [part + colour.tint * (1 - part if colour.tint > 0 else part) for part in parts]

    def light(self, colour: Any) -> float:
        return sum(map(mul, self.rgb(colour), _LUMA), 0.0)

    def paint(self, fill: Any) -> Box:
        """Hatching or a gradient is half as dark as its darkest colour."""
        if fill.fill_type is None:
            return Box()
        if fill.fill_type == "solid":
            hue, saturation, _ = rgb_to_hsv(*self.rgb(fill.fgColor))
            square = _HUES[round(hue * len(_HUES)) % len(_HUES)] if saturation > _VIVID else ""
            return Box("", self.light(fill.fgColor), square)
        colours = [stop.color for stop in getattr(fill, "stop", ())] or [fill.fgColor]
        return Box("", (1 + min(map(self.light, colours))) / 2)

    def sides(self, border: Any) -> list[tuple[Cell, float]]:
        """The weight of each side that shows: thicker is heavier and, at one thickness, darker."""
        sides = []
        for name, step in _SIDES.items():
            side = getattr(border, name)
            light = self.light(side.color) if side and side.color else 0
            if side and side.style and light < WHITE:
                sides.append((step, _THICKNESS.get(side.style, 1) + (light < _DARK) / 2))
        return sides


def _sheet(sheet: Any, xml: bytes, palette: _Palette) -> Sheet:
    boxes: dict[Cell, Box] = {}
    sides: dict[Cell, list[tuple[Cell, float]]] = {}
    looks: dict[tuple[int, int], tuple[Box, list[tuple[Cell, float]]]] = {}
    sheet.reset_dimensions()  # some programs state them wrongly
    for row in ticking(filter(None, sheet.iter_rows())):
        for cell in (cell for cell in row if cell.fill):
            ids = cell.style_array
            if (style := (ids.fillId, ids.borderId)) not in looks:
                looks[style] = palette.paint(cell.fill), palette.sides(cell.border)
            at, value = (cell.row - 1, cell.column - 1), cell.value
            words = "" if value is None else str(int(value) if isinstance(value, bool) else value)
            (_, light, hue), sides[at] = looks[style]
            boxes[at] = Box(" ".join(words.split()), light, hue)
    rows, cols = (_bulk(at[axis] for at in boxes) for axis in (0, 1))
    far = [at for at, box in boxes.items() if box.value and not (at[0] in rows and at[1] in cols)]
    borders: dict[Cell, float] = {}
    for (r, c), drawn in sides.items():
        for (down, right), weight in drawn if drawn and r in rows and c in cols else ():
            place = 2 * (r - rows.start) + 1 + down, 2 * (c - cols.start) + 1 + right
            borders[place] = max(weight, borders.get(place, 0))
    notes = [
        Message(
            "Skipped what lies far from the board, from row {row}, column {col}.",
            row=r + 1,
            col=c + 1,
        )
        for r, c in far[:1]
    ]
    return Sheet(_filled_in(boxes, rows, cols, _ranges(sheet, xml, palette)), borders, notes)


def _bulk(used: Iterable[int]) -> range:
    """The rows or columns of the longest stretch that has no wide gap."""
    places = sorted({*used}) or [0]
    cuts = [at for at, (a, b) in enumerate(pairwise(places), 1) if b - a > _FAR]
    first, *_ = kept = max((places[a:b] for a, b in pairwise([0, *cuts, len(places)])), key=len)
    return range(first if first > _FAR else 0, kept[-1] + 1)


class _Ranges(NamedTuple):
    rows: dict[int, Box]
    cols: dict[int, Box]
    merged: list[tuple[range, range]]


def _ranges(sheet: Any, xml: bytes, palette: _Palette) -> _Ranges:
    """Painted rows and columns and merged cells, which openpyxl leaves out of what it streams."""
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.utils import range_boundaries
    from openpyxl.xml.constants import MAX_COLUMN

    ranges = _Ranges({}, {}, [])
    if not re.search(_MAY_HAVE_RANGES, xml):
        return ranges
    element: Any
    for _, element in ticking(iterparse(BytesIO(xml))):
        tag, get = element.tag.rpartition("}")[2], element.get
        if tag == "mergeCell":
            left, top, right, bottom = (at or 1 for at in range_boundaries(get("ref")))
            ranges.merged.append((range(top - 1, bottom), range(left - 1, right)))
        elif tag in ("row", "col") and (style := get("s") or get("style")):
            box = palette.paint(ReadOnlyCell(sheet, 1, 1, None, style_id=int(style)).fill)
            first, last = (int(get("r") or get(end)) for end in ("min", "max"))
            span = range(first - 1, min(last, first + MAX_COLUMN)) if box.light < WHITE else ()
            (ranges.rows if tag == "row" else ranges.cols).update(dict.fromkeys(span, box))
        element.clear()
    return ranges


def _filled_in(
    boxes: dict[Cell, Box], rows: range, cols: range, ranges: _Ranges
) -> list[list[Box]]:
    """Merged cells are all wall or all floor, but a title or a mark stays one."""
    boxes = dict(boxes)
    for down, across in ticking(ranges.merged):
        box = boxes.get((down[0], across[0]), Box())
        if box != Box() and box.value in _GROUNDS and down[0] in rows and across[0] in cols:
            rows = range(rows.start, max(rows.stop, down.stop))
            cols = range(cols.start, max(cols.stop, across.stop))
            limits.check_size(len(rows), len(cols))
            boxes.update((at, box) for at in ticking(product(down, across)))
    if cols.stop in ranges.cols and cols.stop + 1 not in ranges.cols:  # a side, but no background
        cols = range(cols.start, cols.stop + 1)
    limits.check_lines(len(rows))
    limits.check_size(len(rows), len(cols))
    empty = Box()
    return [
        [boxes.get((r, c)) or ranges.rows.get(r) or ranges.cols.get(c, empty) for c in cols]
        for r in ticking(rows)
    ]
