"""A classifier's figure: its classes, their boundary, the points and a legend."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Patch

from relusite import arrays, labels
from relusite.arrays import Array
from relusite.drawing import outlines, views
from relusite.drawing.palette import CLASSES, FILLS, GREY, PAPER, TARGET, WRONG
from relusite.plot.markers import NO_LABEL, categories, mark, matched, numbered, read_labels
from relusite.plot.models.look import Look, add_caption, add_legend
from relusite.plot.models.predictor import Predictor
from relusite.plot.models.table import is_one_hot
from relusite.plot.models.view import View
from relusite.plot.shapes import paint
from relusite.plot.style import axes, literal


class Labelling:
    """A model's classes in the legend's order, and the true class of each row of X.

    `order[k]` is the model's number for the legend's class k. `labels` holds what `y` calls each
    class, and `names` what the legend does.
    """

    def __init__(self, model: Predictor, y: Any, classes: Any) -> None:
        own = model.classes or range(max(model.outputs.shape[1], 2))
        chosen = arrays.names(classes, len(own), "classes") or ()
        by_name = model.classes and labels.match(map(str, chosen), own)
        self.order = list(range(len(own)))
        if by_name and len(set(by_name.values())) == len(own):
            self.order = list(by_name.values())
        own = [own[k] for k in self.order]

        given, listed = _read(y, len(model.judged), own)
        present = labels.distinct(given)
        found = matched(present, chosen if chosen and set(present) <= set(chosen) else own, listed)
        if found is None:
            raise ValueError(
                f"cannot match the labels {present!r:.200} to the model's classes {own!r:.200}"
                ": pass classes=, with each class's label in order"
            )
        self.labels, number_of = found
        self.true = numbered(given, number_of)
        self.names = [_legend_name(*pair) for pair in zip(chosen or self.labels, own)]
        self.level = model.level
        if not model.classes and model.outputs.shape[1] == 1:
            values = self.true if any(isinstance(each, str) for each in present) else given
            targets = np.where(self.true == NO_LABEL, np.nan, np.array(values, float))
            self.level = fitted_level(model, targets)
        if not chosen and not model.classes and list(self.labels) == own:
            self.names = [f"class {k}" for k in own]
            if y is None and model.outputs.shape[1] == 1:  # nothing says that these are classes
                self.names = [f"output {sign} {self.level:.3g}" for sign in "≤>"]
        if any(label != own[k] for label, k in number_of.items()):
            self._check_order(self.true[model.judged], self.predicted(model.outputs), given)

    def predicted(self, outputs: Array) -> Array:
        """Return the class of each row of the model's outputs."""
        if outputs.shape[1] == 1:
            outputs = np.column_stack([np.full(len(outputs), self.level), outputs])
        return np.append(np.argsort(self.order), len(self.order))[outputs.argmax(axis=1)]

    def _check_order(self, true: Array, predicted: Array, given: list[Any]) -> None:
        """Refuse labels that were matched by their order alone, if another fits far better."""
        count = len(self.order)
        usable = (true != NO_LABEL) & (predicted < count)
        confusion = np.zeros((count, count), int)
        np.add.at(confusion, (predicted[usable], true[usable]), 1)
        best: dict[int, int] = {}  # pairs a predicted class with a true one, largest count first
        for place in np.argsort(-confusion, None).tolist():
            said, actual = divmod(place, count)
            if said not in best and actual not in best.values():
                best[said] = actual
        total = confusion.sum()
        now, then = total - confusion.trace(), total - confusion[*zip(*best.items())].sum()
        if then < 0.6 * now and now - then > 3 * np.sqrt(now + then):  # more than chance
            label_of = dict(enumerate(self.labels)) | dict(zip(self.true.tolist(), given))
            better = [label_of[best[k]] for k in np.argsort(self.order).tolist()]
            raise ValueError(
                f"only their order matches the labels to the model's classes, and it makes {now} "
                f"of {total} points wrong, where {better!r:.200} makes {then}. Pass that as "
                "classes=, or give y as the model's own class names or numbers"
            )


def fitted_level(model: Predictor, targets: Array) -> float:
    """Return where a single output divides two labels, which are numbers or NaN.

    One that was fitted to the labels as values, say 0 and 1, divides them halfway.
    """
    targets = targets[model.judged]
    outputs, targets = model.outputs[~np.isnan(targets), 0], targets[~np.isnan(targets)]
    if not targets.size:
        return model.level
    middle = (targets.min() + targets.max()) / 2
    right, usual = (np.sum((outputs > at) == (targets > middle)) for at in (middle, model.level))
    is_fit = right > usual and np.mean((outputs - targets) ** 2) < targets.var()
    return float(middle) if is_fit else model.level


def draw(ax: Axes | None, view: View, y: Any, given_classes: Any, look: Look) -> Axes:
    classes = Labelling(view.model, y, given_classes)
    names, true, count = classes.names, classes.true[view.shown], len(classes.names)
    colours, fills = _colours(look, count)
    box, points = view.box, view.points
    if len(box) == 1:  # each class gets a row for its points
        box = np.array([box[0], [min(true.min(), 0) - 0.5, count - 0.5]])
        points = np.column_stack([points, true])
    found = view.class_map(box, classes.level)
    areas = [*(found.fills[k] for k in classes.order), *found.fills[count:]]
    veil = _veil(view, box, count) if look.probability else None
    known_level = view.model.level if view.model.network else 0
    if classes.level != known_level:
        view.notes.append(f"The classes meet where the output is {classes.level:g}.")

    ax = view.frame(axes(ax), box)
    paint(ax, areas, found.boundary, classes.labels, fills, look.line_color, look.line_width)
    if veil is not None:
        ax.imshow(
            veil, extent=tuple(box.ravel()), origin="lower", aspect=ax.get_aspect(), zorder=1.2
        )
    look.draw_edges(ax, found.tiling, TARGET)
    if len(view.box) == 1:
        ax.set_yticks(range(count), [literal(name) for name in names])
    plain = {"marker": "o", "markeredgewidth": 0, "label": "data"} if y is None else {}
    # The points lie over the edges, but under the boundary, which dense data would bury.
    marks = mark(ax, points, true, names, colours, plain | {"zorder": 1.8} | look.markers)
    _ring_mistakes(ax, view, classes, points, look.markers["markersize"])

    entries: list[tuple[Any, str]] = []
    for k, (area, name) in enumerate(zip(areas, [*names, "no single class"])):
        swatch = Patch(facecolor=fills[k], linewidth=0)
        if area or k in marks:
            entries.append(((swatch, marks[k]) if k in marks else swatch, literal(name)))
    if y is not None and NO_LABEL in marks:
        entries.append((marks[NO_LABEL], "no label"))
    add_caption(ax, view.notes)
    if look.legend:
        add_legend(ax, entries, zoom=5 / np.clip(look.markers["markersize"], 1, 5))
    return ax


def _ring_mistakes(ax: Axes, view: View, classes: Labelling, points: Array, size: float) -> None:
    """Ring what the whole model gets wrong, and say how far a slice is true to it."""
    judged = view.model.judged[view.shown]
    true = classes.true[view.shown][judged]
    whole = classes.predicted(view.judged_outputs)
    model = "whole model" if view.is_slice else "model"
    if view.is_slice and len(whole):
        share = np.mean(whole == classes.predicted(view.projected_outputs()))
        percent = 100 if share == 1 else min(round(100 * share), 99)
        view.notes.append(f"This slice classes {percent}% of the points as the whole model does.")
    wrong, count = (whole != true) & (true != NO_LABEL), np.sum(true != NO_LABEL)
    if wrong.any():
        x, y = points[judged][wrong].T
        rings = ax.scatter(x, y, (2 * size + 1) ** 2, "none", edgecolors=WRONG, linewidths=size / 5)
        rings.set(zorder=2.5, gid="wrong")
        view.notes.append(f"Ringed: the {model} gets {wrong.sum():,} of {count:,} points wrong.")
    elif view.is_slice and count:
        view.notes.append(f"The whole model gets all {count:,} points right.")
    if not judged.all():
        view.notes.append(f"It cannot class the {np.sum(~judged):,} with missing values.")


def _veil(view: View, box: Array, count: int) -> Array:
    """Return an image that fades the fills to the ground's colour where the model is unsure."""
    size = min(100, view.grid_size(view.outputs))
    centres = outlines.grid(box + np.ptp(box, axis=1)[:, None] * [0.5, -0.5] / size, size)
    certainty = views.in_batches(
        lambda places: view.model.certainty(view.inputs(places)), centres, view.model.batch
    )
    doubt = ((1 - certainty) / (1 - 1 / count)).clip(0, 1).reshape(size, size).T
    view.notes.append(f"The colours fade as a class's probability falls from 1 to 1/{count}.")
    return np.dstack([np.full((size, size, 3), to_rgb(PAPER)), doubt])


def _read(y: Any, count: int, own: Sequence[Any]) -> tuple[list[Any], Sequence[Any]]:
    """Return each point's label, and the order in which `y` itself lists its labels, if it does."""
    if y is None:
        return [None] * count, ()
    if not is_one_hot(y):
        return read_labels(y, count), categories(y)
    numbers, columns = arrays.plain(y).argmax(axis=1), arrays.column_names(y)
    if columns and matched(columns, own, columns):
        return read_labels(np.array(columns)[numbers], count), columns
    return read_labels(numbers, count), ()


def _legend_name(name: Any, own: Any) -> str:
    """A class that the model calls by another word shows both, so that a mix-up can be seen."""
    is_renamed = isinstance(own, str) and str(name).casefold() != own.casefold()
    return f"{name} ({own})" if is_renamed else str(name)


def _colours(look: Look, count: int) -> tuple[Sequence[Any], list[Any]]:
    """Return the classes' marker colours, and their paler fills, with a last one for no class."""
    colours = CLASSES if look.colors is None else look.colors
    if look.colors is not None and (isinstance(colours, str) or len(colours) < count):
        raise ValueError(f"colors must list a colour for each of {count} classes, not {colours!r}")
    fills: Sequence[Any] = FILLS
    if look.colors is not None or look.probability:
        strength = 0.45 if look.probability else 0.25
        fills = [tuple(1 - strength * (1 - np.array(to_rgb(colour)))) for colour in colours]
    return colours, [*(fills[k % len(fills)] for k in range(count)), GREY]
