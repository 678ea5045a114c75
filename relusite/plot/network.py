"""The diagram of a network."""

from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from relusite.drawing.palette import FAINT, INK, PAPER, TARGET
from relusite.formula import SPELLING, names, number
from relusite.network import Network
from relusite.plot.style import axes, unit_colour

MAX_WEIGHTS = 1000


def diagram(net: Network, *, threshold: bool = False, ax: Axes | None = None) -> Axes:
    """Draw the network, with each weight on its edge and each bias under its unit.

    A layer's activation stands above it. `threshold=True` adds the comparison that turns
    the output into a class. More than 1,000 weights would be unreadable, and are refused.

    >>> from relusite.constructions import unit
    >>> sorted(text.get_text() for text in diagram(unit(2, -1)).texts)
    ['2', 'ReLU', 'bias −1', 'input', 'x', 'y']
    """
    links = [a * b for a, b in pairwise(net.sizes)]
    if sum(links) > MAX_WEIGHTS:
        raise ValueError(f"a diagram has room for {MAX_WEIGHTS} weights, not {sum(links)}")
    tallest = max(net.sizes)
    # A dense layer gets more room for its labels.
    across = np.cumsum([0, *(1 if 1 in pair else 2 for pair in pairwise(net.sizes))])
    width, top = across[-1] + 0.75 * threshold, tallest / 2
    ax = axes(ax, figsize=(1 + 1.5 * width, max(1 + 0.8 * tallest, max(links) / 3)))
    heights = [(size - 1) / 2 - np.arange(size) for size in net.sizes]

    def write(x: float, y: float, text: str, **style: Any) -> None:
        defaults = {"ha": "center", "va": "center", "fontsize": 9.5, "color": INK}
        ax.annotate(text, (x, y), **defaults | style)

    def node(x: float, y: float, text: str, colour: str = INK, shape: str = "o") -> None:
        ax.plot(x, y, shape, markersize=23, mfc=PAPER, mec=colour, mew=2, clip_on=False)
        write(x, y, text, fontsize=9.5 if len(text) < 4 else 7.5)

    for layer, (weights, _) in enumerate(net.layers):
        # Labels sit towards the taller layer, where the edges are furthest apart.
        rows, columns = weights.shape
        along = 0.5 if 1 in weights.shape else 0.62 if rows >= columns else 0.38
        for (row, column), weight in np.ndenumerate(weights):
            ends = across[layer : layer + 2], [heights[layer][column], heights[layer + 1][row]]
            ax.plot(*ends, color=FAINT, linewidth=1.3, zorder=1)
            x, y = np.dot(ends, [1 - along, along])
            write(x, y, number(weight, 3), bbox={"fc": PAPER, "ec": "none", "pad": 0.6})
    for layer, (x, labels) in enumerate(zip(across, names(net))):
        kind = net.activations[layer - 1].name.replace("identity", "sum") if layer else "input"
        write(x, top, SPELLING.get(kind, kind), fontweight="bold")
        for row, (name, y) in enumerate(zip(labels, heights[layer])):
            node(x, y, name, unit_colour(row) if 0 < layer < len(net.layers) else INK)
            if layer:
                bias = f"bias {number(net.layers[layer - 1][1][row], 3)}"
                below = {"xytext": (0, -19), "textcoords": "offset points"}
                write(x, y, bias, fontsize=9, color=TARGET, **below)
    if threshold:
        for y in heights[-1]:
            ax.plot([across[-1], width], [y, 0], color=FAINT, linewidth=1.3, zorder=1)
        level = "> ½" if net.activations[-1].name == "sigmoid" else "> 0"
        node(width, 0, level if net.outputs == 1 else "max", shape="s")
        write(width, top, "class", fontweight="bold")
    ax.set(xlim=(-0.08 * width, 1.08 * width), ylim=(-top, top + 0.15))
    ax.set_axis_off()
    return ax
