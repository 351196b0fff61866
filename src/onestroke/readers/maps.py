"""The floor of a ROS map or of a plain picture, pixel by pixel."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from math import degrees, inf, isfinite, nan
from pathlib import Path, PureWindowsPath
from typing import Any

import cv2
import numpy as np
import yaml
from PIL import Image, ImageOps

from onestroke.base import limits
from onestroke.base.errors import BoardError
from onestroke.base.files import open_input
from onestroke.base.messages import Message
from onestroke.model.frame import Frame
from onestroke.model.reading import Doubt, ReadOptions
from onestroke.readers import building, pictures
from onestroke.readers.decoding import decoded
from onestroke.readers.paper import UNKNOWN, Mask, Shades, papers
from onestroke.readers.pictures.decode import decode, pages
from onestroke.readers.text.lines import cleaned

MapFile = str | os.PathLike[str] | bytes
Keys = dict[str, Any]

_FREE = 254  # the white in which ROS saves free space
_DRIFT = 10  # shades by which an editor or a JPEG may shift unknown space
_SURROUNDED = 0.4  # of a picture's edge: with this much unknown, a robot mapped it
_DARKEST_TINT = 170  # with which a room is coloured in
_GREY = 12  # of saturation, in 255
_TINTED = Message("A large tinted area was taken for an obstacle. If it is floor, make it white.")
_MOST_YAML = 1 << 16  # bytes; a map's has about 150
_FLAGS = {"0": False, "false": False, "1": True, "true": True}


@dataclass(frozen=True, eq=False)
class FloorMap:
    floor: Mask  # mapped floor inside the building
    occupied: Mask  # known obstacles; what is neither is unknown, or lies outside
    image: Image.Image
    frame: Frame  # of the pixels
    doubts: tuple[Doubt, ...] = ()

    def cleared_from(self, floor: Mask, frame: Frame) -> Mask:
        """A floor without each pixel that an occupied pixel of this keep-out mask overlaps."""
        rows, cols = np.nonzero(floor)
        centres = self.frame.to_raster(*frame.to_world(cols + 0.5, rows + 0.5))
        turn = frame.yaw - self.frame.yaw
        side = frame.resolution / self.frame.resolution
        half = side * (abs(np.cos(turn)) + abs(np.sin(turn))) / 2 - 1e-6  # to touch is no overlap
        (left, right), (top, bottom) = (
            np.clip([np.floor(centre - half), np.ceil(centre + half)], 0, size).astype(np.int32)
            for centre, size in zip(centres, self.image.size, strict=True)
        )
        sums = cv2.integral(self.occupied.view(np.uint8))
        overlaps = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        floor = floor.copy()
        floor[rows, cols] = overlaps == 0
        return floor


def read_map(
    source: MapFile,
    *,
    picture: bytes | None = None,
    page: int | None = None,
    resolution: float | None = None,
    ignore_yaw: bool = False,
    keep_margin: bool = False,
) -> FloorMap:
    """Read a ROS map's YAML or a plain picture, from its path or its bytes.

    A YAML that comes as bytes needs the bytes of its `picture`: an upload may not name a file.
    A plain picture of several pages needs the `page`.
    """
    if resolution is not None and not 0 < resolution < inf:
        raise BoardError(Message("The resolution is the length of a pixel, above 0."))
    data, folder = _contents(source)
    if not pictures.recognises(data):
        found = _ros_map(_keys(data), folder, picture, resolution, ignore_yaw)
        if keep_margin or _is_surrounded_by(~(found.floor | found.occupied)):
            return found
        return _only(building.rooms(found.floor), found)
    image = decode(data, _only_page(data) if page is None else page)
    frame = Frame((0, 0), 1, unit="px")
    if resolution:
        frame = Frame.from_origin((0, 0, 0), resolution, image.height)
    return _plan(image, frame, keep_margin)


def read_keep_out(
    source: MapFile, *, picture: bytes | None = None, ignore_yaw: bool = False
) -> FloorMap:
    """Read a Nav2 keep-out mask, for `FloorMap.cleared_from`."""
    data, folder = _contents(source)
    if pictures.recognises(data):
        raise BoardError(Message("Give the keep-out mask's .yaml, which says where it lies."))
    mask = _ros_map(_keys(data), folder, picture, None, ignore_yaw)
    doubts = (
        replace(doubt, message=Message("In the keep-out mask: {why}", why=doubt.message))
        for doubt in mask.doubts
    )
    return replace(mask, doubts=tuple(doubts))


def picture_name(data: bytes) -> str:
    """The name, without its folder, of the picture that a map's YAML asks for."""
    return PureWindowsPath(_image_key(_keys(data))).name


def picture_of(data: bytes, folder: Path | None) -> bytes:
    """The picture that a map's YAML asks for, if the YAML lies in a `folder`."""
    return _picture_file(_image_key(_keys(data)), folder)


def _contents(source: MapFile) -> tuple[bytes, Path | None]:
    if isinstance(source, bytes):
        return source, None
    with open_input(source) as file:
        limits.check_bytes(os.fstat(file.fileno()).st_size)
        data = file.read(limits.MAX_FILE_BYTES + 1)  # a pipe has no size
    limits.check_bytes(len(data))
    return data, Path(source).parent


def _only_page(picture: bytes) -> int:
    first, *others = pages(picture)
    if others:
        fault = Message("The map's picture has {count} pages.", count=1 + len(others))
        raise BoardError(fault.with_tip(Message("Save each floor as a picture of its own.")))
    return first


def _plan(image: Image.Image, frame: Frame, keep_margin: bool) -> FloorMap:
    """The paper is the first that shows a building, or else the lightest."""
    shades, tried = _shades(image), []
    for paper in papers(shades):
        tried.append(found := FloorMap(paper, ~paper, image, frame))
        if _is_surrounded_by(_unknown_grey(shades) & ~paper):
            break
        if (rooms := building.rooms(paper)) is not None:
            if _has_tinted_room(image, ~paper & (shades > _DARKEST_TINT), rooms):
                found = replace(found, doubts=(Doubt(_TINTED),))
            return found if keep_margin else _only(rooms, found)
    return tried[0]


def _has_tinted_room(image: Image.Image, pale: Mask, rooms: Mask) -> bool:
    """Grey is for furniture, courtyards and unknown space."""
    if not building.may_be_a_room(pale, rooms):
        return False
    coloured = np.asarray(image.convert("HSV").getchannel("S")) > _GREY
    return building.may_be_a_room(pale & coloured, rooms)


def _only(rooms: Mask | None, found: FloorMap) -> FloorMap:
    if rooms is None or np.array_equal(rooms, found.floor):
        return found
    doubt = Doubt(
        Message("The space round the building was left out, but may be floor too."),
        ReadOptions(keep_margin=True),
    )
    return replace(found, floor=rooms, doubts=(*found.doubts, doubt))


def _is_surrounded_by(unknown: Mask) -> bool:
    """A robot's own map has unknown space round the building, and no paper."""
    edge = np.concatenate([unknown[0], unknown[-1], unknown[:, 0], unknown[:, -1]])
    return bool(edge.mean() >= _SURROUNDED)


def _unknown_grey(shades: Shades) -> Mask:
    return (shades >= UNKNOWN - _DRIFT) & (shades <= UNKNOWN + _DRIFT)


def _shades(image: Image.Image) -> Shades:
    """The mean of red, green and blue, which is how ROS sees a colour."""
    return np.asarray(image.convert("L", (1 / 3, 1 / 3, 1 / 3, 0)))


def _ros_map(
    keys: Keys,
    folder: Path | None,
    picture: bytes | None,
    resolution: float | None,
    ignore_yaw: bool,
) -> FloorMap:
    resolution = resolution or _number(keys, "resolution")
    if resolution <= 0:
        raise _bad_key("resolution", Message("a number above 0"))
    x, y, yaw = _origin(keys)
    picture = picture or _picture_file(_image_key(keys), folder)
    image = decode(picture, page := _only_page(picture))
    free, occupied = _occupancy(keys, _shades(image))
    opaque = _opaque(picture, page)
    frame = Frame.from_origin((x, y, 0 if ignore_yaw else yaw), resolution, image.height)
    turned = Message(
        "The map was turned by its yaw of {angle:.3g} degrees, which Nav2's costmap ignores.",
        angle=degrees(yaw),
    )
    doubts = (Doubt(turned, ReadOptions(ignore_yaw=True)),) if frame.yaw else ()
    return FloorMap(free & opaque, occupied & opaque, image, frame, doubts)


def _occupancy(keys: Keys, shades: Shades) -> tuple[Mask, Mask]:
    """What is free and what is occupied, by map_server's rule.

    But the greys that ROS saves keep their meaning, whatever `free_thresh` says: for years Nav2
    wrote one under which its own unknown space reads back as free.
    """
    mode, negate = keys.get("mode", "trinary"), keys.get("negate", "0")
    if not isinstance(mode, str) or mode.lower() not in ("trinary", "scale", "raw"):
        raise _bad_key("mode", "trinary | scale | raw")
    if not isinstance(negate, str) or negate.lower() not in _FLAGS:
        raise _bad_key("negate", "0 | 1")
    if mode.lower() == "raw":
        return shades == 0, shades == 100
    if _FLAGS[negate.lower()]:
        shades = ~shades
    shade = np.arange(256)
    chance = (255 - shade) / 255
    free = (chance <= _number(keys, "free_thresh")) | (shade >= _FREE)
    occupied = chance >= _number(keys, "occupied_thresh")
    unknown = UNKNOWN + _DRIFT * _is_surrounded_by(_unknown_grey(shades))
    return (free & ~occupied & (shade > unknown))[shades], occupied[shades]


def _opaque(picture: bytes, page: int) -> Mask | bool:
    with Image.open(BytesIO(picture)) as image:
        image.seek(page)
        if not image.has_transparency_data:
            return True
        opaque: Mask = np.asarray(ImageOps.exif_transpose(image).convert("RGBA"))[..., 3] == 255
        return opaque


def _picture_file(name: str, folder: Path | None) -> bytes:
    """A map that has been moved still names the old place, so look beside its YAML too."""
    short = PureWindowsPath(name).name  # which splits at either slash
    if folder is None:
        raise BoardError(Message("A ROS map is read from its file, with its picture beside it."))
    for file in folder / name, folder / name.replace("\\", "/"), folder / short:
        with suppress(OSError):
            if file.is_file():
                return _contents(file)[0]
    raise BoardError(Message("The map's picture {name} cannot be opened.", name=str(folder / name)))


def _keys(data: bytes) -> Keys:
    if len(data) > _MOST_YAML:
        raise _no_map()
    try:
        text = cleaned("".join(decoded([data], None))).replace("\xa0", " ")
        keys = yaml.load(text, yaml.BaseLoader)  # which makes only strings, lists and dicts
    except (yaml.YAMLError, RecursionError) as error:
        if "image" not in text:
            raise _no_map() from None
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        raise BoardError(Message("The map's YAML is broken at line {line}.", line=line)) from None
    if not isinstance(keys, dict):
        raise _no_map()
    return keys


def _image_key(keys: Keys) -> str:
    if not (isinstance(name := keys.get("image"), str) and name):
        raise _bad_key("image", Message("the name of its picture"))
    return name


def _origin(keys: Keys) -> tuple[float, float, float]:
    """map_saver writes a yaw of nan for a map whose orientation was never set."""
    origin = keys.get("origin")
    if isinstance(origin, list) and len(origin) == 3:
        x, y, yaw = map(_as_number, origin)
        if str(origin[2]).lower().lstrip("+-.") == "nan":
            yaw = 0
        if all(map(isfinite, (x, y, yaw))):
            return x, y, yaw
    raise _bad_key("origin", "[x, y, yaw]")


def _number(keys: Keys, key: str) -> float:
    if not isfinite(number := _as_number(keys.get(key))):
        raise _bad_key(key, Message("a number"))
    return number


def _as_number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        return nan


def _no_map() -> BoardError:
    return BoardError(Message("This is neither a picture nor a ROS map's YAML."))


def _bad_key(key: str, wanted: str) -> BoardError:
    return BoardError(
        Message("The map's YAML needs `{key}:` with {wanted}.", key=key, wanted=wanted)
    )
