"""The figures of lesson 5."""

from typing import Any

import numpy as np

from docs.plugins.figures.frames import slider
from docs.plugins.figures.panels import panel
from relusite import circle_error, plot, regions
from relusite.constructions import best_apothem, diamond, octagon, polygon
from relusite.drawing.palette import INK
from relusite.geometry.circle import BOX

NEAR = ((-1.3, 1.3), (-1.3, 1.3))
OCTAGON = octagon(best_apothem(8))
SHIFT = -OCTAGON.layers[0][1][0]  # the lesson's s
THRESHOLD = -OCTAGON.layers[1][1][0]


def sides() -> dict[str, Any]:
    """Return inscribed polygons with more and more sides."""

    def frame(count: int) -> str:
        plot.misclassified(polygon(count), NEAR, ax=panel("square"))
        return f"{count} units, {count} sides. The error is {circle_error(polygon(count)):.4f}."

    return slider(frame, ("Sides", [3, 4, 5, 6, 8, 12, 16, 32], 6))


def two_squares() -> None:
    """Draw the inscribed square, and the best square with the triangles of the proof."""
    apothem = best_apothem(4)
    for net in polygon(4), polygon(4, apothem):
        ax = panel("square", title=f"Error {circle_error(net):.3f}")
        plot.misclassified(net, NEAR, ax=ax)
    for height in 0, np.sqrt(1 - apothem**2), apothem:
        ax.plot([0, apothem], [0, height], color=INK, linewidth=1)
    labels = [(0.45, -0.17, "a"), (0.68, 0.1, "T"), (0.62, 0.42, "T"), (0.34, 0.025, "θ")]
    for x, y, label in labels:
        ax.text(x, y, label)


def threshold() -> dict[str, Any]:
    """Return lesson 3's four units with a rising threshold."""

    def frame(level: float) -> str:
        net = diamond(-SHIFT, level)
        plot.circle(ax=plot.regions(net, NEAR, ax=panel("square")))
        count = len(regions(net, BOX).boundary())
        return f"4 units, {count} sides. The error is {circle_error(net):.4f}."

    return slider(frame, ("Threshold t", [0, 0.1, 0.2, 0.4, 0.6, THRESHOLD, 1, 1.2], THRESHOLD))
