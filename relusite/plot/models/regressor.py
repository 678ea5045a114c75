"""A regressor's figure: curves against one input, or shading over two."""

from math import isqrt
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
from relusite.formula import number
from relusite.geometry.plane import Regions
from relusite.plot.models.look import Look, add_caption, add_legend
from relusite.plot.models.table import column_labels, numbers
from relusite.plot.models.view import View
from relusite.plot.style import axes, dots, literal

BANDS = 20  # at most, in the shading


def draw_curves(ax: Axes | None, view: View, y: Any, look: Look) -> Axes:
    targets, names = _targets(view, y)
    graph = view.graph()
    colours = CLASSES if look.colors is None else look.colors
    colours = [colours] if isinstance(colours, str) else colours

    ax = view.frame(axes(ax), view.box)
    curves = []
    for k, values in enumerate(graph.values.T):
        colour = colours[k % len(colours)]
        ink = look.line_color if len(names) == 1 else colour
        curves += ax.plot(graph.x, values, color=ink, lw=look.line_width, label=names[k], zorder=3)
        if y is not None:
            known = np.column_stack([view.points, targets[:, k]])
            dots(ax, known, {"color": colour, "alpha": 0.6} | look.markers)
    ax.set_ylabel(names[0] if len(names) == 1 else "output")
    add_caption(ax, view.notes + _slice_error(view, slice(None)))
    if look.legend and len(names) > 1:
        add_legend(ax, list(zip(curves, names)))
    return ax


def draw_shading(ax: Axes | None, view: View, y: Any, look: Look) -> Axes:
    targets, names = _targets(view, y)
    output = 0 if view.model.picked else arrays.count(view.model.output, 0, "output")
    if output >= len(names):
        raise ValueError(f"there is no output {output}: they run from 0 to {len(names) - 1}")
    found = view.class_map(view.box, None)
    heights = found.heights[:, output]
    both = np.append(heights, targets[:, output])
    locator = MaxNLocator(BANDS, steps=[1, 2, 5, 10])
    style = {"levels": locator.tick_values(np.nanmin(both), np.nanmax(both)), "cmap": look.colors}

    ax = view.frame(axes(ax), view.box)
    shading: Any
    if tiling := found.tiling:
        shading = ax.tricontourf(_triangles(tiling), heights, **style)
        look.draw_edges(ax, tiling, PAPER)
    else:
        size = isqrt(len(heights))
        grid = outlines.grid(view.box, size).T.reshape(2, size, size)
        shading = ax.contourf(*grid, heights.reshape(size, size), **style)
    bars = [ax.figure.colorbar(shading, ax=ax, label=names[output]).ax] if look.legend else []
    _shaded_points(ax, view.points, targets[:, output], shading, look.markers)
    add_caption(ax, view.notes + _slice_error(view, output), bars)
    return ax


def _slice_error(view: View, output: int | slice) -> list[str]:
    """Return a note of how far a slice is from the whole model, at the points."""
    if not view.is_slice or not len(view.judged_outputs):
        return []
    gap = np.abs(view.projected_outputs() - view.judged_outputs)[:, output].mean()
    return [f"At the points, this slice is {number(gap, 2)} from the whole model on average."]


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
    shape = len(view.shown), view.model.outputs.shape[1]
    targets = np.full(shape, np.nan) if y is None else numbers(y, "y")
    if (targets[:, None] if targets.ndim == 1 else targets).shape != shape:
        raise ValueError(f"y must have shape {shape}, as X and the model do, not {targets.shape}")
    usual = [f"output {k}" for k in range(shape[1])] if shape[1] > 1 else ["output"]
    return targets.reshape(shape)[view.shown], [literal(name) for name in column_labels(y) or usual]


def _triangles(tiling: Regions) -> Triangulation:
    """Fan each region into triangles. The output is flat on each, so their contours are exact."""
    counts = np.array([len(corners) for corners in tiling.polygons])
    first = np.repeat(counts.cumsum() - counts, counts)
    corner = np.flatnonzero(np.arange(len(first)) >= first + 2)
    x, y = np.concatenate(tiling.polygons).T
    return Triangulation(x, y, np.column_stack([first[corner], corner - 1, corner]))
