"""Labelled points: which class each label stands for, and that class's marker."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array
from relusite.drawing.palette import CLASSES, TARGET
from relusite.labels import distinct, match, read
from relusite.plot.shapes import painted
from relusite.plot.style import axes, dots, line_style, literal

Order = Sequence[Any]  # of labels
Matched = tuple[Order, dict[Any, int]]

MARKERS = "o^sDvPX*<>"
MAX_CLASSES = 1000
NO_LABEL = -1

_early = WeakKeyDictionary[Line2D, Any]()  # the labels of points drawn before any classes


def points(
    data: ArrayLike,
    labels: ArrayLike,
    *,
    classes: ArrayLike | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Draw labelled points: discs for class 0, triangles for class 1, then other shapes.

    `classes` lists the labels of class 0, class 1 and so on, as `model.classes_` does. Without
    it, points drawn with a network's classes take the matching colours. Elsewhere, labels from
    0 to 19 are the classes themselves, and others count in sorted order. A point whose label is
    NaN or `None` is a grey cross. Other options go to matplotlib's `plot`.

    >>> [line.get_marker() for line in points([[0, 0], [1, 1]], [0, 1]).lines]
    ['o', '^']
    """
    xy = arrays.rows(data, 2, "the points")
    given, ax = read_labels(labels, len(xy)), axes(ax)
    across, up = ax.get_xlabel(), ax.get_ylabel()
    if arrays.column_names(data) == (up, across):
        arrays.same_names((up, across), (across, up), "the points")
    present, style = distinct(given), line_style(style, markersize=4)
    if classes is None:
        order, number_of = _matched_somehow(present, painted(ax), categories(labels))
    else:
        order = read(classes)
        number_of = {label: k for k, label in enumerate(order)}
    names = [f"class {name}" for name in order]
    drawn = mark(ax, xy, numbered(given, number_of), names, CLASSES, style)
    if classes is None and not painted(ax) and not style.keys() & {"color", "marker"}:
        _early.update({line: order[k] for k, line in drawn.items() if k != NO_LABEL})
    return ax


def match_early_points(ax: Axes) -> None:
    """Give points that were drawn before the classes the markers that they would get now."""
    lines = {line: _early.pop(line) for line in ax.lines if line in _early}
    _, number_of = _matched_somehow(distinct(lines.values()), painted(ax))
    for line, label in lines.items():
        line.set(**_marker(number_of[label], CLASSES))


def _matched_somehow(present: list[Any], classes: Order, listed: Order = ()) -> Matched:
    """Like `matched`, but labels that match no class get colours that no class has."""
    found = matched(present, classes, listed) or matched(present, range(len(CLASSES)))
    after = {label: k for k, label in enumerate(present, len(classes))}
    return found or ([*classes, *present], after)


def matched(present: Order, classes: Order, listed: Order = ()) -> Matched | None:
    """Return what the labels call each class, and each label's class. `None` if that is unclear.

    Classes that have only numbers take any labels, if there is one for each: in the order in
    which they are `listed`, or else as they are sorted.

    >>> matched([3, 5], range(10))[1], matched([3, 5], range(2))[1], matched(["cat"], range(2))
    ({3: 3, 5: 5}, {3: 0, 5: 1}, None)
    """
    guesses = (listed, present) if list(classes) == list(range(len(classes))) else ()
    for order in (classes, *guesses):
        if len(order) == len(classes) and (number_of := match(present, order)) is not None:
            return order, number_of
    return None


def read_labels(labels: Any, count: int) -> list[Any]:
    """Return a label for each of `count` points, with `None` for any that are missing."""
    given = read(labels)
    if len(given) != count:
        raise ValueError(f"got {count} points and {len(given)} labels")
    return given


def categories(labels: Any) -> list[Any]:
    """Return a categorical's labels in the order of their codes. Other labels have none."""
    return read(getattr(getattr(labels, "dtype", None), "categories", []))


def numbered(labels: Order, number_of: dict[Any, int]) -> Array:
    """Return the number of each label's class."""
    if len(number_of) > MAX_CLASSES:
        raise ValueError(
            f"got {len(number_of):,} different labels, and a picture has room for {MAX_CLASSES:,}: "
            "are they measurements?"
        )
    try:
        return np.array([NO_LABEL if each is None else number_of[each] for each in labels], int)
    except KeyError as error:
        raise ValueError(f"the label {error} is not among the classes {list(number_of)}") from None


def mark(
    ax: Axes,
    xy: Array,
    classes: Array,
    names: Sequence[Any],
    colours: Sequence[Any],
    style: dict[str, Any],
) -> dict[int, Line2D]:
    """Draw each class's points, and return them by class. `style` has long option names."""
    # Other shapes and faces may have nothing but their edge to show.
    edged = style.keys() & {"marker", "markeredgecolor", "markerfacecolor", "fillstyle"}
    drawn = {}
    for k in np.unique(classes).tolist():
        if k == NO_LABEL:
            usual: dict[str, Any] = {"marker": "x", "color": TARGET, "label": "no label"}
        else:
            usual = _marker(k, colours) | {"label": literal(names[k])}
            usual["markeredgewidth"] = 1 if edged else 0
        drawn[k] = dots(ax, xy[classes == k], usual | style)
    return drawn


def _marker(k: int, colours: Sequence[Any]) -> dict[str, Any]:
    shape = MARKERS[(k + k // len(MARKERS)) % len(MARKERS)]  # 10 is blue, as 0 is
    return {"marker": shape, "color": colours[k % len(colours)]}
