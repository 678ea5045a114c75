"""The `panel` function that a page's figures call.

A figure is a row of panels. Each is an SVG of its own, as wide as a phone or half as wide,
so that the row can wrap and the labels keep their size.
"""

import io
from collections import defaultdict
from typing import Any

import matplotlib
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from docs.plugins.figures import svg
from relusite.arrays import Array
from relusite.drawing.palette import FAINT, INK, PAPER, TARGET, UNITS
from relusite.formula import number

STYLE: Any = {
    "axes.edgecolor": FAINT,
    "axes.facecolor": "none",
    "axes.labelcolor": INK,
    "axes.labelpad": 2,
    "axes.prop_cycle": cycler(color=UNITS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titley": 1.0,
    "figure.facecolor": "none",
    "figure.figsize": (3.3, 2.9),
    "font.size": 9.5,
    "grid.color": FAINT,
    "legend.edgecolor": "none",
    "legend.facecolor": PAPER,
    "legend.fontsize": 9,
    "legend.handlelength": 1.6,
    "legend.labelspacing": 0.25,
    "path.simplify": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "relusite",
    "text.color": INK,
    **{f"{axis}tick.color": TARGET for axis in "xy"},
    **{f"{axis}tick.labelsize": 9 for axis in "xy"},
    **{f"{axis}tick.{kind}.size": 0 for axis in "xy" for kind in ("major", "minor")},
}

# Inches: width, height, and the margins left, bottom, right and top.
SHAPES = {
    "graph": (3.3, 2.5, 0.56, 0.4, 0.14, 0.28),
    "strip": (3.3, 1.75, 0.08, 0.06, 0.08, 0.26),
    "square": (3.3, 3.3, 0.5, 0.4, 0.18, 0.28),
    "bare": (3.3, 3.3, 0.04, 0.04, 0.04, 0.26),  # a square with a title, and no ticks
    "small": (1.6, 1.72, 0.08, 0.04, 0.08, 0.24),
    "tall diagram": (3.3, 2.6, 0, 0, 0, 0),
    "diagram": (3.3, 1.7, 0, 0, 0, 0),
    "space": (3.3, 2.9, 0, 0, 0, 0),  # for shapes that the reader turns
}

_open: list[Figure] = []  # the panels of the figure that is being drawn
# What a live figure lays under and over a panel, as SVG.
under, over = defaultdict[Any, str](str), defaultdict[Any, str](str)


def use_style() -> None:
    """Give every later figure the site's look."""
    matplotlib.rcdefaults()  # whatever the machine's own settings are
    matplotlib.rcParams.update(STYLE)


def panel(shape: str = "graph", **settings: Any) -> Any:
    """Return the axes of a new panel. `settings` go to `Axes.set`."""
    if shape not in SHAPES:
        raise ValueError(f"a panel's shape is one of {list(SHAPES)}, not {shape!r}")
    width, height, left, bottom, right, top = SHAPES[shape]
    _open.append(Figure((width, height), dpi=72))
    box = left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + top) / height
    ax = _open[-1].add_axes(box, label=shape)
    ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
    ax.set(**settings)
    if shape in ("small", "bare"):
        ax.xaxis.set_visible(False)
        ax.yaxis.set_visible(False)
        ax.spines[:].set_visible(True)
    elif shape == "space":
        ax.set_axis_off()
    return ax


def finish() -> list[str]:
    """Return the panels drawn since the last call, as SVG."""
    if not _open:
        raise ValueError("the figure drew nothing: call panel() for its axes")
    drawn = []
    while _open:
        figure, text = _open.pop(0), io.StringIO()
        for axis in (figure.axes[0].xaxis, figure.axes[0].yaxis):
            if axis.get_scale() == "log":  # plain text, where matplotlib would typeset
                axis.set_major_formatter(lambda value, _: number(value).removeprefix("1×"))
                axis.set_minor_locator(matplotlib.ticker.NullLocator())
        figure.savefig(text, format="svg")
        layers = under.pop(figure, ""), over.pop(figure, "")
        drawn.append(svg.between(svg.tidy(text.getvalue()), *layers))
    return drawn


def on_panel(ax: Axes, points: ArrayLike) -> Array:
    """Return where points of the axes lie in the panel's SVG, whose y runs downwards."""
    ax.apply_aspect()
    ax.get_xlim()  # settles any limits that follow the data
    return np.asarray(ax.transData.transform(points)) * [1, -1] + [0, ax.figure.bbox.height]


def place_of(ax: Axes) -> tuple[float, float, float, float]:
    """Return the left, top, width and height of the axes in the panel's SVG."""
    ax.apply_aspect()
    left, bottom, width, height = ax.bbox.bounds
    return left, ax.figure.bbox.height - bottom - height, width, height
