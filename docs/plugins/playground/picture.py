"""The main picture, as SVG paths on a square of 2000, with y downwards."""

from functools import lru_cache
from typing import Any

import numpy as np

from docs.plugins.figures import space
from docs.plugins.figures.surface import MAX_FACES, surface
from docs.plugins.playground import edits
from docs.plugins.playground.data import SQUARE, Data
from relusite import formula
from relusite.arrays import Array
from relusite.drawing import views
from relusite.drawing.svg import Canvas
from relusite.drawing.words import counted
from relusite.network import Network

MAX_NAME = 18  # characters that fit beside an axis in 3-D


def points(data: Data) -> dict[str, Any]:
    """Return the axes and, for each class, the markers of its training and held-out points."""
    canvas, places = Canvas(data.box), np.column_stack([data.points, data.noisy])[:, :2]
    classes = data.noisy if data.labels else np.zeros(len(places))
    radius = 17 if len(places) <= 1000 else 9
    return {
        "marks": [
            [
                canvas.marks(places[(classes == k) & part], k, radius)
                for part in (~data.held, data.held)
            ]
            for k in range(len(data.labels) or 1)
        ],
        "swatches": [canvas.marks(data.frame[0], k, 600) for k in range(len(data.labels) or 1)],
        "ticks": canvas.ticks(),
        "count": counted(len(places), "point"),
        "held": bool(data.held.any()),
        "labels": data.labels,
        "axes": data.axes,
        "noise": data.noise,
    }


@lru_cache(1)
def shapes(net: Network, data: Data) -> dict[str, Any]:
    """Return each class's area, each region or piece, and the boundary or the curve."""
    canvas = Canvas(data.box)
    view: views.ClassMap | views.Graph
    if data.labels:
        view = views.class_map(net, data.box)
        fills = [canvas.path(loops, closed=True) for loops in view.fills]
        cells, output = view.cells, view.boundary
    else:
        view = views.graph(net, *data.box[0])
        ends = zip(view.x, view.x[1:]) if view.pieces else ()
        cells = [np.column_stack([[a, b, b, a], data.box[1].repeat(2)]) for a, b in ends]
        fills, output = [], view.curves
    return {
        "fills": fills,
        "cells": canvas.paths(cells, closed=True),
        "output": canvas.path(output),
        "summary": f"{view.summary}, since {view.reason}" if view.reason else view.summary,
    }


def lines(net: Network, data: Data) -> list[dict[str, Any] | None]:
    """Return each first-layer unit's line: its ends, its pivot, and the knob that turns it."""
    found: list[dict[str, Any] | None] = []
    for unit in range(net.sizes[1] if net.hidden_units else 0):
        if line := edits.line(net, unit, data.frame):
            (a, b), pivot = line
            along = np.outer([-3, 3, 0, 0.8], [-b, a]) / np.hypot(a, b)
            places = Canvas(SQUARE).to_screen(pivot + along).tolist()
            found.append({"ends": places[:2], "pivot": places[2], "knob": places[3]})
        else:
            found.append(None)
    return found


@lru_cache(1)
def lit(net: Network, data: Data, layer: int, unit: int) -> dict[str, str]:
    """Return the area in which a unit is off, and that area's edge."""
    weights, biases = net.layers[layer]
    layers = [*net.layers[:layer], (weights[[unit]], biases[[unit]])]
    layers[0] = np.pad(layers[0][0], [(0, 0), (0, 2 - net.inputs)]), layers[0][1]
    view = views.class_map(Network(layers, activation=net.activations[:layer]), data.box)
    canvas = Canvas(data.box)
    return {"off": canvas.path(view.fills[0], closed=True), "edge": canvas.path(view.boundary)}


def probe(net: Network, data: Data, at: list[float]) -> dict[str, Any]:
    """Return which units are on at a place in the picture, and what the network is there."""
    point = Canvas(data.box).from_screen(at)[: net.inputs]
    scores, (inputs, *_, outputs) = net([point])[0], formula.names(net)
    best, count = int(scores.argmax()), digits(data) - 1
    label = data.labels[net.classify([point])[0]] if data.labels else ""
    value = formula.number(scores[best], count)
    if views.is_smooth(net):
        return {"pattern": [], "formula": f"{outputs[best]} = {value}", "label": label}
    weights, biases = net.affine(point)
    line = formula.affine(weights[best], biases[best], inputs, count, reach=reach(net, data))
    return {
        "pattern": [
            (on | (activation.leak == 1)).tolist()
            for on, activation in zip(net.pattern(point), net.activations)
        ],
        "formula": f"{outputs[best]} = {line}",
        "label": label,
    }


@lru_cache(1)
def solid(net: Network, data: Data) -> dict[str, Any]:
    """Return the output as a surface in 3-D, and whether that is exact."""
    axes = [name if len(name) <= MAX_NAME else f"{name[: MAX_NAME - 1]}…" for name in data.axes]
    found = surface(net, data.box, names=(*axes, "f" if net.outputs == 1 else "top score"))
    exact = 0 < len(shapes(net, data)["cells"]) <= MAX_FACES
    return {"faces": space.placed(found, space.fitting(found)), "exact": exact}


def digits(data: Data) -> int:
    """Return how many digits to show. Data far from the origin needs more."""
    centre, spread = data.frame
    return min(4 + int(np.log10(max(1, *np.abs(centre / spread)))), 17)


def reach(net: Network, data: Data) -> Array:
    """Return how far from 0 each input goes."""
    return np.abs(data.box).max(axis=1)[: net.inputs]
