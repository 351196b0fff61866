"""Seeded screenshots of games that do not exist, each with the board that it shows."""

import colorsys
import random
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from onestroke import Board
from tests.brute import STEPS

SCREENS = [(720, 1280), (750, 1624), (1080, 1920), (820, 1180), (1366, 768), (1024, 768)]
STARTS = ["colour", "inset", "disc", "ring", "letter", "mascot"]
HOLES = ["bare", "darker", "rock", "cross"]
GROUNDS = ["flat", "gradient", "stripes", "dots", "panel"]
SHAPES = ["square", "rounded", "round", "gapless", "raised", "outlined", "chequered"]
TRAILS = ["line", "tinted", "bridged", "snake", "painted"]
LETTERS = {step: letter for letter, step in STEPS.items()}


class Shot(NamedTuple):
    image: Image.Image
    board: Board
    drawn: str | None
    skin: dict

    def data(self):
        """The file, which is sometimes what a chat app makes of it."""
        file = BytesIO()
        if self.skin["jpeg"]:
            self.image.save(file, "JPEG", quality=self.skin["jpeg"])
        else:
            self.image.save(file, "PNG", compress_level=1)
        return file.getvalue()


def wander(rng, rows, cols, share):
    """A random stroke that spans the board and fills about `share` of it."""
    path = [(r, c if r % 2 else cols - 1 - c) for r in range(rows) for c in range(cols)]
    while True:
        for _ in range(400):  # an end bites the stroke, and the bitten part turns round
            path = path[:: rng.choice((1, -1))]
            step = rng.choice(list(STEPS.values()))
            near = path[-1][0] + step[0], path[-1][1] + step[1]
            if near in path:
                at = path.index(near) + 1
                path[at:] = path[at:][::-1]
        holes = round((1 - share) * rows * cols)
        if len(path) <= rows * cols - holes:
            return path
        if spans(path[:-1], rows, cols):
            path.pop()


def spans(cells, rows, cols):
    return len({r for r, _ in cells}) == rows and len({c for _, c in cells}) == cols


def tint(hue, saturation, value):
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(hue % 1, saturation, value))


def blend(one, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


class Screen:
    """A phone or a window with room for a board, drawn at twice its size for smooth edges."""

    def __init__(self, rng, rows, cols, ground, pattern, font):
        self.rng, self.font = rng, font
        self.size = rng.choice(SCREENS)
        width, height = (2 * side for side in self.size)
        wide, high = width * rng.uniform(0.75, 1), height * rng.uniform(0.55, 0.66)
        self.pitch = min(wide / cols, high / rows, width / 5)
        self.left = (width - cols * self.pitch) / 2
        self.top = (height - rows * self.pitch) * rng.uniform(0.45, 0.55)
        self.box = self.left, self.top, width - self.left, self.top + rows * self.pitch
        self.image = Image.new("RGB", (width, height), ground)
        self.pen = ImageDraw.Draw(self.image)
        self._paper(ground, pattern)
        self._clutter(ground)

    def _paper(self, ground, pattern):
        rng, (width, height) = self.rng, self.image.size
        other = blend(ground, tint(rng.random(), 0.5, 0.6), rng.uniform(0.08, 0.2))
        step = rng.randint(50, 140)
        if pattern == "gradient":
            for y in range(0, height, 8):
                self.pen.rectangle((0, y, width, y + 8), blend(ground, other, 1.5 * y / height))
        elif pattern == "stripes":
            for x in range(-height, width, 2 * step):
                self.pen.line((x, 0, x + height, height), other, step * 2 // 3)
        elif pattern == "dots":
            for x, y in np.ndindex(width // step + 1, height // step + 1):
                self.pen.circle((x * step, y * step), step / 7, other)
        elif pattern == "panel":
            self.pen.rectangle((0, 0, width, height), other)
            margin = self.pitch * rng.uniform(0.1, 0.5) * np.array([-1, -1, 1, 1])
            self.pen.rounded_rectangle((self.box + margin).tolist(), 30, ground)

    def _clutter(self, ground):
        """A status bar, a title, a row of like buttons and an advert."""
        rng, pen, (width, height) = self.rng, self.pen, self.image.size
        ink = (240, 240, 240) if sum(ground) < 380 else (40, 40, 40)
        pen.rectangle((0, 0, width, 60), "black")
        pen.text((40, 8), "10:58    5G    87%", "white", self.font(40))
        title = f"Level {rng.randint(1, 300)}"
        pen.text((width / 2, self.top / 2), title, ink, self.font(rng.randint(60, 100)), "mm")
        side = min(rng.uniform(0.6, 1.1) * self.pitch, height / 13)
        y, count = self.box[3] + rng.uniform(0.3, 0.6) * side + 20, rng.randint(2, 5)
        colour, apart = tint(rng.random(), 0.7, 0.85), side * rng.uniform(1.3, 1.9)
        for at in range(count):
            x = width / 2 + (at - count / 2) * apart
            pen.rounded_rectangle((x, y, x + side, y + side), side / 4, colour)
            pen.text((x + side / 2, y + side / 2), "?<+x!"[at], "white", self.font(side / 2), "mm")
        for _ in range(30):
            x, y = rng.uniform(0, width), height * rng.uniform(0.93, 1)
            colour = tint(rng.random(), rng.random(), rng.uniform(0.3, 1))
            pen.rectangle((x, y, x + rng.uniform(30, 300), y + rng.uniform(30, 90)), colour)

    def centre(self, cell):
        return self.left + (cell[1] + 0.5) * self.pitch, self.top + (cell[0] + 0.5) * self.pitch

    def square(self, cell, size, colour, radius=0.0, **more):
        (x, y), half = self.centre(cell), size * self.pitch / 2
        box = x - half, y - half, x + half, y + half
        if radius >= 0.5:
            self.pen.ellipse(box, colour, **more)
        else:
            self.pen.rounded_rectangle(box, 2 * half * radius, colour, **more)

    def line(self, cells, size, colour):
        for one, other in pairwise(cells):
            self.pen.line([self.centre(one), self.centre(other)], colour, round(size * self.pitch))
        for cell in cells:
            self.square(cell, size, colour, 0.5)

    def write(self, cell, text, size, colour, bold=0):
        font = self.font(round(size * self.pitch))
        self.pen.text(self.centre(cell), text, colour, font, "mm", stroke_width=bold)

    def shot(self, board, played, skin):
        drawn = "".join(LETTERS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(played))
        return Shot(self.image.reduce(2), board, drawn or None, skin)


class TileGame:
    """A one-stroke level. Whatever `skin` leaves open is chosen by the seed."""

    def __init__(self, seed, font=ImageFont.load_default, **skin):
        self.rng = rng = random.Random(seed)
        self.skin = skin = {
            "size": (rng.randint(4, 10), rng.randint(4, 8)),
            "shape": rng.choice(SHAPES),
            "ground": rng.choice(GROUNDS),
            "holes": rng.choice(HOLES) if rng.random() < 0.5 else "bare",
            "start": rng.choice(STARTS),
            "end": rng.random() < 0.2,
            "trail": None,
            "jpeg": rng.choice([None, None, 85, 60]),
        } | skin
        self.path = wander(rng, *skin["size"], rng.uniform(0.75, 0.9))
        hue, dark = rng.random(), rng.random() < 0.5
        self.ground = tint(hue, rng.uniform(0, 0.5), 0.18) if dark else tint(hue, 0.06, 0.98)
        value = rng.uniform(0.4, 0.9) if dark else rng.uniform(0.6, 0.85)
        self.tile = tint(hue, rng.uniform(0, 0.3), value)
        self.vivid = tint(hue + rng.uniform(0.25, 0.75), rng.uniform(0.65, 0.9), 0.9)
        self.fill = 1 if skin["shape"] in ("gapless", "chequered") else rng.uniform(0.78, 0.94)
        self.radius = {"rounded": 0.22, "round": 0.5, "raised": 0.12}.get(skin["shape"], 0)
        self.screen = Screen(rng, *skin["size"], self.ground, skin["ground"], font)

    def shot(self):
        rng, skin, path = self.rng, self.skin, self.path
        free = np.zeros(skin["size"], bool)
        free[*np.transpose(path)] = True
        for cell in np.ndindex(free.shape):
            if free[cell]:
                self._tile(cell, self.tile)
            else:
                self._hole(cell)
        played = []
        if skin["trail"]:
            most = 0.4 if skin["trail"] == "painted" else 0.85
            played = path[: max(3, round(len(path) * rng.uniform(0.1, most)))]
            self._trail(played)
        self._start(path[0])
        if skin["end"]:
            self.screen.square(path[-1], 0.7 * self.fill, (200, 30, 40), self.radius)
            self.screen.write(path[-1], "E", 0.45, "white", 1)
        board = Board.from_array(free, start=path[0], end=path[-1] if skin["end"] else None)
        return self.screen.shot(board, played, skin)

    def _tile(self, cell, colour):
        shape, square = self.skin["shape"], self.screen.square
        if shape == "raised":
            square((cell[0] + 0.05, cell[1]), self.fill, blend(colour, (0, 0, 0), 0.35), 0.12)
        if shape == "chequered" and sum(cell) % 2:
            colour = blend(colour, (255, 255, 255), 0.25)
        edge = blend(self.tile, (0, 0, 0), 0.4) if shape in ("gapless", "outlined") else None
        square(cell, self.fill, colour, self.radius, outline=edge, width=3)

    def _hole(self, cell):
        holes, screen, rng = self.skin["holes"], self.screen, self.rng
        if holes in ("darker", "cross"):
            screen.square(cell, self.fill, blend(self.tile, (0, 0, 0), 0.55), self.radius)
        if holes == "cross":
            screen.write(cell, "×", 0.7, self.tile)
        if holes == "rock":
            circle = *screen.centre(cell), 0.4 * screen.pitch
            screen.pen.regular_polygon(circle, 7, rng.uniform(0, 50), (96, 88, 80), (50, 45, 40), 5)
            screen.square((cell[0] - 0.1, cell[1] - 0.1), 0.2, (135, 128, 120), 0.5)

    def _trail(self, cells):
        trail, screen = self.skin["trail"], self.screen
        if trail in ("tinted", "bridged", "painted"):
            for cell in cells:
                self._tile(cell, blend(self.vivid, (255, 255, 255), 0.45 * (trail == "tinted")))
        if trail != "painted":
            widths = {"bridged": 0.4, "snake": min(self.fill, 0.85)}
            screen.line(cells, widths.get(trail, self.rng.uniform(0.15, 0.35)), self.vivid)

    def _start(self, cell):
        start, screen, colour = self.skin["start"], self.screen, self.vivid
        if self.skin["trail"]:
            colour = blend(colour, (0, 0, 0), 0.4)
        if start == "colour":
            self._tile(cell, colour)
        elif start in ("inset", "disc"):
            screen.square(cell, 0.75 * self.fill, colour, 0.5 * (start == "disc"))
        elif start == "ring":
            width = round(screen.pitch / 10)
            screen.square(cell, 0.7 * self.fill, None, 0.5, outline=colour, width=width)
        elif start == "letter":
            screen.write(cell, "S", 0.55, "black" if sum(self.tile) > 380 else "white", 1)
        else:
            row, col = cell
            for side in (-1, 1):
                screen.square((row - 0.55, col + 0.28 * side), 0.36, colour, 0.5)
            screen.square((row - 0.05, col), 1.02, colour, 0.4)
            screen.square((row + 0.2, col), 0.4, (255, 225, 190), 0.5)
            for side in (-1, 1):
                screen.square((row - 0.12, col + 0.2 * side), 0.13, "black", 0.5)


def zip_game(seed, font=ImageFont.load_default, **skin):
    """A Zip puzzle, with thick walls and numbered discs on a grid of thin lines."""
    rng = random.Random(seed)
    side = rng.randint(5, 9)
    skin = {
        "size": (side, side if rng.random() < 0.8 else side - 1),
        "dark": rng.random() < 0.4,
        "discs": rng.choice(["solid", "solid", "vivid", "ringed"]),
        "walls": rng.choice([0, 0.2, 0.5]),
        "played": False,
        "jpeg": rng.choice([None, None, 85, 60]),
    } | skin
    path = wander(rng, *skin["size"], 1)
    between = sorted(rng.sample(range(1, len(path) - 1), rng.randint(1, min(22, len(path) // 2))))
    numbered = [path[at] for at in (0, *between, -1)]
    used = set(map(frozenset, pairwise(path)))
    sides = [(a, b) for a in path for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in path]
    walls = [s for s in sides if frozenset(s) not in used and rng.random() < skin["walls"]]
    paper, ink = ((27, 31, 35), (235, 235, 235)) if skin["dark"] else ((250, 250, 252), (8, 8, 8))
    vivid, rule = tint(rng.random(), 0.85, 0.8), blend(paper, ink, rng.uniform(0.12, 0.45))
    screen = Screen(rng, *skin["size"], paper, "flat", font)
    played = path[: rng.randint(2, len(path) * 3 // 4) if skin["played"] else rng.randint(0, 1)]
    for cell in path:
        colour = blend(paper, vivid, 0.3 * (cell in played))
        screen.square(cell, 1, colour, outline=rule, width=2)
    screen.line(played, rng.uniform(0.3, 0.6), vivid)
    half = screen.pitch * rng.uniform(0.05, 0.08)
    for one, other in walls:
        x, y = screen.centre(np.add(one, other) / 2)
        dy, dx = half + screen.pitch / 2 * (1 - np.subtract(other, one))
        screen.pen.rectangle((x - dx, y - dy, x + dx, y + dy), ink)
    disc, size = {"solid": ink, "vivid": vivid, "ringed": paper}[skin["discs"]], rng.uniform(0.55, 0.76)
    for number, cell in enumerate(numbered, 1):
        screen.square(cell, size, disc, 0.5, outline=ink if disc == paper else None, width=4)
        colour = {"solid": paper, "vivid": "white", "ringed": ink}[skin["discs"]]
        screen.write(cell, str(number), 0.52 * size, colour, seed % 2)
    board = Board.from_array(np.ones(skin["size"]), walls=walls, checkpoints=numbered)
    return screen.shot(board, played, skin)
