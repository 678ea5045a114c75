"""Paints a classifier's classes and their boundary, exactly or from samples."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from relusite.arrays import Array
from relusite.drawing import contours
from relusite.drawing.canvas import Canvas
from relusite.drawing.palette import FILLS, INK
from relusite.drawing.shapes import outline
from relusite.drawing.views import Plane
from relusite.geometry.plane import Regions
from relusite.network import Network
from relusite.plot.shapes import patch

# The classes that each boundary divides, so that points drawn over it can take matching colours.
_painted = WeakKeyDictionary[Artist, Sequence[Any]]()


def from_regions(tiling: Regions) -> Plane:
    return Plane(Canvas(tiling.box), tiling)


def from_samples(net: Network, box: Array, count: int) -> Plane:
    """Sample the outputs on a grid of `count` × `count`, in batches that fit the cache."""
    batches = np.array_split(contours.grid(box, count), count // 8)
    return Plane(Canvas(box), None, np.concatenate([net(batch) for batch in batches]))


def paint(
    ax: Axes,
    plane: Plane,
    classes: Sequence[Any] | None,
    fills: Sequence[Any] = FILLS,
    line_color: Any = INK,
    line_width: float = 2,
) -> None:
    """Fill each class and draw the boundary. `classes` holds their labels, if they have any."""
    for k, shapes in enumerate(plane.class_shapes):
        if shapes:
            patch(ax, outline(shapes), facecolor=fills[k % len(fills)])
    sides = LineCollection(
        plane.sides, colors=[line_color], linewidths=line_width, capstyle="round"
    )
    ax.add_collection(sides, autolim=False)
    _painted[sides] = classes or range(len(plane.class_shapes))


def painted(ax: Axes) -> Sequence[Any]:
    """Return the classes of the topmost picture on the axes, if there is one."""
    return next((_painted[each] for each in reversed(ax.collections) if each in _painted), ())
