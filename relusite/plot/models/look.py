"""How the figure of a model looks: the caller's options, the caption and the legend."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from relusite.drawing.palette import TARGET
from relusite.geometry.plane import Regions
from relusite.plot.shapes import mesh

ROWS = 16  # entries in one column of a legend


@dataclass
class Look:
    """The options of `plot.model` that change only the look."""

    legend: bool
    probability: bool
    colors: Any
    edge_color: Any
    edge_width: float | None
    line_color: Any
    line_width: float
    markers: dict[str, Any]

    def draw_edges(self, ax: Axes, tiling: Regions | None, usual: str) -> None:
        """Draw the regions' edges: faint by default, and thinner as they get more."""
        if tiling is None or self.edge_width == 0:
            return
        width = self.edge_width or min(0.5, 12 / np.sqrt(len(tiling)))
        colour = (usual, 0.35) if self.edge_color is None else self.edge_color
        mesh(ax, tiling, edgecolor=colour, linewidth=width, zorder=1.5)


def add_caption(ax: Axes, notes: Sequence[str], beside: Sequence[Axes] = ()) -> None:
    """Write the notes under the axes. The axes, and any `beside` them, shrink to make room."""
    if not notes:
        return
    under: Any = ax.transAxes, ax.xaxis.label
    caption = ax.annotate("", (0, 0), (0, -4), xycoords=under, textcoords="offset points")
    caption.set_fontsize(0.9 * float(caption.get_fontsize()))
    caption.set(color=TARGET, va="top", parse_math=False, annotation_clip=False)
    em = float(caption.get_fontsize()) * ax.figure.dpi / 72  # in pixels
    lines = textwrap.wrap(" ".join(notes), max(20, int(ax.bbox.width / em / 0.53)))
    caption.set_text("\n".join(lines))
    for each in [ax, *beside]:
        _shrink(each, height=1.25 * em * (len(lines) + 1))


def add_legend(ax: Axes, entries: Sequence[tuple[Any, str]], zoom: float = 1) -> None:
    """Put the legend to the right of the axes, where it hides nothing. `zoom` enlarges markers."""
    handles, names = zip(*entries)
    place: Any = {"loc": "upper left", "bbox_to_anchor": (1.02, 1), "borderaxespad": 0}
    columns = math.ceil(len(names) / ROWS)
    legend = ax.legend(handles, names, ncols=columns, markerscale=zoom, handlelength=1.4, **place)
    _shrink(ax, width=legend.get_window_extent().width + 0.03 * ax.bbox.width)


def _shrink(ax: Axes, width: float = 0, height: float = 0) -> None:
    """Free some pixels to the right of the axes and under them, unless a layout engine will."""
    if ax.figure.get_layout_engine() is None:
        place = ax.get_position(original=True)
        shares = 1 - np.array([width, height]) / ax.figure.bbox.size / place.size
        ax.set_position(place.shrunk(*np.maximum(shares, 0.4)).anchored("NW", place))
        ax.set_in_layout(True)  # or a later `tight_layout` would pass these axes by
