"""What people draw boards with."""

from collections.abc import Set

from onestroke.model.grid import STEPS

WALLS = frozenset([*"#█▉▇▓▒■◼◾▪⬛🧱%×✕✖❌墙", "wall"])
CROSSES = frozenset("xX")
FLOORS = frozenset([*" .·•oO0○〇⚪_-□◻◽▫⬜░口囗路空", "floor"])

BOX = frozenset(map(chr, range(0x2500, 0x2580)))
UPRIGHTS = frozenset("|│┃║╎┆")
FLATS = frozenset("-=─━═╌┄")

STARTS = frozenset("Ss◎起")
ENDS = ("Ee●终", "Gg", "Ff", "Tt")  # a board uses one of these families
START_WORDS = ("start", "begin", "entrance", "entry", "source", "src", "起点", "入口")
END_WORDS = ("end", "goal", "exit", "finish", "target", "destination", "dest", "终点", "出口")
WALL_WORDS = ("wall", "block", "blocked", "obstacle", "barrier", "solid", "墙壁", "障碍")
FLOOR_WORDS = (
    "floor",
    "path",
    "empty",
    "free",
    "open",
    "space",
    "blank",
    "road",
    "passage",
    "通路",
)
_MEANS = r"(?:'?s|')?\s*+(?:[=:-]|is|are|means|表示|代表|为|是)\s*+"
LEGEND = (  # such as "0 = wall". In "path 0: wall 1", the digit belongs to the word before it
    rf"(?i)(?:(?:^|[\n,;(#/])\s*+|(?<=[一-鿿]) ?)'?([01]){_MEANS}(?:an? )?"
    r"(?:(walls?|blocked|obstacles?|墙|路障|有?障碍|不[可能]|无法)|walkable|可以?[走通]|能[走通]|通路|路)"
    rf"(?!\s*+[=:]?\s*+[01](?!{_MEANS}))"
)
START_AND_END = "SE"
LIKELY_STARTS = "AaPpMmIi入🟢🟩🐭🐁🚶🙂😀☺☻@oO"
LIKELY_ENDS = "XxBbEeGgFfTtDdCc出$*.🔴🟥🏁🚩⚑⚐🧀🎯⭐★"

ARROWS = {
    arrow: STEPS[move]
    for move, arrows in {"U": "↑^⇧⬆", "D": "↓v⇩⬇", "L": "←<⇦⬅", "R": "→>⇨➡"}.items()
    for arrow in arrows
}
LAST = frozenset("●@")
ROUTE = frozenset("※*?")
HIGHLIGHTS = frozenset("▨▲◆:!+")  # the cells that a reason or a hint points at
DRAWN = frozenset([*ARROWS, *LAST, *HIGHLIGHTS])  # all that we print on the free cells of a stroke


def has_lines(used: Set[str]) -> bool:
    """Are both upright and flat lines among these symbols?"""
    return bool(used & UPRIGHTS) and bool(used & FLATS or "_" in used)
