"""The SVG that a notebook shows for a network, regions or pieces. `None` leaves it plain text.

A notebook shows these unasked, so they must not fail, take long or fill a notebook.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from math import isqrt

import numpy as np

from relusite import formula
from relusite.arrays import Array
from relusite.drawing import framing, views
from relusite.drawing.palette import FILLS
from relusite.drawing.svg import Canvas, document, fill, stroke
from relusite.geometry.line import Pieces
from relusite.geometry.plane import Regions
from relusite.network import Network

WORK = 3 * 10**8  # multiplications for one picture, roughly
MAX_LENGTH = 300_000  # characters in one picture
MAX_EDGES, MAX_DOTS = 2000, 100  # regions and pieces; more would only blur the picture
KINK = 22  # the radius of the dot on a kink


def _or_none[Shown](draw: Callable[[Shown], str | None]) -> Callable[[Shown], str | None]:
    """Give no picture where numbers are too large for float64, or detail too fine to show."""

    @wraps(draw)
    def careful(thing: Shown) -> str | None:
        with suppress(ValueError, ArithmeticError), np.errstate(all="raise", under="ignore"):
            picture = draw(thing)
            return picture if picture and len(picture) <= MAX_LENGTH else None
        return None

    return careful


@_or_none
def of_network(net: Network) -> str | None:
    """Draw the graph of a network with one input, or the classes of one with two.

    >>> from relusite.constructions import absolute
    >>> "2 pieces" in of_network(absolute()), of_network(Network([([[1, 2, 3]], [0])]))
    (True, None)
    """
    # How many points, or regions, we can afford to take through the network
    points = WORK // sum(weights.size + 50 * len(biases) + 1000 for weights, biases in net.layers)
    if net.inputs > 2 or net.outputs > len(FILLS) or points < 400:
        return None
    limit, title = min(views.LIMIT, points // 4), repr(net).strip("<>")
    if net.inputs == 2:
        view = views.class_map(net, framing.box(net), limit, min(120, isqrt(points)))
        return _plane_picture(view, title, net)

    kinks = framing.kinks(net, limit)
    low, high = framing.span(kinks)
    graph = views.graph(net, low, high, min(limit, 4000))
    inputs, outputs = _names(net)
    note = graph.summary
    if ((kinks < low) | (kinks > high)).any():
        note += ". It also bends outside this range"
    return _graph_picture(graph, title, inputs[0], outputs, note)


@_or_none
def of_regions(tiling: Regions) -> str | None:
    """Draw the classes, the regions and the boundary.

    >>> from relusite import constructions, regions
    >>> "9 regions" in of_regions(regions(constructions.diamond(), ((-2, 2), (-2, 2))))
    True
    """
    outputs = tiling.biases.shape[1]
    if outputs > len(FILLS) or len(tiling) * outputs > 10 * views.LIMIT:
        return None
    return _plane_picture(views.ClassMap(tiling.box, tiling), "Regions", tiling.network)


@_or_none
def of_pieces(found: Pieces) -> str | None:
    """Draw the outputs against x, or against `t` if there are several inputs.

    >>> from relusite import constructions, pieces
    >>> "8 pieces" in of_pieces(pieces(constructions.tent(3), 0, 1))
    True
    """
    outputs = found.values.shape[1]
    if outputs > len(FILLS) or found.values.size > MAX_LENGTH // 4:
        return None
    x, across = found.points[:, 0], "x"
    if found.points.shape[1] > 1:
        x, across = found.t, "t, from start to end"
    graph = views.Graph(x, found.values, found)
    names = [f"output {k}" for k in range(outputs)] if outputs > 1 else ["output"]
    return _graph_picture(graph, "Pieces", across, names, graph.summary)


def class_elements(view: views.ClassMap, canvas: Canvas) -> list[str]:
    """Return the SVG elements that draw each class, the regions' edges, and last the boundary."""
    fills = [fill(canvas.path(part, closed=True), f"fill{k}") for k, part in enumerate(view.fills)]
    return [*fills, _edges(view, canvas), stroke(canvas.path(view.boundary), "ink")]


def levels(view: views.ClassMap, count: int) -> Array:
    """Return up to `count` round heights that a single output passes through.

    >>> levels(views.class_map(Network([([[1, 0]], [5])]), ((-2, 2), (-2, 2))), 4)
    array([4., 5., 6.])
    """
    low, high = view.heights.min(), view.heights.max()
    if high - low <= 1e-12 * max(-low, high):
        return np.empty(0)
    return framing.round_numbers(low + (high - low) * 1e-6, high - (high - low) * 1e-6, count)


def graph_canvas(low: float, high: float, values: Array) -> Canvas:
    """Return a canvas from `low` to `high` that is tall enough for the values.

    >>> graph_canvas(-1, 1, np.array([0.5, 3.7])).box.tolist()
    [[-1.0, 1.0], [-0.5, 4.0]]
    """
    bottom, top = float(values.min()), float(values.max())
    if min(abs(bottom), abs(top)) < top - bottom:  # 0 is near, so show it
        bottom, top = min(bottom, 0), max(top, 0)
    margin = (top - bottom) / 50
    return Canvas([(low, high), framing.padded(bottom - margin, top + margin)], 2000, 1400)


def grid_lines(canvas: Canvas) -> str:
    """Return an element with a faint line at every tick.

    >>> grid_lines(Canvas(((0, 1), (0, 1)))).count("M")
    12
    """
    across, upwards = canvas.ticks()
    lines = [f"M{x} 0V{canvas.height}" for x, _ in across]
    return stroke("".join(lines + [f"M0 {y}H{canvas.width}" for y, _ in upwards]), "faint", 0.5)


def _edges(view: views.ClassMap, canvas: Canvas) -> str:
    if len(view.cells) > MAX_EDGES:
        return ""
    width = 0.5 if len(view.cells) < 100 else 0.2
    return stroke(canvas.path(view.cells, closed=True), "target", width)


def _names(net: Network) -> tuple[list[str], list[str]]:
    """Name the inputs and the outputs: by the network's own names, or else as formulas do."""
    inputs, *_, outputs = formula.names(net)
    own = net.class_names if net.outputs > 1 else None
    return list(net.input_names or inputs), list(map(str, own or outputs))


def _plane_picture(view: views.ClassMap, title: str, net: Network) -> str:
    """Draw the classes, or the output's level lines if the whole box has one class."""
    axes, (height, *_) = _names(net)
    if net.scores() is not net:
        height = f"the sum before {net.activations[-1].name}"
    names = net.class_names or [f"class {k}" for k in range(len(view.fills))]
    # A box keeps its shape, unless its sides are so unlike that they must measure different things.
    width, depth = np.ptp(view.box, axis=1)
    aspect = depth / width if 1 / 3 <= depth / width <= 3 else 1
    canvas = Canvas(view.box, 2000, round(2000 * aspect))
    classes = [k for k, loops in enumerate(view.fills) if loops]
    note = view.summary + (" (edges left out)." if len(view.cells) > MAX_EDGES else ".")
    if len(classes) > 1 or view.heights.shape[1] > 1:
        key = [(f"fill{k}", str(names[k])) for k in classes]
        elements = class_elements(view, canvas)
        return document(canvas, elements, title=title, names=axes, key=key, note=note)
    steps = [replace(view, level=level) for level in levels(view, 8)]
    elements = [
        *(fill(canvas.path(step.fills[1], closed=True), "unit2", 0.13) for step in steps),
        _edges(view, canvas),
        stroke("".join(canvas.path(step.boundary) for step in steps), "ink", 1),
    ]
    shown = framing.tick_labels(step.level for step in steps)
    note += f" All of it is {names[classes[0]]}"
    if shown:
        note += f", so the shading shows how high {height} is, with lines at {', '.join(shown)}."
    else:
        note += f", with {height} at {formula.number(view.heights.max())}."
    return document(canvas, elements, title=title, names=axes, note=note)


def _graph_picture(graph: views.Graph, title: str, across: str, names: list[str], note: str) -> str:
    canvas = graph_canvas(graph.x.min(), graph.x.max(), graph.values)
    key = [(f"class{k}", name) for k, name in enumerate(names)] if len(names) > 1 else []
    colours = [colour for colour, _ in key] or ["ink"]
    few = len(graph.x) <= MAX_DOTS or graph.pieces is None
    curves = canvas.paths(graph.curves)
    elements = [
        grid_lines(canvas),
        *(stroke(path, colour, 2 if few else 1) for path, colour in zip(curves, colours)),
        fill(canvas.marks(graph.kinks, radius=KINK), "ink" if key else "unit1") if few else "",
    ]
    axes = across, "outputs" if key else names[0]
    return document(canvas, elements, title=title, names=axes, key=key, note=note + ".")
