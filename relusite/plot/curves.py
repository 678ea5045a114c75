"""Graphs against one input."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from relusite.arrays import Array, plain
from relusite.drawing.palette import INK, TARGET
from relusite.formula import names
from relusite.geometry.line import pieces
from relusite.network import Network, require_network
from relusite.plot.style import axes, line_style, literal, unit_colour


def graph(
    net: Network, start: ArrayLike = -1, end: ArrayLike = 1, *, ax: Axes | None = None, **line: Any
) -> Axes:
    """Draw the network's output along a segment, from knot to exact knot.

    With several inputs, the horizontal axis runs from 0 at `start` to 1 at `end`.
    Other options go to matplotlib's `plot`.

    >>> from relusite.constructions import absolute
    >>> graph(absolute(), -2, 1).lines[0].get_xydata().tolist()
    [[-2.0, 2.0], [0.0, 0.0], [1.0, 1.0]]
    """
    x, values = _knots(net, start, end)
    ax = axes(ax)
    ax.plot(x, values, **line_style(line, color=INK if net.outputs == 1 else None, linewidth=2))
    ax.set_xlabel(_across(net))
    return ax


def units(
    net: Network,
    start: ArrayLike = -1,
    end: ArrayLike = 1,
    *,
    total: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw each unit of the last hidden layer times its output weight, and the output.

    `total=False` leaves the output out.

    >>> from relusite.constructions import absolute
    >>> [line.get_label() for line in units(absolute()).lines]
    ['output', 'h₁', 'h₂']
    """
    require_network(net)
    if len(net.layers) < 2 or net.outputs != 1:
        raise ValueError("units needs a network with a hidden layer and one output")
    x, values = _knots(net.up_to(len(net.layers) - 1), start, end)
    ax = axes(ax)
    if total:
        graph(net, start, end, ax=ax, label="output", linewidth=4)
    for i, (name, weighted) in enumerate(zip(names(net)[-2], (values * net.layers[-1][0]).T)):
        ax.plot(x, weighted, color=unit_colour(i), linewidth=1.8, label=name)
    ax.set_xlabel(_across(net))
    return ax


def curve(
    function: Callable[[Array], ArrayLike],
    start: float = -1,
    end: float = 1,
    *,
    ax: Axes | None = None,
    **line: Any,
) -> Axes:
    """Draw a smooth function from 201 samples. By default it is dashed, as a target.

    >>> len(curve(np.sin, 0, 3).lines[0].get_xdata())
    201
    """
    ax, x = axes(ax), np.linspace(start, end, 201)
    ax.plot(x, plain(function(x)), **line_style(line, color=TARGET, linestyle="--", linewidth=1.6))
    ax.set_xlabel("x")
    return ax


def spread(x: ArrayLike, runs: ArrayLike, *, ax: Axes | None = None, **line: Any) -> Axes:
    """Draw the median of `runs`, which has one row for each seed, and shade their middle 80%.

    >>> spread([1, 2], [[0, 5], [1, 6], [9, 7]]).lines[0].get_ydata()
    array([1., 6.])
    """
    ax = axes(ax)
    low, median, high = np.percentile(plain(runs), [10, 50, 90], axis=0)
    (drawn,) = ax.plot(x, median, **line_style(line, color=INK, linewidth=2))
    ax.fill_between(x, low, high, color=drawn.get_color(), alpha=0.2, linewidth=0)
    return ax


def _across(net: Network) -> str:
    if net.inputs > 1:
        return "t"
    return literal(net.input_names[0]) if net.input_names else "x"


def _knots(net: Network, start: ArrayLike, end: ArrayLike) -> tuple[Array, Array]:
    exact = pieces(net, start, end)
    return exact.points[:, 0] if net.inputs == 1 else exact.t, exact.values
