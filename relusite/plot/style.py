"""What the plot functions share."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D

from relusite.arrays import Array
from relusite.drawing.palette import UNITS


def unit_colour(index: int) -> str:
    return UNITS[index % len(UNITS)]


def axes(ax: Axes | None, **figure: Any) -> Any:
    return plt.subplots(**figure)[1] if ax is None else ax


def line_style(given: dict[str, Any], **usual: Any) -> dict[str, Any]:
    """Return the caller's options for `plot` on top of the usual ones, all by their long names.

    >>> line_style({"lw": 5}, linewidth=2, color="red")
    {'linewidth': 5, 'color': 'red'}
    """
    return usual | normalize_kwargs(given, Line2D)


def dots(ax: Axes, xy: Array, style: dict[str, Any]) -> Line2D:
    """Draw the points as markers, which are discs unless the style says otherwise."""
    usual: dict[str, Any] = {"marker": "o", "linestyle": "none"}
    return ax.plot(*xy.T, **usual | style)[0]


def literal(name: object) -> str:
    r"""Return a name as a label. matplotlib would read what lies between two $ as mathematics.

    >>> print(literal("$10 to $20"))
    \$10 to \$20
    """
    text = str(name)
    return text.replace("$", r"\$") if text.count("$") > 1 else text


def axis_labels(names: Sequence[Any] | None) -> dict[str, str]:
    """Return the settings that name the axes after one or two inputs."""
    return dict(zip(("xlabel", "ylabel"), map(literal, names or "xy")))
