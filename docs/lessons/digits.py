"""The figures of lesson 12."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from docs.plugins.figures.panels import panel
from docs.plugins.figures.probe import probe
from relusite import Network, Pieces, Plane, Regions, pieces, plot, regions
from relusite.arrays import Array
from relusite.drawing.palette import CLASSES, FAINT, INK, PAPER
from relusite.handwriting import accuracies, digit_sets
from relusite.plot.shapes import patch

SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


def example(digit: int, index: int = 0) -> Array:
    """Return one picture of the digit, from those that the network never saw in training."""
    pictures, labels = digit_sets()[1]
    return pictures[labels == digit][index]


def shades(pixels: Array) -> dict[float, list[Array]]:
    """Return the squares of a grid of pixels by their value. Row 0 is at y = 0, and 0 is left out.

    >>> shades(np.array([[0, 0.5]]))[0.5][0].tolist()
    [[1, 0], [2, 0], [2, 1], [1, 1]]
    """
    return {
        float(value): [corner[::-1] + SQUARE for corner in np.argwhere(pixels == value)]
        for value in np.unique(pixels[pixels != 0])
    }


def draw_ink(ax: Axes, pixels: Array) -> None:
    for ink, squares in shades(pixels).items():
        patch(ax, squares, facecolor=INK, alpha=ink)


def gallery() -> None:
    ax = panel("strip", xlim=(0, 44), ylim=(17, 0), aspect="equal")
    ax.set_axis_off()
    tiles = [np.pad(example(digit).reshape(8, 8), (0, 1)) for digit in range(10)]
    draw_ink(ax, np.block([tiles[:5], tiles[5:]]))


def walk(net: Network) -> Pieces:
    return pieces(net, example(3), example(8))


def walk_figure(net: Network) -> dict[str, Any]:
    three, eight, path = example(3), example(8), walk(net)
    picture = panel("small", title="The input")
    ax = panel(title="The ten scores", xlabel="share of the 8", xlim=(0, 1))
    ax.plot(path.t, np.delete(path.values, [3, 8], axis=1), color=FAINT, linewidth=1)
    for digit, end, side in [(3, 0, 14), (8, -1, -14)]:
        score = path.values[:, digit]
        ax.plot(path.t, score, ".-", color=CLASSES[digit], linewidth=2)
        place = path.t[end], score[end]
        ax.annotate(f"for {digit}", place, (side, 5), textcoords="offset points", ha="center")
    ax.margins(y=0.15)
    return probe(
        net,
        ax,
        at=0.25,
        through=lambda t: three + t * (eight - three),
        picture=picture,
        labels=["Share of 8"],
    )


def share(shares: Array) -> str:
    """Return the mean of several shares, with the lowest and the highest.

    >>> share(np.array([0.9, 0.95])).split()
    ['92.5%', '(90', 'to', '95)']
    """
    return f"{shares.mean():.1%} ({100 * shares.min():.0f}\u00a0to\u00a0{100 * shares.max():.0f})"


def accuracy_table() -> list[list[Any]]:
    rows = [
        [sum(hidden), share(accuracies(*hidden)), share(accuracies(*hidden, parity=True))]
        for hidden in [(), (32,)]
    ]
    return [["Hidden units", "Which digit?", "Odd or even?"], *rows]


def plane_of_digits(net: Network) -> tuple[Plane, Regions]:
    plane = Plane(example(3), example(8), example(5))
    margin = 0.3  # a wider one adds regions, and the page holds ten scores for each
    box = np.column_stack([plane.points.min(axis=0) - margin, plane.points.max(axis=0) + margin])
    return plane, regions(net.on(plane), box.round(1))


def plane_figure(net: Network, plane: Plane, tiling: Regions) -> dict[str, Any]:
    ax = plot.regions(tiling, ax=panel("square"))
    ax.set(xlabel="", ylabel="")
    for (x, y), digit in zip(plane.points, "385"):
        mark(ax, x, y, digit)
    return probe(
        net,
        ax,
        at=plane.points.mean(axis=0).round(2),
        through=plane.to_input,
        labels=["Across", "Up"],
        picture=panel("small", title="The input"),
        weights=(panel("small", title="Weights for 8"), 8),
    )


def mark(ax: Axes, x: float, y: float, text: str) -> None:
    """Write a label on top of a tiling."""
    box = {"boxstyle": "round,pad=0.2", "facecolor": PAPER, "edgecolor": INK, "linewidth": 0.7}
    ax.text(x, y, text, ha="center", va="center", fontweight="bold", bbox=box)
