"""Paints a classifier's classes and their boundary, exactly or from samples."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from relusite.arrays import Array
from relusite.drawing.palette import FILLS, INK
from relusite.drawing.shapes import outline
from relusite.geometry.plane import Regions
from relusite.network import Network
from relusite.plot.shapes import patch

BOUNDARY = {"colors": INK, "linewidths": 2}

# The classes of each picture, so that points drawn over it can take matching colours.
_painted = WeakKeyDictionary[Artist, Sequence[Any]]()


def class_names(net: Network) -> Sequence[Any]:
    return net.class_names or range(max(net.outputs, 2))


def remember(ax: Axes, classes: Sequence[Any]) -> None:
    """Record the classes of what was last drawn. Clearing the axes forgets them."""
    _painted[ax.collections[-1]] = classes


def painted(ax: Axes) -> Sequence[Any]:
    """Return the classes of the topmost picture on the axes, if there is one."""
    return next((_painted[each] for each in reversed(ax.collections) if each in _painted), ())


def paint_exact(ax: Axes, tiling: Regions, fills: Sequence[Any] = FILLS, **line: Any) -> list[int]:
    """Fill each class and draw the boundary. Return the classes that cover part of the box."""
    parts = {k: polygons for k, polygons in enumerate(tiling.class_polygons()) if polygons}
    for k, polygons in parts.items():
        patch(ax, outline(polygons), facecolor=fills[k % len(fills)])
    sides = LineCollection(list(tiling.boundary()), capstyle="round", **BOUNDARY | line)
    ax.add_collection(sides, autolim=False)
    return list(parts)


def paint_sampled(
    ax: Axes, net: Network, box: Array, count: int, fills: Sequence[Any] = FILLS, **line: Any
) -> list[int]:
    """Do what `paint_exact` does, from a grid of `count` × `count` samples."""
    x, y, scores = sample(net.scores(), box, count)
    if net.outputs == 1:
        scores = np.concatenate([np.zeros_like(scores), scores])
    winner, (second, best) = scores.argmax(axis=0), np.sort(scores, axis=0)[-2:]
    found = np.unique(winner).tolist()
    tiny = np.finfo(float).tiny  # keeps a tie on the winner's side of 0
    for k in found:
        lead = np.where(winner == k, best - second + tiny, scores[k] - best - tiny)
        ax.contourf(x, y, lead, levels=[0, np.inf], colors=[fills[k % len(fills)]])
        if k != found[0]:  # every piece of boundary has one of the others on a side
            style: dict[str, Any] = BOUNDARY | line
            ax.contour(x, y, lead, levels=[0], **style | {"colors": [style["colors"]]})
    return found


def sample(net: Network, box: Array, count: int) -> tuple[Array, Array, Array]:
    """Return a grid's x and y, and each output on it, with shape (outputs, count, count)."""
    x, y = np.meshgrid(*np.linspace(*box.T, count, axis=1))
    batches = np.array_split(np.column_stack([x.ravel(), y.ravel()]), count // 8)  # fit the cache
    return x, y, np.concatenate([net(batch) for batch in batches]).T.reshape(-1, count, count)
