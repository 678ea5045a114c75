"""A regressor's figure: curves against one input, or shading over two."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from relusite import arrays
from relusite.arrays import Array
from relusite.drawing.palette import CLASSES, INK, PAPER
from relusite.geometry.line import pieces
from relusite.geometry.plane import Regions, regions
from relusite.plot.classes import sample
from relusite.plot.models.legend import add_legend, add_notes
from relusite.plot.models.look import GRID, Look
from relusite.plot.models.view import View, column_labels, numbers
from relusite.plot.style import axes, literal

SAMPLES = 1000  # along a smooth curve
BANDS = 20  # at most, in the shading


def draw_curves(ax: Axes | None, view: View, y: Any, look: Look) -> Axes:
    net, (targets, names) = view.net, _targets(view, y)
    x = dense = np.linspace(*view.box[0], SAMPLES)
    if view.exact:
        x = pieces(net, *view.box[0]).points[:, 0]
    colours = CLASSES if look.colors is None else look.colors
    colours = [colours] if isinstance(colours, str) else colours

    ax = view.frame(axes(ax), view.box)
    curves = []
    for k, values in enumerate(net(x).T):
        colour = colours[k % len(colours)]
        line = {"color": look.line_color if net.outputs == 1 else colour, "zorder": 3}
        curves += ax.plot(x, values, linewidth=look.line_width, label=names[k], **line)
        if y is not None:
            dots = {"marker": "o", "linestyle": "none", "color": colour, "alpha": 0.6}
            ax.plot(view.points[:, 0], targets[:, k], **dots | look.markers)
    ax.set_ylabel(names[0] if net.outputs == 1 else "output")
    ax.set_ymargin(0.05 + view.note_room)
    add_notes(ax, view.notes)
    if net.outputs > 1:
        across = np.append(dense, view.points).repeat(net.outputs)
        taken = np.column_stack([across, np.append(net(dense), targets)])
        ax.autoscale_view()
        add_legend(ax, list(zip(curves, names)), taken)
    return ax


def draw_shading(ax: Axes | None, view: View, y: Any, output: int, look: Look) -> Axes:
    net, (targets, names) = view.net, _targets(view, y)
    output = arrays.count(output, 0, "output")
    if output >= net.outputs:
        raise ValueError(f"there is no output {output}: they run from 0 to {net.outputs - 1}")
    tiling = regions(net, view.box) if view.exact else None
    if tiling:
        corners, triangles = _triangles(tiling)
        heights = net(corners)[:, output]
    else:
        *grid, outputs = sample(net, view.box, GRID)
        heights = outputs[output]
    both = np.append(heights, targets[:, output])
    locator = MaxNLocator(BANDS, steps=[1, 2, 5, 10])
    style = {"levels": locator.tick_values(np.nanmin(both), np.nanmax(both)), "cmap": look.colors}

    ax = view.frame(axes(ax), view.box)
    if tiling:
        shading = ax.tricontourf(*corners.T, triangles, heights, **style)
        look.draw_edges(ax, tiling, PAPER)
    else:
        shading = ax.contourf(*grid, heights, **style)
    ax.figure.colorbar(shading, ax=ax, label=names[output])
    _shaded_points(ax, view.points, targets[:, output], shading, look.markers)
    add_notes(ax, view.notes)
    return ax


def _shaded_points(ax: Axes, points: Array, targets: Array, shading: Any, style: Any) -> None:
    """Fill each point as the shading would its target: a point that stands out is badly fitted."""
    middles = (shading.levels[:-1] + shading.levels[1:]) / 2
    bands = np.where(np.isnan(targets), -1, np.searchsorted(shading.levels[1:-1], targets))
    ring = {"marker": "o", "linestyle": "none", "markeredgecolor": INK, "markeredgewidth": 0.4}
    for band in np.unique(bands):
        colour = PAPER if band < 0 else shading.to_rgba(middles[band])
        ax.plot(*points[bands == band].T, **ring | {"color": colour} | style)


def _targets(view: View, y: Any) -> tuple[Array, list[str]]:
    """Return a column of targets for each output, with NaN for unknown ones, and their names."""
    shape = len(view.rows), view.net.outputs
    targets = np.full(shape, np.nan) if y is None else numbers(y, "y")
    if (targets[:, None] if targets.ndim == 1 else targets).shape != shape:
        raise ValueError(f"y must have shape {shape}, as X and the model do, not {targets.shape}")
    usual = [f"output {k}" for k in range(shape[1])] if shape[1] > 1 else ["output"]
    return targets.reshape(shape)[view.rows], [literal(name) for name in column_labels(y) or usual]


def _triangles(tiling: Regions) -> tuple[Array, Array]:
    """Fan each region into triangles. The output is flat on each, so their contours are exact."""
    counts = np.array([len(corners) for corners in tiling.polygons])
    first = np.repeat(counts.cumsum() - counts, counts)
    corner = np.flatnonzero(np.arange(len(first)) >= first + 2)
    return np.concatenate(tiling.polygons), np.column_stack([first[corner], corner - 1, corner])
