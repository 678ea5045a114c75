"""Paints classes and regions. Thousands of polygons become one matplotlib shape, which is quick."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from relusite.arrays import Array
from relusite.drawing.outlines import outline
from relusite.drawing.palette import FILLS, INK
from relusite.geometry.plane import Regions

# The classes that each boundary divides, so that points drawn over it can take matching colours.
_painted = WeakKeyDictionary[Artist, Sequence[Any]]()


def paint(
    ax: Axes,
    areas: Sequence[Sequence[Array]],
    boundary: Sequence[Array],
    classes: Sequence[Any] | None,
    fills: Sequence[Any] = FILLS,
    line_color: Any = INK,
    line_width: float = 2,
) -> None:
    """Fill each class's area, and draw the boundary. `classes` holds their labels, if any."""
    for k, shapes in enumerate(areas):
        if shapes:
            patch(ax, outline(shapes), facecolor=fills[k % len(fills)])
    sides = LineCollection(boundary, colors=[line_color], linewidths=line_width, capstyle="round")
    ax.add_collection(sides, autolim=False)
    _painted[sides] = classes or range(len(areas))


def painted(ax: Axes) -> Sequence[Any]:
    """Return the classes of the topmost picture on the axes, if there is one."""
    return next((_painted[each] for each in reversed(ax.collections) if each in _painted), ())


def patch(ax: Axes, polygons: Sequence[Array], **style: Any) -> PathPatch:
    """Fill the polygons as one path, which is quick."""
    path = Path(*_closed(polygons)) if polygons else Path(np.empty((0, 2)))
    return _add(ax, path, linewidth=0, **style)


def mesh(ax: Axes, tiling: Regions, **style: Any) -> PathPatch:
    """Draw the regions' edges.

    Neighbours walk a shared edge in opposite directions, so one of the two is enough. It takes
    half the time, and leaves no edge darker than another.
    """
    outside = tiling.box[[0, 1], [[0, 0], [0, 1], [1, 1], [1, 0]]]  # a neighbour at the box's sides
    corners, codes = _closed([*tiling.polygons, outside])
    steps = np.diff(corners, axis=0, prepend=0) / np.ptp(tiling.box, axis=1)
    codes[steps @ [np.cos(1), np.sin(1)] <= 0] = Path.MOVETO  # keep edges that go one way
    codes[codes == Path.CLOSEPOLY] = Path.LINETO
    used = (codes == Path.LINETO) | (np.roll(codes, -1) == Path.LINETO)
    return _add(ax, Path(corners[used], codes[used]), facecolor="none", **style)


def _closed(polygons: Sequence[Array]) -> tuple[Array, Array]:
    """Return the corners, with each polygon's first one again at its end, and their path codes."""
    counts = np.array([len(corners) for corners in polygons])
    ends, corners = counts.cumsum(), np.concatenate(polygons)
    corners = np.insert(corners, ends, corners[ends - counts], axis=0)
    codes = np.full(len(corners), Path.LINETO)
    closes = ends + np.arange(len(ends))
    codes[closes], codes[closes - counts] = Path.CLOSEPOLY, Path.MOVETO
    return corners, codes


def _add(ax: Axes, path: Path, **style: Any) -> PathPatch:
    shape = PathPatch(path, snap=False, joinstyle="bevel", in_layout=False, **style)
    ax.add_artist(shape)  # add_patch would walk every corner to update the limits
    return shape
