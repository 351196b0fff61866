"""Bytes to text, in the encoding that the user names or that chardet finds."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import IncrementalNewlineDecoder

from onestroke.base.errors import BoardError
from onestroke.base.messages import Message

_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030")
_SAMPLED = 200_000  # bytes, as many as chardet looks at
# A pack's line that was cut short inside a character makes chardet take all of the pack for GBK.
_CUT_SHORT = rb"(?m)^[ \t\[]*+\{.*[\x80-\xff]\r?$"
UNDECODED = "\udcff"  # stands for bytes that are no text, so that they spoil only their own board
codecs.register_error("onestroke", lambda error: (UNDECODED, getattr(error, "end", 0)))


def decoded(blocks: Iterable[bytes], encoding: str | None) -> Iterator[str]:
    """The text of each block, with one kind of line end. ASCII is spared chardet's slow import.

    >>> ["".join(decoded(["第一关".encode(name)], None)) for name in ("utf-8", "utf-16", "gbk")]
    ['第一关', '第一关', '第一关']
    """
    decoder, newlines = None, IncrementalNewlineDecoder(None, translate=True)
    for block in blocks:
        if not decoder and (encoding or not block.isascii() or 0 in block):
            decoder = codecs.getincrementaldecoder(encoding or _detected(block))("onestroke")
        yield newlines.decode(decoder.decode(block) if decoder else block.decode())
    yield newlines.decode(decoder.decode(b"", True) if decoder else "", True)


def _detected(data: bytes) -> str:
    import chardet

    sample = re.sub(_CUT_SHORT, b"", data[:_SAMPLED])
    found = chardet.detect(sample, include_encodings=_DETECTED, no_match_encoding="gb18030")
    return found["encoding"] or "utf-8"  # it has no name for text with a terminal's colour codes


def check_decoded(text: str, first_line: int = 1) -> None:
    for sign in (UNDECODED, "\0"):
        if (at := text.find(sign)) >= 0:
            raise BoardError(
                Message(
                    "Line {line} is neither text nor a picture of a kind that can be read.",
                    line=first_line + text.count("\n", 0, at),
                ).with_tip(Message("If it is text, name its encoding, as in --encoding cp1252."))
            )


def check_encoding(name: str) -> None:
    with suppress(LookupError, ValueError, TypeError):
        "".encode(name)  # which refuses codecs that are not for text
        "".join(decoded([bytes(4)], name))
        return
    raise BoardError(Message("{name} is no encoding, such as utf-8 or cp1252.", name=repr(name)))
