"""Draw the pictures of how-it-works.md with the solver's own stages: `python docs/figures.py`."""

from pathlib import Path

from matplotlib.figure import Figure

from onestroke import Board, generate, solve
from onestroke.base.clock import Clock
from onestroke.base.dice import Dice
from onestroke.stroke.cases import cases, colour
from onestroke.stroke.cover.cover import Cover
from onestroke.stroke.cover.merging import keep_merging
from onestroke.stroke.turns import finish

PATH, RING, TILE, DARK, ALERT = "#0072b2", "#d55e00", "#e6ebf2", "#b9cbe6", "#fabe1e"
REASONS = [
    "S..#./...#./..#../..#../..#..",
    "S..../....#/...../...../...#.",
    ".S.../...../...../...../.....",
    "..#../..#../..S../..#../..#..",
    ". . 1 . ./. . . . ./3 . . . 4/. . . . ./. . 2 . .",
    "S..../..##./.#.../...#./.....",
]


def panels(count, title_size):
    figure = Figure(figsize=(10, 10 / count + 0.4), layout="constrained")
    for axes in figure.subplots(1, count):
        axes.set(aspect="equal")
        axes.title.set_size(title_size)
        axes.invert_yaxis()
        axes.axis("off")
    return figure


def tiles(axes, board, paint=lambda cell: TILE):
    for row, col in zip(*board.to_array().nonzero(), strict=True):
        xs, ys = [col - 0.46, col + 0.46], [row - 0.46, row + 0.46]
        axes.fill_between(xs, *ys, color=paint((row, col)), linewidth=0)
    axes.plot(*board.start[::-1], "o", color="#009e82", markersize=9, zorder=3)


def rings(axes, board, cover, stage):
    order = cover.order()
    tiles(axes, board)
    for ring in range(order.count):
        nodes = list(order.nodes[order.bounds[ring] : order.bounds[ring + 1]])
        rows, cols = zip(
            *map(board.grid.cell, [*nodes, nodes[0]] if ring else nodes[2:]), strict=True
        )
        axes.plot(cols, rows, color=RING if ring else PATH, linewidth=3, solid_capstyle="round")
    axes.set_title(f"{stage}: a path and {order.count - 1 or 'no'} rings")


def stages():
    for seed in range(1000):
        board = generate.level(16, 16, holes=0.15, unique=False, seed=seed)
        cover = Cover(cases(board)[0], Clock())
        cover.fill(1)
        if cover.copy().flip_squares() > 2:
            break
    figure = panels(3, 11)
    rings(figure.axes[0], board, cover, "Cover")
    cover.flip_squares()
    rings(figure.axes[1], board, cover, "Squares")
    finish(keep_merging(cover, Dice(1)))
    rings(figure.axes[2], board, cover, "Leftovers")
    return figure


def crossing(axes, cells):
    rows, cols = zip(*cells, strict=True)
    axes.plot(cols[:2], rows[:2], color=PATH, linewidth=3)
    axes.plot(cols[2:], rows[2:], color=RING, linewidth=3)
    axes.plot(cols, rows, "o", color="black", markersize=14, zorder=4)
    for number, (row, col) in enumerate(cells, 1):
        axes.text(col, row, number, color="white", ha="center", va="center_baseline", zorder=5)


def reasons():
    figure = panels(len(REASONS), 12)
    for axes, text in zip(figure.axes, REASONS, strict=True):
        board = Board.parse(text.replace("/", "\n"))
        reason = solve(board).reason

        def paint(cell, reason=reason):
            shaded = reason.kind == "colours" and not colour(cell)
            return ALERT if cell in reason.cells else DARK if shaded else TILE

        tiles(axes, board, paint)
        if reason.kind == "crossing":
            crossing(axes, reason.cells)
        axes.set_title(reason.kind)
    return figure


if __name__ == "__main__":
    for draw in stages, reasons:
        draw().savefig(Path(__file__).parent / "img" / f"{draw.__name__}.png", dpi=90)
