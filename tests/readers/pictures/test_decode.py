import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from onestroke import Board, BoardError, GaveUp, read
from onestroke.base import limits
from onestroke.base.clock import Clock
from onestroke.readers.pictures.decode import decode, pages
from tests.readers.boards import read_picture
from tests.readers.pictures.screenshots import halved, saved
from tests.readers.pictures.skins import TileGame

pillow_heif.register_heif_opener()

KINDS = ["PNG", "JPEG", "WEBP", "BMP", "GIF", "HEIF", "TIFF", "PPM"]
TURNS = Image.Transpose
STORED = {  # what a camera stores for each EXIF orientation
    2: TURNS.FLIP_LEFT_RIGHT,
    3: TURNS.ROTATE_180,
    4: TURNS.FLIP_TOP_BOTTOM,
    5: TURNS.TRANSPOSE,
    6: TURNS.ROTATE_90,
    7: TURNS.TRANSVERSE,
    8: TURNS.ROTATE_270,
}


@pytest.fixture(scope="module")
def shot():
    skin = {"shape": "rounded", "ground": "flat", "holes": "bare", "start": "disc", "end": None}
    shot = TileGame(1, size=(5, 4), frame="loose", **skin).shot()
    return shot._replace(image=halved(halved(shot.image)))


@pytest.mark.parametrize("kind", KINDS)
def test_every_format_gives_the_same_board(shot, kind):
    assert read_picture(saved(shot.image, kind)) == shot.board


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("P", "PNG"), ("RGBA", "WEBP")])
def test_other_colour_modes_give_the_same_board(shot, mode, kind):
    image = shot.image.quantize() if mode == "P" else shot.image.convert(mode)
    assert read_picture(saved(image, kind)) == shot.board


@pytest.mark.parametrize(
    ("orientation", "kind"), [*((n, "JPEG") for n in STORED), (6, "PNG"), (8, "WEBP"), (6, "HEIF")]
)
def test_a_turned_picture_is_set_upright(shot, orientation, kind):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(shot.image.transpose(STORED[orientation]), kind, exif=exif.tobytes())
    assert read_picture(data) == shot.board


def test_broken_exif_is_ignored(shot):
    assert read_picture(saved(shot.image, "PNG", exif=b"Exif\0\0nonsense")) == shot.board


@pytest.mark.parametrize(("ink", "paper"), [(0, 255), (200, 255), (255, 0)])
def test_what_is_clear_becomes_paper_on_which_the_rest_shows(ink, paper):
    image = Image.new("RGBA", (2, 1), (ink, ink, ink, 0))
    image.putpixel((0, 0), (ink, ink, ink, 255))
    assert np.asarray(decode(saved(image)))[0].tolist() == [[ink] * 3, [paper] * 3]


@pytest.mark.parametrize("kind", ["PNG", "GIF"])
def test_a_clear_colour_of_a_palette_becomes_paper(kind):
    image = Image.frombytes("P", (2, 1), b"\0\1")
    image.putpalette([0, 0, 0, 9, 9, 9])
    pixels = np.asarray(decode(saved(image, kind, transparency=0)))
    assert pixels[0].tolist() == [[255] * 3, [9] * 3]


def test_sixteen_bits_are_scaled():
    image = Image.fromarray(np.array([[0, 0x8000, 0xFFFF]], np.uint16))
    assert np.asarray(decode(saved(image)))[0, :, 0].tolist() == [0, 128, 255]


@pytest.mark.parametrize("side", [int(limits.MAX_PIXELS**0.5) + 1, 100_000])
def test_a_picture_past_the_limit_is_refused_from_its_header(side):
    data = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    data = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    with pytest.raises(BoardError, match="past the limit of 64,000,000 pixels"):
        read_picture(data)


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_cut_short_is_an_error(shot, kind):
    data = saved(shot.image, kind)
    for length in (14, len(data) // 2):
        with pytest.raises(BoardError, match="damaged"):
            read_picture(data[:length])


MAZE = Board.parse("#S#####\n#...#.#\n###.#.#\n#.....#\n#.###.#\n#...#.#\n#####E#")
FLOOR = MAZE.to_array()
GREY = Image.fromarray(FLOOR * np.uint8(255))


def with_xmp():
    text = PngInfo()
    text.add_itxt("XML:com.adobe.xmp", "<x/>" * 300_000, zip=True)
    return saved(GREY, pnginfo=text)


def avif_of_brand_mif1():
    data = saved(GREY, "AVIF", quality=100)
    return data[:8] + b"mif1" + data[12:]


FILES = {
    "PGM": lambda: saved(GREY, "PPM"),
    "PGM as text": lambda: (
        b"P2\n# a maze\n7 7\n1\n" + " ".join(map(str, FLOOR.ravel() * 1)).encode()
    ),
    "PBM": lambda: saved(GREY.convert("1"), "PPM"),
    "BigTIFF": lambda: saved(GREY, "TIFF", big_tiff=True),
    "TIFF of floats": lambda: saved(Image.fromarray(np.float32(FLOOR)), "TIFF"),
    "TIFF of doubles": lambda: cv2.imencode(".tiff", np.where(FLOOR, 200.0, np.nan))[1].tobytes(),
    "16 bits, up to 255": lambda: saved(Image.fromarray(FLOOR * np.uint16(255))),
    "a megabyte of XMP": with_xmp,
    "AVIF of brand mif1": avif_of_brand_mif1,
}


@pytest.mark.parametrize("name", FILES)
def test_a_maze_is_read_from_a_rare_kind_of_file(name, tmp_path):
    (tmp_path / "maze").write_bytes(FILES[name]())
    assert read(tmp_path / "maze", job="maze") == MAZE


SETTINGS = """
import copy, sys, warnings
from PIL import Image, ImageFile, PngImagePlugin, TiffImagePlugin
import cv2

def settings():
    modules = Image, ImageFile, PngImagePlugin, TiffImagePlugin
    return copy.deepcopy(
        [{name: value for name, value in vars(each).items() if name.isupper()} for each in modules]
    ), list(warnings.filters), cv2.getNumThreads()

Image.init()
before = settings()
import onestroke
assert all(onestroke.read(name, job="maze").rows for name in sys.argv[1:])
assert settings() == before
"""


def test_reading_changes_no_setting_of_another_library(shot, tmp_path):
    files = with_xmp(), FILES["TIFF of doubles"](), saved(shot.image, "HEIF")
    for number, data in enumerate(files):
        (tmp_path / str(number)).write_bytes(data)
    subprocess.run([sys.executable, "-c", SETTINGS, *tmp_path.iterdir()], check=True)


@pytest.mark.parametrize(("letters", "packed"), [(1_000_000, True), (5_000_000, False)])
def test_the_board_inside_a_png_is_kept_however_long(letters, packed):
    text, board = (
        PngInfo(),
        "".join(np.random.default_rng(1).choice([*".#"], 1000)) * (letters // 1000),
    )
    text.add_text("onestroke", board, zip=packed)
    assert decode(saved(GREY, pnginfo=text)).info["onestroke"] == board


def test_a_thumbnail_is_no_page_of_a_tiff():
    small = GREY.resize((3, 3))
    small.encoderinfo = {"tiffinfo": {254: 1}}
    data = saved(GREY, "TIFF", save_all=True, append_images=[small, GREY.resize((9, 9))])
    assert [decode(data, page).width for page in pages(data)] == [7, 9]


def test_reading_stops_at_the_deadline():
    with Clock(0), pytest.raises(GaveUp):
        read_picture(saved(GREY))


def test_opencv_running_out_of_memory_is_a_memory_error(monkeypatch):
    def fail(*_):
        raise cv2.error("error: (-4:Insufficient memory) Failed to allocate 9 bytes")

    monkeypatch.setattr(cv2, "cvtColor", fail)
    with pytest.raises(MemoryError):
        read_picture(saved(GREY))
