"""The `panel` and `slider` functions that a page's figures call.

A figure is a row of panels. Each is an SVG of its own, as wide as a phone or half as wide,
so that the row can wrap and the labels keep their size.
"""

import io
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

from relusite.drawing.palette import FAINT, INK, PAPER, TARGET, UNITS
from relusite.formula import number
from relusite.site import svg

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
    "square": (3.3, 3.3, 0.5, 0.4, 0.18, 0.28),
    "small": (1.6, 1.72, 0.08, 0.04, 0.08, 0.24),
    "tall diagram": (3.3, 3.7, 0.06, 0.02, 0.06, 0.02),
    "diagram": (3.3, 2.0, 0.06, 0.02, 0.06, 0.02),
    "3d": (3.3, 3.3, 0.0, 0.25, 0.4, 0.2),
}


def use_style() -> None:
    matplotlib.rcdefaults()  # whatever the machine's own settings are
    matplotlib.rcParams.update(STYLE)


class Panels:
    def __init__(self) -> None:
        use_style()
        self.open: list[Figure] = []

    def add(self, shape: str = "graph", **settings: Any) -> Any:
        """Return the axes of a new panel. `settings` go to `Axes.set`."""
        width, height, left, bottom, right, top = SHAPES[shape]
        self.open.append(Figure((width, height)))
        box = left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + top) / height
        ax = self.open[-1].add_axes(box, projection="3d" if shape == "3d" else None)
        ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
        ax.set(**settings)
        if shape == "small":
            ax.xaxis.set_visible(False)
            ax.yaxis.set_visible(False)
            ax.spines[:].set_visible(True)
        return ax

    def finish(self) -> list[str]:
        """Return the panels drawn since the last call, as SVG."""
        if not self.open:
            raise ValueError("the figure drew nothing: call panel() for its axes")
        drawn = []
        while self.open:
            figure, text = self.open.pop(0), io.StringIO()
            for axis in (figure.axes[0].xaxis, figure.axes[0].yaxis):
                if axis.get_scale() == "log":  # plain text, where matplotlib would typeset
                    axis.set_major_formatter(lambda value, _: number(value).removeprefix("1×"))
                    axis.set_minor_locator(matplotlib.ticker.NullLocator())
            figure.savefig(text, format="svg")
            drawn.append(svg.tidy(text.getvalue()))
        return drawn

    def slider(self, draw: Callable[..., str], *controls: tuple[str, Sequence[Any], Any]) -> Any:
        """Draw a frame for every setting of the controls, each (label, values, first value).

        `draw` takes one value for each control, and returns the text to show under the frame.
        """
        settings = product(*(values for _, values, _ in controls))
        return {
            "frames": [{"text": draw(*values), "panels": self.finish()} for values in settings],
            "controls": [
                [label, [number(value, 2) for value in values], list(values).index(first)]
                for label, values, first in controls
            ],
        }
