"""Turns thousands of polygons into one matplotlib shape."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from relusite.arrays import Array
from relusite.geometry.plane import Regions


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
    codes[steps @ [np.cos(1), np.sin(1)] <= 0] = Path.MOVETO  # a direction that no edge favours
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
