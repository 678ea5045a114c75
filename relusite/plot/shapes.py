"""Turns thousands of polygons into one matplotlib shape."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from relusite.arrays import Array


def patch(ax: Axes, polygons: Sequence[Array], **style: Any) -> PathPatch:
    """Draw the polygons as one path, which is quick."""
    path = Path(np.empty((0, 2)))
    if polygons:
        ends = np.cumsum([len(corners) for corners in polygons])
        corners = np.insert(np.concatenate(polygons), ends, 0, axis=0)  # room for each CLOSEPOLY
        codes = np.full(len(corners), Path.LINETO)
        closes = ends + np.arange(len(ends))
        codes[closes], codes[0], codes[closes[:-1] + 1] = Path.CLOSEPOLY, Path.MOVETO, Path.MOVETO
        path = Path(corners, codes)
    shape = PathPatch(path, **{"facecolor": "none", "linewidth": 0, "snap": False} | style)
    shape.set_joinstyle("round")
    shape.set_in_layout(False)
    ax.add_artist(shape)  # add_patch would walk every corner to update the limits
    return shape
