"""Files that people try, but that are not read. Each is named, with the way to convert it."""

from __future__ import annotations

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.readers.source import Source

_SAVE = Message("Save it as text, xlsx or PNG.")
_EXPORT = Message("In Tiled, choose File > Export As, and CSV.")
_REDRAW = Message("Draw its walls with +--+, or take a screenshot of the maze.")
_FORMATS = (  # the name, how its files begin, what follows soon, and the way on
    ("PDF", b"%PDF", (), _SAVE),
    ("xls / doc", b"\xd0\xcf\x11\xe0", (), _SAVE),
    ("OpenDocument", b"PK", (b"mimetypeapplication/vnd.oasis",), _SAVE),
    ("gzip", b"\x1f\x8b", (), Message("Unpack it first.")),
    ("SVG", b"<", (b"<svg",), _SAVE),
    ("Tiled", b"<", (b"<map",), _EXPORT),
    ("Tiled", b"{", (b'"layers"', b'"tilewidth"'), _EXPORT),
    ("Tiled", b"{", (b'"layers"', b'"infinite"'), _EXPORT),  # which comes before a long layer
    ("pyamaze", b"cell", (b",E,W,N,S",), _REDRAW),
)


def refuse(source: Source) -> None:
    head = source.head.removeprefix(b"\xef\xbb\xbf").lstrip()
    for kind, opening, signs, way_on in _FORMATS:
        if head.startswith(opening) and b'"grid"' not in head and all(s in head for s in signs):
            raise BoardError(Message("{kind} files cannot be read. {way}", kind=kind, way=way_on))
