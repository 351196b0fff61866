"""From a file's bytes to the picture that its owner sees: upright, opaque and in 8-bit RGB."""

import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from threading import Lock

from PIL import Image, ImageOps, ImageSequence, TiffImagePlugin, UnidentifiedImageError
from PIL.ExifTags import Base as Tag

from onestroke.base import limits
from onestroke.base.clock import Clock
from onestroke.base.errors import BoardError
from onestroke.base.messages import Message
from onestroke.readers.pictures import READING

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM", "AVIF")
_WHITES = (1, 255, 4095, 65535)
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
_SAFE_CHUNK = 1000  # bytes, which cannot unpack to Pillow's limit of a megabyte
_THUMBNAIL_OR_MASK = 0b101  # bits of a TIFF's NewSubfileType
_WARNING_FILTERS = Lock()  # two threads in `catch_warnings` would leave the filters changed


def decode(data: bytes, page: int = 0) -> Image.Image:
    """A picture, or one of its `pages`. Its size is checked before any pixel is unpacked."""
    with _plain_errors():
        image = _open(data)
        if page:
            image.seek(page)
        _check_size(*image.size)
        image.load()
        return _as_rgb(_upright(image))


def size_of(data: bytes) -> tuple[int, int]:
    """A picture's sides, from its header alone."""
    with _plain_errors():
        return _open(data).size


def pages(data: bytes) -> list[int]:
    """Only a TIFF has several. The frames of an animation all show one board."""
    if not data.startswith((b"II", b"MM")):
        return [0]
    with _plain_errors():
        kinds = (
            page.getexif().get(Tag.NewSubfileType, 0)
            for page in ImageSequence.Iterator(_open(data))
        )
        return [at for at, kind in enumerate(kinds) if not kind & _THUMBNAIL_OR_MASK] or [0]


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        with _WARNING_FILTERS, warnings.catch_warnings(action="ignore"):  # of size, and of odd EXIF
            yield
    except BoardError:
        raise
    except Image.DecompressionBombError:
        raise BoardError(
            Message(
                "The picture is past the limit of {limit:,} pixels. Crop or shrink it.",
                limit=limits.MAX_PIXELS,
            )
        ) from None
    except UnidentifiedImageError:
        raise BoardError(
            Message(
                "The picture is damaged, or is not PNG, JPEG, WebP, BMP, GIF, TIFF, PGM or HEIC."
            )
        ) from None
    except _DAMAGE:
        raise BoardError(
            Message("The picture is damaged or cut short. Save or send it again.")
        ) from None


def _check_size(width: int, height: int) -> None:
    if width * height > limits.MAX_PIXELS:
        raise Image.DecompressionBombError


class _TimedBytes(BytesIO):
    """Pillow decodes as it reads, so this is where the deadline can stop it."""

    def read(self, size: int | None = -1) -> bytes:
        Clock().tick(READING)
        return super().read(size)


def _open(data: bytes) -> Image.Image:
    if data[4:8] == b"ftyp" and b"avi" not in data[8 : int.from_bytes(data[:4])]:
        from pillow_heif import HeifImageFile  # to register it would change the host's Pillow

        heic: Image.Image = HeifImageFile(BytesIO(data))  # type: ignore[no-untyped-call]
        return heic
    if data.startswith(b"II*") and (image := _open_doubles(data)):
        return image
    if data.startswith(b"\x89PNG"):
        data = b"".join(_without_long_metadata(data))
    return Image.open(_TimedBytes(data), formats=FORMATS)


def _open_doubles(data: bytes) -> Image.Image | None:
    """Pillow cannot open a TIFF of 64-bit floats, which is how a NumPy array is saved."""
    tags, file = TiffImagePlugin.ImageFileDirectory_v2(data[:8]), BytesIO(data)
    file.seek(tags.next)
    tags.load(file)
    if tags.get(Tag.BitsPerSample) != (64,) or tags.next:
        return None
    import cv2
    import numpy as np

    _check_size(tags.get(Tag.ImageWidth, 0), tags.get(Tag.ImageLength, 0))
    levels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    return None if levels is None else Image.fromarray(levels)


def _without_long_metadata(png: bytes) -> Iterator[bytes]:
    """Pillow refuses a PNG over a megabyte of packed text, which photo editors leave in them."""
    kept, at = 0, 8
    while at < len(png):
        size, kind = struct.unpack_from(">I4s", png, at)
        ours = png.startswith(b"onestroke", at + 8)
        if kind in (b"zTXt", b"iTXt") and size > _SAFE_CHUNK and not ours:
            yield png[kept:at]
            kept = at + size + 12
        at = len(png) if kind == b"IEND" else at + size + 12
    yield png[kept:]


def _upright(image: Image.Image) -> Image.Image:
    with suppress(*_DAMAGE):  # viewers show a picture whose EXIF is broken as it is stored
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode[0] in "IF":
        image = _as_bytes(image)
    if image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        if image.getchannel("A").getextrema()[0] != 255:
            return _on_paper(image)
    return image if image.mode == "RGB" else image.convert("RGB")


def _as_bytes(image: Image.Image) -> Image.Image:
    """Deep grey, which Pillow would clip, scaled from the least usual range that holds it."""
    import numpy as np

    deep = np.asarray(image)
    levels = np.nan_to_num(deep.astype(np.float32), copy=False, posinf=0, neginf=0)
    white = next((top for top in _WHITES if levels.max() <= top), levels.max())
    grey = np.rint(levels.clip(0) * (255 / white)).astype(np.uint8)
    opaque = deep != image.info.get("transparency", np.nan)
    return Image.fromarray(np.dstack([grey, opaque * np.uint8(255)]))


def _on_paper(image: Image.Image) -> Image.Image:
    """Lay the picture on white, or on black if most of it is so light that it would vanish."""
    opacity = image.getchannel("A")
    shades = image.convert("L").histogram(opacity)
    vanishes = sum(shades[240:]) > sum(shades[:240])
    paper = Image.new("RGB", image.size, "black" if vanishes and not any(shades[:64]) else "white")
    paper.paste(image, mask=opacity)
    return paper
