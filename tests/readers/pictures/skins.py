"""Seeded screenshots of games that do not exist, each with the board that it shows."""

import colorsys
import random
from io import BytesIO
from itertools import pairwise
from math import dist
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from onestroke import Board
from tests.brute import STEPS

SCREENS = [(720, 1280), (750, 1624), (1080, 1920), (820, 1180), (1366, 768), (1024, 768)]
STARTS = [
    "colour",
    "inset",
    "disc",
    "ring",
    "letter",
    "mascot",
    "star",
    "dot",
    "border",
    "halo",
    "shade",
]
ENDS = ["letter", "colour", "flag"]
HOLES = ["bare", "darker", "rock", "cross", "ghost", "black"]
GROUNDS = ["flat", "gradient", "stripes", "dots", "panel", "scenery"]
SHAPES = ["square", "rounded", "round", "gapless", "raised", "outlined", "chequered"]
SHAPES += ["glossy", "grained", "bevelled", "sparse", "hollow", "fading"]
FRAMES = ["screen", "icon", "tight", "loose", "stretched", "ball"]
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
    for _ in range(round((1 - share) * rows * cols) + 1):
        for _ in range(400):  # an end bites the stroke, and the bitten part turns round
            path = path[:: rng.choice((1, -1))]
            step = rng.choice(list(STEPS.values()))
            near = path[-1][0] + step[0], path[-1][1] + step[1]
            if near in path:
                at = path.index(near) + 1
                path[at:] = path[at:][::-1]
        if len(path) > share * rows * cols + 0.5 and spans(path[:-1], rows, cols):
            path.pop()
    return path


def spans(cells, rows, cols):
    return len({r for r, _ in cells}) == rows and len({c for _, c in cells}) == cols


def tint(hue, saturation, value):
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(hue % 1, saturation, value))


def blend(one, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


class Screen:
    """A phone or a window with room for a board, drawn at twice its size for smooth edges."""

    def __init__(self, rng, rows, cols, ground, pattern, font, frame):
        self.rng, self.font, self.frame = rng, font, frame
        self.size = {"desktop": (1920, 1080), "phone": (1170, 2532)}.get(frame) or rng.choice(
            SCREENS
        )
        width, height = (2 * side for side in self.size)
        wide, high = width * rng.uniform(0.75, 1), height * rng.uniform(0.55, 0.66)
        high *= 0.6 if frame == "desktop" else 1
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
        elif pattern == "scenery":
            shades = [
                blend(ground, tint(rng.random(), 0.6, 0.7), rng.uniform(0, 0.25)) for _ in range(48)
            ]
            sky = Image.fromarray(np.uint8(shades).reshape(8, 6, 3))
            self.image.paste(sky.resize((width, height), Image.Resampling.BILINEAR))
            for _ in range(5):
                self.pen.circle((rng.uniform(0, width), rng.uniform(0, height)), 2 * step, other)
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
        return Shot(self._framed().reduce(2), board, drawn or None, skin)

    def _framed(self):
        rng, image = self.rng, self.image
        if self.frame == "icon":  # the size of a tile, and all but in step with them
            cell = -rng.uniform(1.05, 1.4), rng.randrange(3)
            self.square(cell, 0.9, tint(rng.random(), 0.6, 0.9), 0.15)
            self.write(cell, "?", 0.6, "white", 2)
        if self.frame == "ball":  # the floating button of a phone
            centre = self.left - 0.25 * self.pitch, rng.uniform(self.box[1], self.box[3])
            ImageDraw.Draw(image, "RGBA").circle(centre, 0.4 * self.pitch, (120, 130, 120, 150))
        if self.frame in ("tight", "loose"):
            margins = [rng.uniform(0.1, 0.8) * (self.frame == "loose") for _ in range(4)]
            box = self.box + self.pitch * np.multiply(margins, [-1, -1, 1, 1])
            return image.crop(np.clip(box, 0, image.size * 2).tolist())
        if self.frame == "stretched":
            return image.resize((image.width, round(image.height * rng.uniform(0.85, 1.15))))
        return image


class TileGame:
    """A one-stroke level. Whatever `skin` leaves open is chosen by the seed."""

    def __init__(self, seed, font=ImageFont.load_default, **skin):
        self.rng = rng = random.Random(seed)
        self.skin = skin = {
            "size": (rng.randint(3, 10), rng.randint(3, 8)),
            "frame": rng.choice(FRAMES) if rng.random() < 0.6 else "screen",
            "shape": rng.choice(SHAPES),
            "ground": rng.choice(GROUNDS),
            "holes": rng.choice(HOLES) if rng.random() < 0.5 else "bare",
            "start": rng.choice(STARTS),
            "end": rng.choice(ENDS) if rng.random() < 0.2 else None,
            "trail": None,
            "stage": None,  # the share of the tiles that are played, if there is a trail
            "astray": 0,  # how many of the last moves are made at random
            "jpeg": rng.choice([None, None, 85, 60]),
        } | skin
        self.path = wander(rng, *skin["size"], rng.uniform(0.75, 0.9))
        hue, dark = rng.random(), rng.random() < 0.5
        self.ground = tint(hue, rng.uniform(0, 0.5), 0.18) if dark else tint(hue, 0.06, 0.98)
        value = rng.uniform(0.4, 0.9) if dark else rng.uniform(0.6, 0.85)
        self.tile = tint(hue, rng.uniform(0, 0.3), value)
        self.vivid = tint(hue + rng.uniform(0.25, 0.75), rng.uniform(0.65, 0.9), 0.9)
        if skin["end"] in ("colour", "flag"):
            self.vivid = tint(rng.uniform(0.25, 0.65), 0.8, 0.85)
        self.fill = 1 if skin["shape"] in ("gapless", "chequered") else rng.uniform(0.78, 0.94)
        self.fill *= 0.75 if skin["shape"] == "sparse" else 1
        radii = {"rounded": 0.22, "round": 0.5, "raised": 0.12, "glossy": 0.15, "hollow": 0.15}
        self.radius = radii.get(skin["shape"], 0)
        self.screen = Screen(rng, *skin["size"], self.ground, skin["ground"], font, skin["frame"])

    def shot(self, painted=()):
        rng, skin, path = self.rng, self.skin, self.path
        free = np.zeros(skin["size"], bool)
        free[*np.transpose(path)] = True
        for cell in np.ndindex(free.shape):
            if free[cell]:
                self._tile(cell, self.vivid if cell in painted else self.tile)
            else:
                self._hole(cell)
        played = []
        if skin["trail"]:
            most = 0.4 if skin["trail"] == "painted" else 0.85
            stage = skin["stage"] or rng.uniform(0.1, most)
            played = path[: max(2 if skin["stage"] else 3, round(len(path) * stage))]
            played = self._astray(played) if skin["astray"] else played
            self._trail(played)
        self._start(path[0])
        if skin["end"]:
            self._end(path[-1])
        board = Board.from_array(free, start=path[0], end=path[-1] if skin["end"] else None)
        return self.screen.shot(board, played, skin)

    def _astray(self, played):
        """The stroke with its last moves made again at random, which may well lose the game."""
        stroke = played[: max(2, len(played) - self.skin["astray"])]
        while len(stroke) < len(played):
            ways = [c for c in self.path[:-1] if c not in stroke and dist(c, stroke[-1]) == 1]
            if not ways:
                break
            stroke.append(self.rng.choice(ways))
        return stroke

    def _tile(self, cell, colour):
        shape, square = self.skin["shape"], self.screen.square
        if shape == "raised":
            square((cell[0] + 0.05, cell[1]), self.fill, blend(colour, (0, 0, 0), 0.35), 0.12)
        if shape == "chequered" and sum(cell) % 2:
            colour = blend(colour, (255, 255, 255), 0.25)
        if shape == "fading":
            colour = blend(colour, self.vivid[::-1], 0.25 * cell[0] / self.skin["size"][0])
        if shape == "hollow" and colour == self.tile:
            square(cell, self.fill, self.ground, self.radius, outline=colour, width=7)
            return
        edge = blend(self.tile, (0, 0, 0), 0.4) if shape in ("gapless", "outlined") else None
        square(cell, self.fill, colour, self.radius, outline=edge, width=3)
        self._finish(cell, colour)

    def _finish(self, cell, colour):
        shape, screen, rng = self.skin["shape"], self.screen, self.rng
        (x, y), half = screen.centre(cell), self.fill * screen.pitch / 2
        light, dark = blend(colour, (255, 255, 255), 0.35), blend(colour, (0, 0, 0), 0.25)
        if shape == "glossy":
            for share in np.linspace(0, 1, 12):
                box = (
                    x - 0.85 * half,
                    y - 0.85 * half,
                    x + 0.85 * half,
                    y + (0.7 - 1.3 * share) * half,
                )
                screen.pen.rounded_rectangle(box, half / 8, blend(colour, light, share))
        elif shape == "bevelled":
            for way, shade in ((-half, light), (half, dark)):
                screen.pen.polygon([x - way, y + way, x + way, y + way, x + way, y - way], shade)
            screen.square(cell, 0.78 * self.fill, colour)
        elif shape == "grained":
            for _ in range(14):
                at, shade = (
                    y + rng.uniform(-0.9, 0.9) * half,
                    blend(colour, dark, rng.uniform(0, 0.35)),
                )
                screen.pen.line((x - 0.9 * half, at, x + 0.9 * half, at), shade, 4)

    def _end(self, cell):
        end, screen, red = self.skin["end"], self.screen, (200, 30, 40)
        if end == "letter":
            screen.square(cell, 0.7 * self.fill, red, self.radius)
            screen.write(cell, "E", 0.45 * self.fill, "white", 1)
        elif end == "colour":
            self._tile(cell, red)
        else:
            flag = np.array([(-0.15, 0.3), (-0.15, -0.3), (0.3, -0.12), (-0.1, 0.05), (-0.1, 0.3)])
            points = screen.centre(cell) + flag * screen.pitch * self.fill
            screen.pen.polygon(points.ravel().tolist(), red)

    def _hole(self, cell):
        holes, screen, rng = self.skin["holes"], self.screen, self.rng
        if holes in ("darker", "cross"):
            screen.square(cell, self.fill, blend(self.tile, (0, 0, 0), 0.55), self.radius)
        if holes == "cross":
            x, y, arm = *screen.centre(cell), 0.2 * screen.pitch
            for way in (-arm, arm):
                screen.pen.line((x - arm, y - way, x + arm, y + way), self.tile, round(arm / 3))
        if holes == "ghost":
            screen.square(cell, self.fill, blend(self.ground, self.tile, 0.15), self.radius)
        if holes == "black":
            screen.square(cell, self.fill, (10, 10, 10), self.radius)
        if holes == "rock":
            circle = *screen.centre(cell), 0.4 * screen.pitch
            screen.pen.regular_polygon(circle, 7, rng.uniform(0, 50), (96, 88, 80), (50, 45, 40), 5)
            screen.square((cell[0] - 0.1, cell[1] - 0.1), 0.2, (135, 128, 120), 0.5)

    def _trail(self, cells):
        trail, screen = self.skin["trail"], self.screen
        if trail in ("tinted", "bridged", "painted", "chalked"):
            for cell in cells:
                self._tile(cell, blend(self.vivid, (255, 255, 255), 0.45 * (trail == "tinted")))
        if trail != "painted":
            ink = "white" if trail == "chalked" else self.vivid
            widths = {"bridged": 0.4, "snake": min(self.fill, 0.85)}
            screen.line(cells, widths.get(trail, self.rng.uniform(0.15, 0.35)), ink)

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
        elif start == "star":
            turns = np.exp(np.arange(10) * np.pi / 5 * 1j) * np.tile([0.4, 0.17], 5) * self.fill
            points = screen.centre(cell) + np.column_stack([turns.imag, -turns.real]) * screen.pitch
            screen.pen.polygon(points.ravel().tolist(), colour)
        elif start == "dot":
            screen.square(cell, 0.25, colour, 0.5)
        elif start == "border":
            width = round(screen.pitch / 14)
            screen.square(cell, self.fill, None, self.radius, outline=colour, width=width)
        elif start == "halo":
            pen = ImageDraw.Draw(screen.image, "RGBA")
            pen.circle(screen.centre(cell), 0.72 * screen.pitch, (*colour, 70))
            screen.square(cell, 0.6, colour, 0.5)
        elif start == "shade":
            self._tile(
                cell, blend(self.tile, (255, 255, 255) if sum(self.tile) < 500 else colour, 0.5)
            )
        elif start == "mascot":
            row, col = cell
            for side in (-1, 1):
                screen.square((row - 0.55, col + 0.28 * side), 0.36, colour, 0.5)
            screen.square((row - 0.05, col), 1.02, colour, 0.4)
            screen.square((row + 0.2, col), 0.4, (255, 225, 190), 0.5)
            for side in (-1, 1):
                screen.square((row - 0.12, col + 0.2 * side), 0.13, "black", 0.5)


def half_played(seed):
    """A game at any stage, from its first move to its last. Three in eight show no line."""
    rng = random.Random(f"stage {seed}")
    trail, stage = rng.choice([*TRAILS, "chalked", "painted", "painted"]), 1 - rng.random()
    return TileGame(seed, trail=trail, stage=stage, astray=rng.choice([0, 0, 0, 8]))


class ZipGame:
    """A Zip puzzle, with thick walls and numbered discs on a grid of thin lines or of tiles."""

    def __init__(self, seed, font=ImageFont.load_default, **skin):
        self.rng = rng = random.Random(seed)
        side = rng.randint(4, 10)
        self.skin = skin = {
            "size": (side, side if rng.random() < 0.8 else side - 1),
            "frame": rng.choice(["screen", "screen", "tight", "loose", "desktop"]),
            "grid": rng.choice(["ruled", "ruled", "framed", "tiles"]),
            "dark": rng.random() < 0.4,
            "discs": rng.choice(["solid", "solid", "vivid", "ringed", "none"]),
            "walls": rng.choice([0, 0.2, 0.6]),
            "blocks": rng.random() < 0.15,
            "played": False,
            "jpeg": rng.choice([None, None, 85, 60]),
        } | skin
        self.path = wander(rng, *skin["size"], 0.9 if skin["blocks"] else 1)
        self.paper, self.ink = [((250, 250, 252), (8, 8, 8)), ((27, 31, 35), (235, 235, 235))][
            skin["dark"]
        ]
        self.hue = rng.random()
        self.screen = Screen(rng, *skin["size"], self.paper, "flat", font, skin["frame"])

    def shot(self):
        rng, path = self.rng, self.path
        played = path[: rng.randint(2, len(path)) if self.skin["played"] else rng.randint(0, 1)]
        free = np.zeros(self.skin["size"], bool)
        free[*np.transpose(path)] = True
        self._cells(free, played)
        width = rng.uniform(0.3, 0.62)
        for at in range(len(played)):
            self.screen.line(played[at : at + 2], width, tint(self.hue + at / 200, 0.85, 0.8))
        board = Board.from_array(free, walls=self._walls(), checkpoints=self._numbers())
        return self.screen.shot(board, played, self.skin)

    def _cells(self, free, played):
        screen, grid = self.screen, self.skin["grid"]
        rule = blend(self.paper, self.ink, self.rng.uniform(0.1, 0.45))
        paper = blend(self.paper, self.ink, 0.12 * (grid == "tiles"))
        for cell in np.ndindex(free.shape):
            colour = blend(paper, tint(self.hue, 0.85, 0.8), 0.3 * (cell in played))
            colour = colour if free[cell] else blend(self.paper, self.ink, 0.6)
            if grid == "tiles":
                screen.square(cell, 0.92, colour, 0.1)
            else:
                screen.square(cell, 1, colour, outline=rule, width=2)
        if grid == "framed":
            radius = screen.pitch * 0.4
            around = np.add(screen.box, np.multiply([-1, -1, 1, 1], radius / 2)).tolist()
            screen.pen.rounded_rectangle(around, 1.5 * radius, None, self.paper, round(radius / 2))
            screen.pen.rounded_rectangle(screen.box, radius, None, rule, 5)

    def _walls(self):
        screen, path, rng = self.screen, self.path, self.rng
        used = set(map(frozenset, pairwise(path)))
        sides = [(a, b) for a in path for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in path]
        walls = [s for s in sides if frozenset(s) not in used and rng.random() < self.skin["walls"]]
        half = screen.pitch * rng.uniform(0.05, 0.09)
        for one, other in walls:
            x, y = screen.centre(np.add(one, other) / 2)
            dy, dx = half + screen.pitch / 2 * (1 - np.subtract(other, one))
            screen.pen.rectangle((x - dx, y - dy, x + dx, y + dy), self.ink)
        return walls

    def _numbers(self):
        path, rng, discs = self.path, self.rng, self.skin["discs"]
        between = rng.sample(range(1, len(path) - 1), rng.randint(0, min(22, len(path) // 2)))
        numbered = [path[at] for at in (0, *sorted(between), -1)]
        size, bold = rng.uniform(0.5, 0.76), rng.randint(0, 1)
        disc, colour = {
            "solid": (self.ink, self.paper),
            "vivid": (tint(self.hue, 0.85, 0.8), "white"),
            "ringed": (self.paper, self.ink),
            "none": (None, self.ink),
        }[discs]
        for number, cell in enumerate(numbered, 1):
            if disc:
                rim = self.ink if discs == "ringed" else None
                self.screen.square(cell, size, disc, 0.5, outline=rim, width=4)
            self.screen.write(cell, str(number), 0.55 * size, colour, bold)
        return numbered
