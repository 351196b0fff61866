"""Real screenshots with their labels, the ways in which they get spoilt, and verdicts."""

import json
from io import BytesIO

import cv2
import numpy as np
from PIL import Image, ImageOps

from onestroke import Board, BoardError
from tests.readers.boards import read_picture


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **({"compress_level": 1} if kind == "PNG" else {}), **options)
    return file.getvalue()


def halved(image):
    return image.resize((image.width // 2, image.height // 2), Image.Resampling.LANCZOS)


VERDICTS = ["exact", "exact, but doubted", "misread, and doubted", "refused", "wrong"]
CHANGES = {
    "as taken": lambda image: saved(image, "BMP"),
    "half size": lambda image: saved(halved(image), "BMP"),
    "JPEG quality 60": lambda image: saved(image, "JPEG", quality=60),
    "light and dark swapped": lambda image: saved(ImageOps.invert(image), "BMP"),
}


def labelled(shared):
    """The name, picture and board of each screenshot."""
    folder = shared / "data" / "screenshots"
    for line in (folder / "labels.jsonl").read_text().splitlines():
        name = json.loads(line)["file"]
        with Image.open(folder / name) as image:
            yield name, image.convert("RGB"), Board.parse(line)


def verdict(data, board):
    """One of the `VERDICTS`."""
    try:
        found = read_picture(data, job="stroke")
    except BoardError:
        return "refused"
    if found == board:
        return "exact, but doubted" if found.doubts else "exact"
    return "misread, and doubted" if found.doubts else "wrong"


def camera(size, rng, turn=15, tilt=25):
    """A view of a picture that is turned and tilted by up to those degrees, and its frame."""
    corners = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * np.float32(size)
    way, spin = rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(-turn, turn))
    lean = np.radians(rng.uniform(0, tilt)) * np.array([np.cos(way), np.sin(way), 0])
    rotation = cv2.Rodrigues(np.array([0, 0, spin]))[0] @ cv2.Rodrigues(lean)[0]
    points = (corners - corners.mean(axis=0)) @ rotation[:, :2].T
    seen = points[:, :2] / (1 + points[:, 2:] / (max(size) * rng.uniform(1.1, 2)))
    seen *= min(1, 1800 / max(size))
    margin = np.ptp(seen, axis=0) * rng.uniform(0.02, 0.1)
    seen += margin - seen.min(axis=0)
    frame = (seen.max(axis=0) + margin).astype(int).tolist()
    return cv2.getPerspectiveTransform(corners, np.float32(seen)), frame


def photographed(image, seed, **angles):
    """A JPEG of the picture on a desk: askew, blurred, unevenly lit and grainy."""
    rng = np.random.default_rng(seed)
    view, (width, height) = camera(image.size, rng, **angles)
    desk = rng.integers(0, 256) * rng.uniform(0.8, 1, 3)
    pixels = cv2.warpPerspective(
        np.asarray(image), view, (width, height), borderValue=desk.tolist()
    )
    pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.6, 1.4)).astype(np.float32)
    y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    lamp, fall = rng.uniform(-1, 1, 2), rng.uniform(0.2, 0.45)
    away = np.hypot(x - lamp[0], y - lamp[1]) ** 1.5
    pixels *= np.float32(1 - fall * away / away.max())[..., None]
    pixels += 2 * rng.standard_normal((height, width, 1), np.float32)
    photo = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    return saved(photo, "JPEG", quality=int(rng.integers(55, 86)))
