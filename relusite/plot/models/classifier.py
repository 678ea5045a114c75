"""A classifier's figure: its classes, their boundary, the points and a legend."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Patch

from relusite import arrays
from relusite.arrays import Array
from relusite.drawing.palette import CLASSES, FILLS, TARGET
from relusite.plot import labels
from relusite.plot.models.legend import add_legend, add_notes
from relusite.plot.models.look import Look
from relusite.plot.models.view import View
from relusite.plot.shapes import paint
from relusite.plot.style import axes, literal


def draw(ax: Axes | None, view: View, y: Any, classes: Any, look: Look) -> Axes:
    order, names, numbers = _named(view, y, classes)
    colours, fills = _colours(look.colors, len(names))
    net, box, points = view.net, view.box, view.points
    if net.inputs == 1:  # a second input that does nothing gives each class a row for its points
        (weights, biases), *later = net.layers
        net = net.with_layers([(np.pad(weights, [(0, 0), (0, 1)]), biases), *later])
        box = np.array([box[0], [min(numbers.min(), 0) - 0.5, len(names) - 0.5]])
        points = np.column_stack([points, numbers])
    plane = view.plane(net, box)

    ax = view.frame(axes(ax), box)
    paint(ax, plane, order, fills, look.line_color, look.line_width)
    if plane.tiling:
        look.draw_edges(ax, plane.tiling, TARGET)
    if view.net.inputs == 1:
        ax.set_yticks(range(len(names)), [literal(name) for name in names])
    plain = {"marker": "o", "markeredgewidth": 0, "label": "data"} if y is None else {}
    # The points lie over the edges, but under the boundary, which dense data would bury.
    marks = labels.mark(ax, points, numbers, names, colours, plain | {"zorder": 1.8} | look.markers)

    entries: list[tuple[Any, str]] = []
    filled = (k for k, shapes in enumerate(plane.fills) if shapes)
    for k in sorted({*filled, *marks} - {labels.NO_LABEL}):
        swatch = Patch(facecolor=fills[k % len(fills)], linewidth=0)
        entries.append(((swatch, marks[k]) if k in marks else swatch, literal(names[k])))
    if y is not None and labels.NO_LABEL in marks:
        entries.append((marks[labels.NO_LABEL], "no label"))
    add_notes(ax, view.notes)
    add_legend(
        ax, entries, points, plane.boundary, zoom=5 / np.clip(look.markers["markersize"], 1, 5)
    )
    return ax


def is_one_hot(y: Array) -> bool:
    return y.ndim == 2 and y.shape[1] > 1 and bool((np.sort(y) == np.eye(y.shape[1])[-1]).all())


def _named(view: View, y: Any, classes: Any) -> tuple[Sequence[Any], Sequence[Any], Array]:
    """Return each class's label in `y`, its name in the legend, and each point's class."""
    known = view.net.class_names or range(max(view.net.outputs, 2))
    chosen = arrays.names(classes, len(known), "classes") or ()
    if y is None:
        given = [None] * len(view.rows)
    else:
        table = arrays.plain(y)
        given = labels.read(table.argmax(axis=1) if is_one_hot(table) else y, len(view.rows))
    present = labels.distinct(given)
    listed = chosen and set(present) <= set(chosen)
    order = chosen if listed else labels.matched(present, known, labels.categories(y))
    if order is None:
        raise ValueError(
            f"cannot match the labels {present!r:.200} to the model's classes {list(known)!r:.200}"
            ": pass classes=, with each class's label in order"
        )
    names = chosen or (known if isinstance(order, range) else order)
    if isinstance(names, range):
        names = [f"class {k}" for k in names]
        if y is None and view.net.outputs == 1:  # nothing says that these are classes
            names = [f"output {sign} {view.threshold:.3g}" for sign in "≤>"]
    return order, names, labels.numbered(given, order)[view.rows]


def _colours(colors: Any, count: int) -> tuple[Sequence[Any], Sequence[Any]]:
    """Return the classes' marker colours, and fills that are pale tints of them."""
    if colors is None:
        return CLASSES, FILLS
    if isinstance(colors, str) or len(colors) < count:
        raise ValueError(f"colors must list a colour for each of {count} classes, not {colors!r}")
    return colors, [tuple(0.75 + 0.25 * np.array(to_rgb(colour))) for colour in colors]
