"""The diagram of a network. Each unit is a card, and each edge ends at its own weight."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path

from relusite.drawing.palette import FAINT, INK, PAPER, TARGET
from relusite.formula import activation_name, names, number
from relusite.network import Network, require_network
from relusite.plot.style import axes, unit_colour

MAX_WEIGHTS = 1000
MAX_INCHES = 12  # each side of a new figure
MAX_POINTS = 950  # each side of the cards; any more would shrink the numbers past reading
# In points: the type, a character, a line of text, the gap between cards, and that between layers.
FONT, LETTER, LINE, GAP, LINK = 8.5, 5.0, 10.5, 6, 20


@dataclass
class Card:
    """A unit or an input. `text` is on its right, and `ports`, one for each weight, on its left."""

    text: list[str]
    ports: list[str]
    colour: str
    left: float = 0
    middle: float = 0
    port_width: float = 0
    width: float = 0
    lines: list[Artist] = field(default_factory=list)  # its outline, then the edges that leave it

    @property
    def height(self) -> float:
        return LINE * max(len(self.text), len(self.ports)) + 6

    def row(self, index: float, count: int) -> float:
        """Return the height of one of `count` rows."""
        return self.middle + LINE * ((count - 1) / 2 - index)

    def place(self, index: int) -> tuple[float, float]:
        """Return the middle of a line of `text`."""
        return self.left + (self.port_width + self.width) / 2, self.row(index, len(self.text))


def diagram(net: Network, *, threshold: bool = False, ax: Axes | None = None) -> Axes:
    """Draw the network. Each edge ends at its weight, and each unit's card gives its bias.

    A layer's activation stands above it. `threshold=True` adds the comparison that turns
    the output into a class. Where the numbers would be too small to read they are left out, and
    an edge's width shows the size of its weight. More than 1,000 weights are refused.

    >>> from relusite.constructions import unit
    >>> sorted(text.get_text() for text in diagram(unit(2, -1)).texts)
    ['2', 'ReLU', 'bias −1', 'input', 'x', 'y']
    """
    require_network(net)
    if (count := sum(a * b for a, b in pairwise(net.sizes))) > MAX_WEIGHTS:
        raise ValueError(f"a diagram has room for {MAX_WEIGHTS} weights, not {count}")
    numbers = max(_room_needed(cards(net))) <= MAX_POINTS
    layers = cards(net, numbers)
    if threshold:
        level = "> ½" if net.activations[-1].name == "sigmoid" else "> 0"
        layers.append([Card([level if net.outputs == 1 else "max"], [], INK)])
    width, height = _room_needed(layers)
    inches = (width + (30 if numbers else 130) * len(layers)) / 55, height / 55
    ax = axes(ax, figsize=np.minimum(inches, MAX_INCHES))
    draw(net, layers, ax)
    if not numbers:
        _widen_edges(net, layers)
    return ax


def _widen_edges(net: Network, layers: list[list[Card]]) -> None:
    """Make each edge as wide as its weight is large, within its layer. A negative one is dashed."""
    for sources, (weights, _) in zip(layers, net.layers):
        largest = abs(weights).max() or 1
        for source, column in zip(sources, weights.T):
            for edge, weight in zip(source.lines[1:], column):
                # Dashes shrink with the width, and endlessly many would never finish drawing.
                dashed = weight < -largest / 100
                edge.set(linewidth=abs(weight) / largest, linestyle="--" if dashed else "-")


def cards(net: Network, numbers: bool = True) -> list[list[Card]]:
    """Return a card for each input and unit. `numbers=False` leaves out weights and biases."""
    layers = [
        [
            Card([name], [], unit_colour(row) if 0 < k < len(net.layers) else INK)
            for row, name in enumerate(layer)
        ]
        for k, layer in enumerate(names(net))
    ]
    for layer, (weights, biases) in zip(layers[1:], net.layers if numbers else ()):
        for card, row, bias in zip(layer, weights, biases):
            card.ports += [number(weight, 3) for weight in row]
            card.text.append(f"bias {number(bias, 3)}")
    return layers


def draw(net: Network, layers: list[list[Card]], ax: Axes) -> None:
    """Spread the cards over the axes, and draw them. They shrink if there is too little room."""
    room = np.array(ax.get_window_extent().size) * 72 / ax.figure.dpi
    scale = min(1, *room / _room_needed(layers))
    width, height = room / scale
    ax.set(xlim=(0, width), ylim=(0, height))
    ax.set_axis_off()

    def write(place: tuple[float, float], text: str, **style: Any) -> None:
        style = {"ha": "center", "va": "center_baseline", "color": INK} | style
        ax.text(*place, text, fontsize=FONT * scale, parse_math=False, **style)

    link, left = (width - 4 - sum(layer[0].width for layer in layers)) / (len(layers) - 1), 2.0
    headings = ["input", *(activation_name(each) or "sum" for each in net.activations), "class"]
    for layer, heading in zip(layers, headings):
        step = min((height - 2 * LINE) / len(layer), layer[0].height + 5 * GAP)
        write((left + layer[0].width / 2, height - LINE / 2), heading, fontweight="bold")
        for row, card in enumerate(layer):
            card.left = left
            card.middle = height / 2 - LINE + step * ((len(layer) - 1) / 2 - row)
            corner = left, card.middle - card.height / 2
            style: Any = {"fc": PAPER, "ec": card.colour, "lw": 1.5 * scale, "clip_on": False}
            box = FancyBboxPatch(corner, card.width, card.height, "round,pad=0,rounding_size=4")
            box.set(zorder=2, **style)
            card.lines.append(ax.add_patch(box))
            for k, text in enumerate(card.text):
                if text.strip():  # a blank line keeps room for the caller's own text
                    write(card.place(k), text, color=TARGET if k else INK)
            for k, text in enumerate(card.ports):
                place = left + card.port_width / 2, card.row(k, len(card.ports))
                write(place, text)
            if card.ports:
                ends = [corner[1] + 3, corner[1] + card.height - 3]
                ax.plot([left + card.port_width] * 2, ends, color=FAINT, lw=0.6)
        left += layer[0].width + link
    for sources, targets in pairwise(layers):
        for k, source in enumerate(sources):
            for card in targets:
                start = source.left + source.width, source.middle
                end = card.left, card.row(k, len(card.ports)) if card.ports else card.middle
                source.lines.append(ax.add_patch(_edge(start, end, source.colour, scale)))


def _room_needed(layers: list[list[Card]]) -> tuple[float, float]:
    """Give each layer's cards one width, and return the least width and height of the whole."""
    for layer in layers:
        ports = max((LETTER * len(text) + 7 for card in layer for text in card.ports), default=0)
        body = max(LETTER * max(len(text), 4) + 7 for card in layer for text in card.text)
        for card in layer:
            card.port_width, card.width = ports, ports + body
    width = sum(layer[0].width + LINK for layer in layers) - LINK + 4
    return width, 2 * LINE + max(len(layer) * (layer[0].height + GAP) for layer in layers)


def _edge(start: Any, end: Any, colour: str, scale: float) -> PathPatch:
    """Return a curve that leaves and arrives level, so that it points at its weight."""
    half = (start[0] + end[0]) / 2
    curve = Path([start, (half, start[1]), (half, end[1]), end], [Path.MOVETO, *[Path.CURVE4] * 3])
    return PathPatch(curve, fill=False, ec=TARGET if colour == INK else colour, lw=1.1 * scale)
