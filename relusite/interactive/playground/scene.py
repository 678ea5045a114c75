"""Turns a state into SVG paths and text. The picture is a square of SIZE, with y downwards."""

from collections.abc import Iterable
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from relusite import formula
from relusite.arrays import Array
from relusite.geometry.circle import BOX
from relusite.geometry.line import pieces
from relusite.geometry.plane import regions
from relusite.interactive.playground.edits import pivot
from relusite.interactive.playground.presets import PRESETS
from relusite.interactive.playground.state import State
from relusite.network import Network

SIZE = 2000
MAX_REGIONS = 20_000


def to_screen(points: ArrayLike) -> Array:
    return np.rint(np.clip((np.asarray(points) * [1, -1] + 2) * SIZE / 4, -1e8, 1e8)).astype(int)


def from_screen(point: list[float]) -> Array:
    return (np.array(point) * 4 / SIZE - 2) * [1, -1]


def setting(state: State) -> dict[str, Any]:
    """Return what training leaves unchanged: the points, the axes and the controls."""
    points, targets, held = state.examples
    places = points if state.classifies else np.column_stack([points, targets])
    kinds = targets if state.classifies else np.zeros(len(targets))
    marks = ["m-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0", "m0-20l18 32h-36z"]  # disc, triangle
    return {
        "points": [
            "".join(
                f"M{x} {y}{marks[k]}"
                for x, y in to_screen(places[(kinds == k) & (held == out)]).tolist()
            )
            for k in (0, 1)
            for out in (False, True)
        ],
        "count": _counted(len(points), "point"),
        "axes": [[formula.number(end, _digits(state)) for end in side] for side in state.box],
        "names": formula.names(state.net),
        "presets": list(PRESETS),
        **{
            name: getattr(state, name) for name in ("classifies", "labels", "noise", "rate", "seed")
        },
    }


def network(state: State) -> dict[str, Any]:
    """Return what changes with the weights."""
    net, digits = state.to_unit(state.net), _digits(state)
    return {
        **(_plane(net) if state.classifies else _curve(net, state.frame[1][1])),
        "lines": [_line(*unit) for unit in zip(*net.layers[0])] if net.hidden_units else [],
        "weights": [
            f"{value + 0.0:.{digits}g}"
            for layer in state.net.layers
            for value in np.column_stack(layer).ravel().tolist()
        ],
        "formula": formula.text(state.net, digits),
        "steps": state.steps,
        **_losses(state),
    }


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def _digits(state: State) -> int:
    """Data far from the origin needs more digits to tell its points apart."""
    centre, scale = state.frame
    return min(4 + int(np.log10(max(1, *np.abs(centre / scale)))), 17)


def _paths(shapes: Iterable[Array], ending: str = "") -> list[str]:
    shapes = list(shapes)
    numbers = list(
        map(str, to_screen(np.concatenate([np.empty((0, 2)), *shapes])).ravel().tolist())
    )
    paths, start = [], 0
    for shape in shapes:
        paths.append(f"M{' '.join(numbers[start : start + shape.size])}{ending}")
        start += shape.size
    return paths


def _contributions(net: Network, points: Array) -> Array:
    """Return each hidden unit's values. The last layer's are times their output weights."""
    layers = [points]
    for (weights, biases), activation in zip(net.layers[:-1], net.activations):
        layers.append(activation(layers[-1] @ weights.T + biases))
    layers[-1] = layers[-1] * net.layers[-1][0]
    return np.hstack(layers)[:, net.inputs :].T


def _ranges(values: Array) -> list[str]:
    ends = np.where(np.abs(values) < 1e-9 * np.abs(values).max(axis=1, keepdims=True), 0, values)
    pairs = zip(ends.min(axis=1).tolist(), ends.max(axis=1).tolist())
    return [f"{formula.number(low, 2)} to {formula.number(high, 2)}" for low, high in pairs]


def _plane(net: Network) -> dict[str, Any]:
    tiling = regions(net, BOX, limit=MAX_REGIONS)
    cells, corners = _paths(tiling.polygons, "z"), np.concatenate(tiling.polygons)
    sizes = np.array([len(polygon) for polygon in tiling.polygons])
    centres = np.add.reduceat(corners, sizes.cumsum() - sizes) / sizes[:, None]
    # A unit whose output weight is 0 is still on somewhere.
    unweighted = net.with_layers([*net.layers[:-1], (np.ones((1, net.sizes[-2])), [0])])
    sides = tiling.boundary()
    return {
        "inside": "".join(_paths(tiling.class_polygons()[0], "z")),
        "edges": "".join(cells),
        "output": "".join(_paths(sides)),
        "units": [
            "".join(compress(cells, on))
            for on in (_contributions(unweighted, centres) > 0).tolist()
        ],
        "ranges": _ranges(_contributions(net, corners)),
        "summary": f"{_counted(len(tiling), 'region')}, {_counted(len(sides), 'boundary segment')}",
    }


def _curve(net: Network, scale: float) -> dict[str, Any]:
    graph = pieces(net, -2, 2, limit=MAX_REGIONS)
    x, values = graph.points[:, 0], _contributions(net, graph.points)
    reach = max(np.abs(values).max(initial=0), 1e-300) / 1.8  # one scale for every unit's picture
    units = _paths(np.column_stack([x, row / reach]) for row in values)
    values[-net.sizes[-2] :] *= scale
    return {
        "inside": "",
        "edges": "".join(_paths(np.array([[knot, -2], [knot, 2]]) for knot in x[1:-1])),
        "output": _paths([np.column_stack([x, graph.values])])[0],
        "units": units,
        "ranges": _ranges(values),
        "summary": _counted(len(graph), "piece"),
    }


def _line(weights: Array, bias: float) -> dict[str, Any] | None:
    """Return a first-layer unit's line, and the knob that turns it about its pivot."""
    if not weights @ weights > 1e-200:
        return None
    normal = np.append(weights, 0)[:2]
    middle, along = pivot(normal, bias), np.array([-normal[1], normal[0]]) / np.hypot(*normal)
    start, end, about, knob = to_screen(middle + np.outer([-3, 3, 0, 0.8], along)).tolist()
    return {"path": "M{} {} {} {}".format(*start, *end), "about": about, "knob": knob}


def _losses(state: State) -> dict[str, Any]:
    """Return the loss curves, on a logarithmic axis, and the latest losses."""
    if not state.history:
        latest = state.losses(state.trainer()) if len(state.points) else ()
        return {"curves": ["", ""], "span": "", "losses": [formula.number(v, 3) for v in latest]}
    steps, *losses = np.array(state.history).T
    logs = np.log10(np.maximum(losses, max(np.max(losses) * 1e-8, 1e-300)))
    low, high = logs.min(), logs.max() + 1e-9
    x = 4 * steps / max(steps[-1], 1) - 2
    curves = _paths(np.column_stack([x, 3.8 * (row - low) / (high - low) - 1.9]) for row in logs)
    ends = (formula.number(10**end, 2) for end in (low, high))
    return {
        "curves": [*curves, ""][:2],
        "span": f"From {' to '.join(ends)}, on a log scale.",
        "losses": [formula.number(value, 3) for value in state.history[-1][1:]],
    }
