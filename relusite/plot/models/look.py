"""The colours and widths that a caller may set."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from relusite.geometry.plane import Regions
from relusite.plot.shapes import mesh


@dataclass
class Look:
    colors: Any
    edge_color: Any
    edge_width: float | None
    line_color: Any
    line_width: float
    markers: dict[str, Any]

    def draw_edges(self, ax: Axes, tiling: Regions, usual: str) -> None:
        """Draw the regions' edges: faint by default, and thinner as they get more."""
        width = min(0.5, 12 / np.sqrt(len(tiling))) if self.edge_width is None else self.edge_width
        colour = (usual, 0.35) if self.edge_color is None else self.edge_color
        if width:
            mesh(ax, tiling, edgecolor=colour, linewidth=width, zorder=1.5)
