"""The large picture of the points and the network's output: SVG paths, or faces in 3-D.

Paths lie on a square of 2000, with y downwards. A surface is drawn as a map: its values are cut
into bands, and each band is filled as a class would be.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from docs.plugins.figures import space
from docs.plugins.figures.surface import MAX_FACES, surface
from docs.plugins.playground import edits
from docs.plugins.playground.data import SQUARE, Data
from docs.plugins.playground.presets import PRESETS, preset
from relusite import arrays
from relusite.arrays import Array
from relusite.drawing import framing, outlines, views
from relusite.drawing.svg import Canvas
from relusite.drawing.words import counted
from relusite.network import Network

MAX_NAME = 18  # characters that fit beside an axis in 3-D
MAX_BANDS = 12
SKETCH_SAMPLES = 48  # along each side
WHOLE_SQUARE = "M0 0 2000 0 2000 2000 0 2000z"
NUMERALS = np.array(list(map(str, range(2001))), dtype=object)
DISC, DIAMOND = 0, 3  # among a canvas's markers
MAX_DOTS = 600  # points in 3-D; more would hide the surface, and slow its turning
MAX_DAYS = 700_000  # from 1970; beyond this a year no longer has four digits
SECONDS = {"Y": 31_556_952, "M": 2_629_746, "D": 86_400, "h": 3600, "m": 60, "s": 1}


class DataCanvas(Canvas):
    """The data's box. An axis of dates has dates as its ticks."""

    def __init__(self, data: Data) -> None:
        super().__init__(data.box)
        self.data = data

    def ticks(self, count: int = 5) -> list[list[tuple[int, str]]]:
        ticks = super().ticks(count)
        for axis, (low, high) in enumerate(self.box):
            if self.data.is_date(axis) and max(-low, high) < MAX_DAYS:
                days, texts = date_ticks(low, high, count)
                places = self.to_screen(np.column_stack([days, days]))[:, axis]
                ticks[axis] = list(zip(places.tolist(), texts)) or ticks[axis]
        return ticks


def date_ticks(low: float, high: float, count: int) -> tuple[Array, list[str]]:
    """Return whole years, months, days or times between two days since 1970, and their labels.

    >>> date_ticks(19_700, 19_800, 5)[1]
    ['2024-01', '2024-02', '2024-03']
    """
    span = (high - low) * SECONDS["D"]
    unit = next((name for name, length in SECONDS.items() if span >= 3 * length), "s")
    ends = (np.array([low, high]) * SECONDS["D"]).astype(np.int64).astype("datetime64[s]")
    first, last = ends.astype(f"datetime64[{unit}]").astype(np.int64)
    step = int(framing.round_up(max((last - first) / count, 1)))
    dates = np.arange(first // step * step + step, last + 1, step).astype(f"datetime64[{unit}]")
    days = dates.astype("datetime64[s]").astype(np.int64) / SECONDS["D"]
    texts = [str(date.astype("datetime64[m]") if unit == "h" else date) for date in dates]
    return days, [text.replace("T", " ") for text in texts]


def levels(data: Data) -> Array:
    """Return the round values at which one of a surface's bands gives way to the next."""
    low, high = data.ranges[2]
    found = framing.round_numbers(low, high, MAX_BANDS - 1)
    return found[(low < found) & (found < high)]


def shades(data: Data) -> list[float]:
    """Return how strongly each of a surface's bands is coloured, from the lowest to the highest."""
    return np.linspace(0.04, 0.9, len(levels(data)) + 1).round(2).tolist()


def banded(net: Network, data: Data) -> Network:
    """Return a classifier whose class k is where `net` lies in band k.

    Score k is k times the output, less the first k levels. So it passes score k − 1 just where
    the output passes level k.
    """
    offsets = np.cumsum([0, *levels(data)])
    scores = np.arange(len(offsets))[:, None], -offsets
    return Network([*net.layers, scores], activation=net.activations)


def points(data: Data) -> dict[str, Any]:
    """Return the axes and the key, and the training and held-out markers of each class or band."""
    canvas, places = DataCanvas(data), np.column_stack([data.points, data.noisy])[:, :2]
    radius = 17 if len(places) <= 1000 else 9
    scale = None
    groups: Array  # each point's class or band
    if data.kind == "surface":  # colour shows a point's value, so shape shows if it is held out
        groups = np.searchsorted(levels(data), data.noisy)
        markers = [(DISC, DIAMOND)] * len(shades(data))
        radius = radius * 4 // 3
        scale = {"shades": shades(data), "levels": framing.tick_labels(levels(data))}
    elif data.kind == "classes":
        groups, markers = data.noisy, [(k, k) for k in range(len(data.labels))]
    else:
        groups, markers = np.zeros(len(places)), [(DISC, DISC)]
    parts = (~data.held, data.held)
    return {
        "kind": data.kind,
        "marks": [
            [canvas.marks(places[(groups == k) & part], m, radius) for m, part in zip(pair, parts)]
            for k, pair in enumerate(markers)
        ],
        "swatches": [canvas.marks(data.frame[0], k, 600) for k in range(len(data.labels) or 1)],
        "scale": scale,
        "ticks": canvas.ticks(),
        "count": counted(len(places), "point"),
        "empty": not len(places),
        "held": canvas.marks(data.frame[0], markers[0][1], 600) if data.held.any() else "",
        "labels": data.labels,
        "axes": data.axes,
        "noise": data.noise,
    }


@lru_cache(1)
def shapes(net: Network, data: Data, sketch: bool = False) -> dict[str, Any]:
    """Return the area of each class or band, the regions or pieces, and the boundary or curve.

    The first area is the whole square, which is quick to draw. The others cover the rest of it.
    A `sketch` is sampled, for a device that cannot find the regions 30 times a second.
    """
    canvas = Canvas(data.box)
    view: views.ClassMap | views.Graph
    if data.kind == "curve":
        view = views.graph(net, *data.box[0])
        ends = zip(view.x, view.x[1:]) if view.pieces else ()
        cells = [np.column_stack([[a, b, b, a], data.box[1].repeat(2)]) for a, b in ends]
        fills, output = [], view.curves
    else:
        classifier = net if data.labels else banded(net, data)
        if sketch:
            grid = outlines.grid(data.box, SKETCH_SAMPLES)
            samples = arrays.finite(classifier(grid), "the network's values")
            view = views.ClassMap(data.box, None, samples)
        else:
            view = views.class_map(classifier, data.box)
        fills = [WHOLE_SQUARE, *(_area_path(canvas, loops) for loops in view.fills[1:])]
        cells, output = view.cells, view.boundary
    summary = view.summary
    sketch = sketch and data.kind != "curve"
    if sketch:
        summary = "Sampled while it trains"
    elif view.reason:
        summary += f", since {view.reason}"
    elif data.kind == "surface":
        summary = counted(len(cells), "region")
    return {
        "fills": fills,
        "cells": _area_path(canvas, cells),
        "count": len(cells),
        "sketch": sketch,
        "output": canvas.path(output),
        "summary": summary,
    }


def _area_path(canvas: Canvas, loops: list[Array]) -> str:
    """Return `canvas.path(loops, closed=True)` for loops inside the box, but faster.

    Every frame writes thousands of numbers, so their digits are looked up.
    """
    if not loops:
        return ""
    words = NUMERALS[canvas.to_screen(np.concatenate(loops)).clip(0, 2000).ravel()]
    sizes = 2 * np.fromiter(map(len, loops), int)
    ends = sizes.cumsum()
    words[ends - sizes] = "M" + words[ends - sizes]
    words[ends - 1] += "z"
    return " ".join(words.tolist()).replace(" M", "M")


def first_layer_lines(net: Network, data: Data) -> list[dict[str, Any] | None]:
    """Return each first-layer unit's line: its ends, its pivot, and the knob that turns it."""
    if not net.hidden_units:
        return []
    normals, pivots, exists = edits.lines(net, data.frame)
    directions = normals[:, ::-1] * [-1, 1] / np.hypot(*normals.T)[:, None]
    along = np.array([-3, 3, 0, 0.8])[:, None] * directions[:, None]
    places = Canvas(SQUARE).to_screen(pivots[:, None] + along).tolist()
    return [
        {"ends": [start, end], "pivot": pivot, "knob": knob} if has_line else None
        for (start, end, pivot, knob), has_line in zip(places, exists)
    ]


@lru_cache(1)
def off_area(net: Network, data: Data, layer: int, unit: int) -> dict[str, str]:
    """Return the area in which a unit is off, and that area's edge."""
    weights, biases = net.layers[layer]
    layers = [*net.layers[:layer], (weights[[unit]], biases[[unit]])]
    layers[0] = np.pad(layers[0][0], [(0, 0), (0, 2 - net.inputs)]), layers[0][1]
    view = views.class_map(Network(layers, activation=net.activations[:layer]), data.box)
    canvas = Canvas(data.box)
    return {"off": canvas.path(view.fills[0], closed=True), "edge": canvas.path(view.boundary)}


@lru_cache(1)
def solid(net: Network, data: Data) -> dict[str, Any]:
    """Return the output as a sheet in 3-D, and whether that is exact."""
    names = [name if len(name) <= MAX_NAME else f"{name[: MAX_NAME - 1]}…" for name in data.axes]
    if data.labels:
        found = surface(net, data.box, names=(*names, "f" if net.outputs == 1 else "top score"))
    else:
        found = _sheet_of_values(net, data, names)
    exact = 0 < shapes(net, data, False)["count"] <= MAX_FACES
    return {"faces": space.placed(found, space.fitting(found)), "exact": exact}


def _sheet_of_values(net: Network, data: Data, names: list[str]) -> list[space.Shape]:
    """Return the sheet in the colours of its bands, over a floor, with a dot for each point."""
    tiling = views.class_map(banded(net, data), data.box, limit=MAX_FACES).tiling
    cells = [cell for band in tiling.class_polygons() for cell in band] if tiling else None
    # `surface` leaves off a last activation, which values need. A layer after it keeps it on.
    heights = Network([*net.layers, ([[1]], [0])], activation=net.activations)
    found, edges = [], levels(data)
    for shape in surface(heights, data.box, data.ranges[2, 0], cells=cells, names=names):
        if "shade" in shape:  # a face of the sheet
            band = np.searchsorted(edges, shape["loops"][0][:, 2].mean())
            found.append(space.faces(shape["loops"], f"band{band}", width=0.25, layer=2))
        elif not shape.get("jump"):  # all but the boundary between classes
            found.append(shape)
    places = np.column_stack([data.points, data.noisy])[:: 1 + len(data.points) // MAX_DOTS]
    return found + [space.dots([place], width=3, layer=2) for place in places]


def thumbnails() -> list[dict[str, Any]]:
    """Return a small picture of each preset: the points to learn, or the network that is built.

    >>> [tile["name"] for tile in thumbnails() if tile["output"]][:2]
    ['Absolute value', 'Diamond']
    """
    tiles = []
    for state in map(preset, PRESETS):
        tile: dict[str, Any] = {"name": state.title, "fills": [], "output": "", "marks": []}
        if state.random:
            drawn = points(state.data)
            tile |= {"marks": ["".join(pair) for pair in drawn["marks"]], "scale": drawn["scale"]}
        else:
            drawn = shapes(state.net, state.data)
            tile |= {"fills": drawn["fills"], "output": drawn["output"]}
        tiles.append(tile)
    return tiles
