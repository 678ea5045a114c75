"""A regressor's figure: curves against one input, or shading over two."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.ticker import MaxNLocator
from matplotlib.tri import Triangulation

from relusite import arrays
from relusite.arrays import Array
from relusite.drawing import outlines
from relusite.drawing.palette import CLASSES, INK, PAPER
from relusite.geometry.line import pieces
from relusite.geometry.plane import Regions
from relusite.plot.models.legend import add_legend, add_notes
from relusite.plot.models.look import Look
from relusite.plot.models.view import GRID, View, column_labels, numbers
from relusite.plot.style import axes, dots, literal

SAMPLES = 1000  # along a smooth curve
BANDS = 20  # at most, in the shading


def draw_curves(ax: Axes | None, view: View, y: Any, look: Look) -> Axes:
    net, (targets, names) = view.net, _targets(view, y)
    low, high = view.box[0]
    x = pieces(net, low, high).points[:, 0] if view.exact else np.linspace(low, high, SAMPLES)
    colours = CLASSES if look.colors is None else look.colors
    colours = [colours] if isinstance(colours, str) else colours

    ax = view.frame(axes(ax), view.box)
    curves, known = [], [np.column_stack([view.points, column]) for column in targets.T]
    for k, values in enumerate(net(x).T):
        colour = colours[k % len(colours)]
        ink = look.line_color if net.outputs == 1 else colour
        curves += ax.plot(x, values, color=ink, linewidth=look.line_width, label=names[k], zorder=3)
        if y is not None:
            dots(ax, known[k], {"color": colour, "alpha": 0.6} | look.markers)
    ax.set_ylabel(names[0] if net.outputs == 1 else "output")
    ax.set_ymargin(0.05 + view.note_room)
    add_notes(ax, view.notes)
    if net.outputs > 1:
        ax.autoscale_view()
        lines = [curve.get_xydata() for curve in curves]
        add_legend(ax, list(zip(curves, names)), np.concatenate(known), lines)
    return ax


def draw_shading(ax: Axes | None, view: View, y: Any, output: int, look: Look) -> Axes:
    net, (targets, names) = view.net, _targets(view, y)
    output = arrays.count(output, 0, "output")
    if output >= net.outputs:
        raise ValueError(f"there is no output {output}: they run from 0 to {net.outputs - 1}")
    plane = view.plane(net, view.box)
    heights = plane.heights[:, output]
    both = np.append(heights, targets[:, output])
    locator = MaxNLocator(BANDS, steps=[1, 2, 5, 10])
    style = {"levels": locator.tick_values(np.nanmin(both), np.nanmax(both)), "cmap": look.colors}

    ax = view.frame(axes(ax), view.box)
    shading: Any
    if tiling := plane.tiling:
        shading = ax.tricontourf(_triangles(tiling), heights, **style)
        look.draw_edges(ax, tiling, PAPER)
    else:
        grid = outlines.grid(view.box, GRID).T.reshape(2, GRID, GRID)
        shading = ax.contourf(*grid, heights.reshape(GRID, GRID), **style)
    ax.figure.colorbar(shading, ax=ax, label=names[output])
    _shaded_points(ax, view.points, targets[:, output], shading, look.markers)
    add_notes(ax, view.notes)
    return ax


def _shaded_points(ax: Axes, points: Array, targets: Array, shading: Any, style: Any) -> None:
    """Fill each point as the shading would its target: a point that stands out is badly fitted."""
    middles = (shading.levels[:-1] + shading.levels[1:]) / 2
    bands = np.where(np.isnan(targets), -1, np.searchsorted(shading.levels[1:-1], targets))
    for band in np.unique(bands):
        colour = PAPER if band < 0 else shading.to_rgba(middles[band])
        is_dark = np.dot(to_rgb(colour), [0.3, 0.6, 0.1]) < 0.45
        ring = {"markeredgecolor": PAPER if is_dark else INK, "markeredgewidth": 0.5}
        dots(ax, points[bands == band], ring | {"color": colour} | style)


def _targets(view: View, y: Any) -> tuple[Array, list[str]]:
    """Return a column of targets for each output, with NaN for unknown ones, and their names."""
    shape = len(view.rows), view.net.outputs
    targets = np.full(shape, np.nan) if y is None else numbers(y, "y")
    if (targets[:, None] if targets.ndim == 1 else targets).shape != shape:
        raise ValueError(f"y must have shape {shape}, as X and the model do, not {targets.shape}")
    usual = [f"output {k}" for k in range(shape[1])] if shape[1] > 1 else ["output"]
    return targets.reshape(shape)[view.rows], [literal(name) for name in column_labels(y) or usual]


def _triangles(tiling: Regions) -> Triangulation:
    """Fan each region into triangles. The output is flat on each, so their contours are exact."""
    counts = np.array([len(corners) for corners in tiling.polygons])
    first = np.repeat(counts.cumsum() - counts, counts)
    corner = np.flatnonzero(np.arange(len(first)) >= first + 2)
    x, y = np.concatenate(tiling.polygons).T
    return Triangulation(x, y, np.column_stack([first[corner], corner - 1, corner]))
