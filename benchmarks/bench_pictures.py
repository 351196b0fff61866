"""How many screenshots are read exactly, and how long one takes to become its answer."""

import resource
import subprocess
import sys
from collections import Counter
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.measure import SHARED, seconds, table, times
from tests.readers.pictures.screenshots import CHANGES, VERDICTS, labelled, photographed, verdict
from tests.readers.pictures.skins import TileGame, ZipGame, half_played

DECODE = "import sys, numpy, cv2, PIL.Image; PIL.Image.open(sys.argv[1]).load()"
REAL_PHONES = ["zuiqiang-lianyilian_016.png", "zuiqiang-lianyilian_021.png", "zip-ios_059.png"]
SEEDS = range(77_000, 77_250)
MORE_SEEDS = range(130_000, 131_000)  # for tile games, which vary the most
PHOTO_SEEDS = range(50_000, 50_005)
GAMES = {
    "tile games": TileGame,
    "tile games, half played": half_played,
    "Zip": ZipGame,
    "Zip, half played": lambda seed: ZipGame(seed, played=True),
}


def tally(pairs):
    counts = Counter(verdict(data, board) for data, board in pairs)
    return counts.total(), *(counts[word] for word in VERDICTS)


def real():
    for name, change in CHANGES.items():
        yield name, *tally((change(image), board) for _, image, board in labelled(SHARED))


def photographs():
    """Turned by up to 15° and tilted by up to 25°, with blur, uneven light and JPEG loss."""
    shots = list(enumerate(labelled(SHARED)))
    photos = (
        (photographed(image, [seed, at]), board)
        for seed in PHOTO_SEEDS
        for at, (_, image, board) in shots
    )
    yield "photographed", *tally(photos)


def drawn():
    for name, game in GAMES.items():
        shots = (game(seed).shot() for seed in (MORE_SEEDS if "tile" in name else SEEDS))
        yield name, *tally((shot.data(), shot.board) for shot in shots)


def run(*arguments):
    """The seconds that Python takes with these arguments, on the clock and of CPU."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    ended, after = perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    return ended - began, sum(after[:2]) - sum(before[:2])


def speeds(folder):
    files = [SHARED / "data" / "screenshots" / name for name in REAL_PHONES if SHARED]
    for name, game in (("drawn-tiles.png", TileGame), ("drawn-zip.png", ZipGame)):
        files.append(folder / name)
        game(1, frame="phone", size=(7, 7)).shot().image.save(files[-1])
    for file in files:
        solve = "-m", "onestroke", "solve", file, "-o", folder / "answer.png"
        runs = [(*run("-c", DECODE, file), *run(*solve)) for _ in range(5)]
        floor, floor_cpu, ours, ours_cpu = map(min, zip(*runs, strict=True))
        yield (
            file.name,
            seconds(floor),
            seconds(ours),
            times(ours / floor),
            times(ours_cpu / floor_cpu),
        )


def main():
    with TemporaryDirectory() as folder:
        table(
            "A phone screenshot to its answer, drawn into a PNG",
            ["picture", "start, import and decode", "onestroke solve -o", "ratio", "in CPU time"],
            speeds(Path(folder)),
        )
    header = ["pictures", "count", *VERDICTS]
    if SHARED:
        table("Real screenshots", header, chain(real(), photographs()))
    table("Drawn screenshots, in random skins", header, drawn())
