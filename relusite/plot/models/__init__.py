"""A whole figure of a model and its data, in one call."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array
from relusite.drawing.palette import INK
from relusite.plot import labels
from relusite.plot.models import classifier, regressor
from relusite.plot.models.look import Look
from relusite.plot.models.view import View
from relusite.plot.style import line_style


def model(
    model: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    features: Any = None,
    ax: Axes | None = None,
    box: ArrayLike | None = None,
    classes: Any = None,
    task: str | None = None,
    output: int = 0,
    colors: Any = None,
    edge_color: Any = None,
    edge_width: float | None = None,
    line_color: Any = INK,
    line_width: float = 1.5,
    **markers: Any,
) -> Axes:
    """Draw a scikit-learn model, a torch module or a `Network`, with its data.

    A classifier gets its classes, their boundary and a legend. A regressor gets shading and a
    colour bar, or a curve if it has one input. A smooth network is sampled, and a note says so.

    `features` picks one or two columns by name or position, and holds the others at their means.
    Columns that the model does not use need no picking, and may hold text.
    `box` replaces the box that fits the data. `classes` names the classes in order. If neither it
    nor the model does, labels count in sorted order, or a categorical's by their codes. `task` is
    `"classification"` or `"regression"`, for when the model and `y` do not make that plain.
    `output` picks which of a regressor's outputs to shade.

    `colors` lists a colour for each class or curve, or names a colour map for the shading.
    `edge_color` and `edge_width` style the regions' edges, and a width of 0 hides them.
    `line_color` and `line_width` style the boundary or the curve. Other options, such as
    `markersize`, style the points as in matplotlib's `plot`.

    >>> from relusite.constructions import diamond
    >>> ax = model(diamond(), [[0, 0], [2, 1], [-1, -2]], [0, 1, 1], classes=["in", "out"])
    >>> [text.get_text() for text in ax.get_legend().texts]
    ['in', 'out']
    """
    view = View(model, X, features, box)
    if task not in (None, "classification", "regression"):
        raise ValueError(f'the task must be "regression" or "classification", not {task!r}')
    places = len(np.unique(view.points[:, 0] + 1j * view.points[:, -1]))
    style = line_style(markers, markersize=np.clip(70 / np.sqrt(places), 1.5, 5))
    look = Look(colors, edge_color, edge_width, line_color, line_width, style)
    if task == "classification" or (
        not task and (classes is not None or _classifies(model, view, y))
    ):
        view.net = view.net.scores()
        return classifier.draw(ax, view, y, classes, look)
    if view.net.inputs == 1:
        return regressor.draw_curves(ax, view, y, look)
    return regressor.draw_shading(ax, view, y, output, look)


def _classifies(model: Any, view: View, y: Any) -> bool:
    """Ask the model if it knows. Otherwise go by `y`, and failing that by the outputs."""
    net = view.net
    if net.class_names or hasattr(model, "get_params"):
        return bool(net.class_names)
    if y is None:
        divides = net.inputs == 2 and (net.outputs > 1 or np.ptp(net.classify(view.points)) > 0)
        return divides or net.activations[-1].name == "sigmoid"
    table = arrays.plain(y)
    if net.outputs > 1:
        return table.size == len(view.rows) or classifier.is_one_hot(table)
    given = labels.read(y, len(view.rows))
    present = set(given) - {None}
    if any(isinstance(label, str) for label in present):
        return True
    if len(present) > 2 or any(label % 1 for label in present):
        return False
    return len(present) < 2 or not _fits_values(view, np.array(given, float)[view.rows])


def _fits_values(view: View, targets: Array) -> bool:
    """Say whether the output was fitted to two labels as numbers, say 0 and 1.

    It then divides them halfway, and a boundary at 0 would be in the wrong place.
    """
    points, targets = view.points[~np.isnan(targets)], targets[~np.isnan(targets)]
    if not targets.size:
        return False
    outputs, middle = view.net(points)[:, 0], (targets.min() + targets.max()) / 2
    upper = targets > middle
    better = ((outputs > middle) == upper).sum() > (view.net.classify(points) == upper).sum()
    return bool(better and np.mean((outputs - targets) ** 2) < targets.var())
