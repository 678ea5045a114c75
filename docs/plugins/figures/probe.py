"""`probe`: a point to drag, with what the network does there.

Inside one region, every number on show is an affine function of the point. So the page gets a
table of such functions for each region, and has only to look the region up and multiply.
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from docs.plugins.figures import panels, pixels
from docs.plugins.figures.panels import on_panel, place_of
from relusite import formula, pieces, regions
from relusite.arrays import Array
from relusite.drawing.framing import round_up
from relusite.network import Network
from relusite.plot import network as diagrams

DIM = 0.3  # the opacity of the outline and the edges of a unit that is off
ROUNDING = 1e-7  # a value any nearer to 0 is taken for 0
STOPS = 200  # on each slider, at most


def probe(
    net: Network,
    ax: Axes,
    at: ArrayLike,
    *,
    diagram: Axes | None = None,
    through: Callable[[Array], Array] | None = None,
    picture: Axes | None = None,
    weights: tuple[Axes, int] | None = None,
    labels: Sequence[str] = ("x", "y"),
    step: float | None = None,
) -> dict[str, Any]:
    """Lay a point on `ax`, which shows the network's graph or plane. It starts `at` a place.

    `diagram` is a panel for the units' values. For a network with many inputs, `through` is the
    affine function that takes places, one to a row, to inputs. `picture` is then a panel for the
    input as a square of pixels, and `weights` a panel and an output, for that output's weights.

    The point moves by a round `step`. On a graph, it also stops in any piece that is narrower.
    """
    start = np.atleast_1d(np.asarray(at, dtype=float))
    limits = np.array([ax.get_xlim(), ax.get_ylim()])[: len(start)]
    origin, *ends = (through or np.asarray)(np.vstack([0 * start, np.eye(len(start))]))
    chart = np.column_stack([*(ends - origin), origin])  # takes (place, 1) to the input
    cells = _cells(net, chart, limits)
    inputs = [chart @ np.append(cell.mean(axis=0), 1) for cell in cells]
    # With many inputs there is no formula to spell out, so the hidden units are not needed.
    first = len(net.layers) if through and not diagram else 1
    layers = [net.up_to(k) for k in range(first, len(net.layers) + 1)]
    maps = np.array([np.vstack([_map(each, x, chart) for each in layers]) for x in inputs])

    # The values on show are the inputs, and then the rows of the region's own map.
    point = chart @ np.append(start, 1)
    values = np.concatenate([point, *(each([point])[0] for each in layers)])
    here = _holding(cells, start)
    texts = [_sentence(net, each, spelled=not through) for each in maps]
    decimals = 4 if picture else 9
    live: dict[str, Any] = {
        "script": "probe",
        "cells": [cell.round(decimals).ravel().tolist() for cell in cells],
        "chart": (chart.round(decimals) + 0).tolist(),
        "maps": (maps.round(decimals) + 0).tolist(),
        "texts": texts,
        "classes": _class_names(net),
        "outputs": net.outputs,
        "dim": DIM,
    }
    if diagram:
        panels.over[diagram.figure] += _units(net, diagram, values)
    if picture:
        panels.over[picture.figure] += pixels.picture(picture, point)
    if weights:
        signed = np.array([net.affine(x)[0][weights[1]] for x in inputs])
        live |= {"weights": pixels.levels(signed), "levels": pixels.LEVELS}
        panels.over[weights[0].figure] += pixels.weights(weights[0], live["weights"][here])
    corner, unit = on_panel(ax, [[0, 0], [1, 1]])
    live["screen"] = screen = np.stack([corner, unit - corner]).round(5).tolist()
    height = values[-net.outputs :].max()
    panels.over[ax.figure] += _marks(ax, screen, cells[here], [*start, height][:2])

    text = texts[here].replace("{class}", live["classes"][net.classify([point])[0]])
    return {
        "panels": panels.finish(),
        "text": text.replace("{value}", shown(height)),
        "controls": [
            _control(label, ends, x, step, cells) for label, ends, x in zip(labels, limits, start)
        ],
        "data": live,
    }


def shown(value: float) -> str:
    """Write a value as probe.js does. One that is nearly 0 keeps a digit, since its sign matters.

    >>> shown(-0.476), shown(0.0024), shown(-1e-12)
    ('−0.48', '0.002', '0')
    """
    nearly_zero = ROUNDING < abs(value) < 0.005
    return _decimal(value, -math.floor(math.log10(abs(value))) if nearly_zero else 2)


def _decimal(value: float, places: int = 9) -> str:
    return np.format_float_positional(round(value, places) + 0.0, trim="-").replace("-", "−")


def _control(
    label: str, ends: Array, start: float, step: float | None, cells: list[Array]
) -> dict[str, Any]:
    """Return a slider that stops at each step, at the start, and inside each piece of a graph."""
    low, high = ends
    step = step or round_up((high - low) / STOPS)
    counts = np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    stops = {*(counts * step).round(9), round(start, 9)}
    for left, right in [cell.ravel() for cell in cells if cell.shape[1] == 1]:
        if not any(left < stop < right for stop in stops):
            places = -math.floor(math.log10((right - left) / 2))
            stops.add(round((left + right) / 2, places))
    texts = [_decimal(stop) for stop in sorted(stops)]
    return {"label": label, "stops": texts, "start": texts.index(_decimal(start))}


def _cells(net: Network, chart: Array, limits: Array) -> list[Array]:
    """Return the regions within the limits. A point on an edge belongs to the earlier one.

    On a graph that is the piece to its right. In a plane it is the region with fewer units on.
    """
    (weights, biases), *rest = net.layers
    flat = net.with_layers([(weights @ chart[:, :-1], weights @ chart[:, -1] + biases), *rest])
    if len(limits) == 1:
        return [np.array(ends) for ends in pairwise(pieces(flat, *limits[0]).points)][::-1]

    def units_on(cell: Array) -> int:
        return sum(int(layer.sum()) for layer in flat.pattern(cell.mean(axis=0)))

    return sorted(regions(flat, limits).polygons, key=units_on)


def _holding(cells: list[Array], place: Array) -> int:
    """Return the index of the first cell that holds the place. Corners run anticlockwise."""
    for index, cell in enumerate(cells):
        if len(place) == 1:
            margins = (place - cell).ravel() * [1, -1]
        else:
            sides, offsets = np.roll(cell, -1, axis=0) - cell, place - cell
            margins = sides[:, 0] * offsets[:, 1] - sides[:, 1] * offsets[:, 0]
        if margins.min() > -1e-9:
            return index
    raise ValueError("the probe must start inside a region of its axes")


def _map(net: Network, point: Array, chart: Array) -> Array:
    """Return the rows that take (place, 1) to the outputs, in the region of this input."""
    weights, biases = net.affine(point)
    rows = weights @ chart
    rows[:, -1] += biases
    return rows


def _class_names(net: Network) -> list[str]:
    return [str(name) for name in net.class_names or range(max(net.outputs, 2))]


def _sentence(net: Network, rows: Array, spelled: bool) -> str:
    """Return what to say in one region. The page fills in {value} and {class}."""
    if net.outputs > 1:
        return "The highest score is {value}, for class {class}."
    inputs, *hidden_layers, [output] = formula.names(net)
    verdict = ", so class {class}" if net.inputs > 1 else ""
    if not spelled:
        return f"{output} = {{value}} here{verdict}"

    def affine(row: Array) -> str:
        return formula.affine(row[:-1], row[-1], inputs, 3, reach=1, beside=1)

    lines = [f"{affine(rows[-1])} in this region", f"{{value}} here{verdict}"]
    if hidden_layers:
        (outgoing,), (bias,) = net.layers[-1]
        units = rows[-1 - len(outgoing) : -1]
        terms = [f"·({affine(row)})" if row.any() else "·0" for row in units]
        total = formula.affine(outgoing, bias, terms, 3)  # a weight of 1 leaves a stray dot
        total = total.replace(" ·", "·").replace("+·", "+ ").replace("−·", "− ").lstrip("·")
        last = net.activations[-1]
        is_bent = not np.allclose(outgoing @ units + bias * np.eye(len(rows[0]))[-1], rows[-1])
        lines.insert(0, f"{formula.activation_name(last)}({total})" if is_bent else total)
    return f"{output} = " + "\n= ".join(lines)


def _units(net: Network, ax: Axes, values: Array) -> str:
    """Draw the diagram, and return the values that stand on its cards."""
    layers = diagrams.cards(net, numbers=len(net.layers) < 3)
    cards = [card for layer in layers for card in layer]
    for card in cards:
        card.text.insert(1, " " * 6)  # room for a value such as −0.48
    diagrams.draw(net, layers, ax)
    written = []
    for k, (card, value) in enumerate(zip(cards, values)):
        hidden = net.inputs <= k < len(values) - net.outputs
        opacity = DIM if hidden and value <= ROUNDING else 1
        for artist in card.lines if hidden else ():
            artist.set_gid(f"data-card={k} opacity={opacity}")
        x, y = on_panel(ax, [card.place(1)])[0]
        written.append(
            f'<text x="{x:.1f}" y="{y:.1f}" dy=".35em" data-value="{k}" style="fill:var(--ink);'
            f'font-size:9.5px;font-weight:600;text-anchor:middle">{shown(value)}</text>'
        )
    return "".join(written)


def _marks(ax: Axes, screen: list[list[float]], cell: Array, place: list[float]) -> str:
    """Return the lit region, and the point. An interval is lit from the top to the bottom."""
    left, top, width, height = place_of(ax)
    if cell.shape[1] == 1:
        a, b = screen[0][0] + screen[1][0] * cell[:, 0]
        corners = np.array([[a, -9], [b, -9], [b, 999], [a, 999]])
    else:
        corners = on_panel(ax, cell)
    x, y = on_panel(ax, [place])[0]
    box = f'x="{left:g}" y="{top:g}" width="{width:g}" height="{height:g}"'
    return (
        f'<svg {box} viewBox="{left:g} {top:g} {width:g} {height:g}"><path data-region="" '
        f'd="M{" ".join(f"{n:.1f}" for n in corners.ravel())}z" style="fill:var(--wrong);'
        'fill-opacity:.12;stroke:var(--wrong);stroke-width:1.2"/></svg>'
        f'<g data-handle="" transform="translate({x:.1f} {y:.1f})">'
        '<circle r="17" fill-opacity="0"/><circle r="10.5" style="fill:var(--wrong);opacity:.22"/>'
        '<circle r="5.5" style="fill:var(--wrong);stroke:var(--paper);stroke-width:2"/></g>'
    )
