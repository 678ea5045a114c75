"""Places a legend and notes where they hide no data."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from relusite.arrays import Array
from relusite.drawing.palette import INK, PAPER

CORNERS: dict[Any, Any] = {
    "upper right": "NE",
    "upper left": "NW",
    "lower right": "SE",
    "lower left": "SW",
}
ROWS = 16  # entries in one column of a legend


def add_notes(ax: Axes, notes: Sequence[str]) -> None:
    """Write the notes in the bottom left corner."""
    if notes:
        ground = {"facecolor": PAPER, "alpha": 0.85, "linewidth": 0, "pad": 1.5}
        place: dict[str, Any] = {"xycoords": ax.transAxes, "textcoords": "offset points"}
        ax.annotate("\n".join(notes), (0, 0), (4, 4), **place, size="small", c=INK, bbox=ground)


def add_legend(
    ax: Axes,
    entries: Sequence[tuple[Any, str]],
    points: Array,
    lines: Sequence[Any],
    zoom: float = 1,
) -> None:
    """Put the legend in a corner with no points or notes and the fewest lines, or else outside.

    matplotlib's own search would test every region's edges, slowly, and might still hide points.
    """
    handles, names = zip(*entries)
    shape = {"ncols": -(-len(names) // ROWS), "handlelength": 1.4, "handleheight": 1}
    legend = ax.legend(handles, names, loc="upper right", markerscale=zoom, framealpha=1, **shape)
    ax.apply_aspect()
    size = legend.get_window_extent().padded(3)
    inside = ax.bbox.padded(size.x1 - ax.bbox.x1)
    rooms = {corner: size.anchored(anchor, inside) for corner, anchor in CORNERS.items()}
    notes = [note.get_window_extent() for note in ax.texts]
    dots = ax.transData.transform(points)
    free = [
        corner
        for corner, room in rooms.items()
        if not room.count_contains(dots) and not room.count_overlaps(notes)
    ]
    if free and np.less(size.size, inside.size).all():
        along = ax.transData.transform(_along(lines))
        legend.set_loc(min(free, key=lambda corner: rooms[corner].count_contains(along)))
        return
    legend.set_loc("upper left")
    legend.set_bbox_to_anchor((1.02, 1))
    legend.borderaxespad = 0
    if ax.figure.get_layout_engine() is None:  # make room, as a colour bar does
        left, bottom, width, height = ax.get_position(original=True).bounds
        share = max(0.98 - size.width / ax.bbox.width, 0.4)
        ax.set_position((left, bottom, width * share, height))
        ax.set_in_layout(True)  # or a later `tight_layout` would pass these axes by


def _along(lines: Sequence[Array]) -> Array:
    """Return points all along the lines."""
    starts = np.concatenate([np.empty((0, 2)), *(line[:-1] for line in lines)])
    ends = np.concatenate([np.empty((0, 2)), *(line[1:] for line in lines)])
    return np.linspace(starts, ends, 16).reshape(-1, 2)
