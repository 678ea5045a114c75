"""The figures of lesson 4."""

from typing import Any

import numpy as np

from docs.plugins.figures import space
from docs.plugins.figures.motion import motion
from docs.plugins.figures.panels import panel
from docs.plugins.figures.space import Shape
from relusite import Network, plot
from relusite.constructions import interpolate
from relusite.drawing.palette import UNITS
from relusite.drawing.words import counted
from relusite.formula import number


def parabola(count: int) -> Network:
    """Return the network that follows x² on [0, 1] with this many equal pieces."""
    return interpolate(np.square, np.linspace(0, 1, count + 1))


def gap(count: int) -> float:
    """Return that network's largest gap to x², measured at the middles of its pieces."""
    middles = (np.arange(count) + 0.5) / count
    return float(np.abs(parabola(count)(middles)[:, 0] - middles**2).max())


def chain() -> dict[str, Any]:
    """Return a chain of pieces on x², beside the ramps that add up to it."""
    view: Any = {"xlim": (-0.04, 1.04), "ylim": (-0.05, 1.05), "xlabel": "x"}
    total = plot.curve(np.square, 0, 1, ax=panel(title="The sum", **view))
    parts = panel(title="The weighted units", **view)

    def keyframe(count: int) -> tuple[str, list[Shape], list[Shape]]:
        net, knots = parabola(count), np.linspace(0, 1, count + 1)
        corners = np.column_stack([knots, net(knots)])
        heights = net.up_to(1)([1])[0] * net.layers[1][0][0]  # of the weighted units, at x = 1
        ramps = [
            space.lines([[(0, 0), (knots[k], 0), (1, heights[k])]], f"unit{k % len(UNITS)}", 1.6)
            for k in range(count)
        ]
        text = f"{counted(count, 'unit')}. The largest gap is {number(gap(count))}."
        return text, [space.lines([corners]), space.dots(corners)], ramps

    control = "Pieces", [1, 2, 3, 4, 5, 6, 8, 12, 16], 3
    return motion(keyframe, control, total, parts, blend=False, play=False)


def sliver() -> dict[str, Any]:
    """Return the chain's height above x², which is the gap, as the pieces are doubled."""
    ax = panel(title="The gap, enlarged", xlabel="x", xlim=(0, 1), ylim=(0, 0.07))
    x = np.linspace(0, 1, 129)

    def keyframe(count: int) -> tuple[str, list[Shape]]:
        gaps = np.column_stack([x, parabola(count)(x)[:, 0] - x**2])
        text = f"With {count} pieces, the largest gap is 1/{round(1 / gap(count))}."
        return text, [space.faces([gaps], "wrong", edge="wrong", width=1.2, opacity=0.2)]

    return motion(keyframe, ("Pieces", [2, 4, 8, 16], 4), ax)
