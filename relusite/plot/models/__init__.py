"""A whole figure of a model and its data, in one call.

`table` reads the data, `predictor` runs the model, and `view` chooses the plane to show.
`classifier` or `regressor` then draws it.
"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.drawing.palette import INK
from relusite.plot.markers import read_labels
from relusite.plot.models import classifier, regressor
from relusite.plot.models.look import Look
from relusite.plot.models.predictor import Predictor
from relusite.plot.models.table import InputTable, is_one_hot
from relusite.plot.models.view import View
from relusite.plot.style import line_style


def model(
    model: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    features: Any = None,
    at: Any = None,
    ax: Axes | None = None,
    box: ArrayLike | None = None,
    classes: Any = None,
    task: str | None = None,
    output: int | str = 0,
    probability: bool = False,
    legend: bool = True,
    colors: Any = None,
    edge_color: Any = None,
    edge_width: float | None = None,
    line_color: Any = INK,
    line_width: float = 1.5,
    **markers: Any,
) -> Axes:
    """Draw anything that predicts, with its data: an estimator, a torch module or a function.

    A classifier gets its classes, their boundary and a legend, with a ring on each point that it
    gets wrong. A regressor gets shading and a colour bar, or a curve if it has one input.
    What cannot be copied into an exact `Network` is sampled, and a caption says why.

    `features` picks one or two columns by name or position. Without it, more than two inputs are
    drawn on the plane of their first two principal components. Such a slice goes through the
    columns' means, or through `at`, which is a row or its position in `X`.
    `box` replaces the box that fits the data.

    `classes` names the classes in order. If they are the model's own names, it only orders them.
    Labels that match by order alone are refused if another order fits far better. `task` is
    `"classification"` or `"regression"`, for when the model and `y` do not make that plain.
    `output` picks from a tuple or dict that the model returns, or else which output to shade.

    `probability=True` fades each class where it is less likely. `legend=False` leaves out the
    legend or the colour bar.
    `colors` lists a colour for each class or curve, or names a colour map for the shading.
    `edge_color` and `edge_width` style the regions' edges, and a width of 0 hides them.
    `line_color` and `line_width` style the boundary or the curve. Other options, such as
    `markersize`, style the points as in matplotlib's `plot`.

    >>> from relusite.constructions import diamond
    >>> ax = model(diamond(), [[0, 0], [2, 1], [-1, -2]], [0, 1, 1], classes=["in", "out"])
    >>> [text.get_text() for text in ax.get_legend().texts]
    ['in', 'out']
    """
    if task not in (None, "classification", "regression"):
        raise ValueError(f'the task must be "regression" or "classification", not {task!r}')
    if task is None and (classes is not None or probability):
        task = "classification"
    predictor = Predictor(model, InputTable(X), y, task, output)
    view = View(predictor, features, at, box)
    places = len(np.unique(view.points, axis=0))
    style = line_style(markers, markersize=np.clip(70 / np.sqrt(places), 1.5, 5))
    look = Look(legend, probability, colors, edge_color, edge_width, line_color, line_width, style)
    task = task or predictor.task
    if task == "classification" or (task is None and _are_scores(view, y)):
        return classifier.draw(ax, view, y, classes, look)
    if len(view.axes) == 1:
        return regressor.draw_curves(ax, view, y, look)
    return regressor.draw_shading(ax, view, y, look)


def _are_scores(view: View, y: Any) -> bool:
    """Say whether the outputs stand for classes: by `y`, or failing that by themselves."""
    model, outputs = view.model, view.model.outputs
    if y is None:
        divides = outputs.shape[1] > 1 or 0 < np.mean(outputs > model.level) < 1
        is_sigmoid = model.network is not None and model.level == 0.5
        return bool(is_sigmoid or (divides and len(view.axes) == 2))
    if outputs.shape[1] > 1:
        return arrays.plain(y).size == len(view.shown) or is_one_hot(y)
    given = read_labels(y, len(view.shown))
    present = set(given) - {None}
    if any(isinstance(label, str) for label in present):
        return True
    if len(present) > 2 or any(label % 1 for label in present):
        return False
    return classifier.fitted_level(model, np.array(given, float)) == model.level
