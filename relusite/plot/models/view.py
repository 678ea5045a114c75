"""Chooses the line or plane of a model's inputs that a picture shows."""

import time
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import isqrt
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array
from relusite.drawing import views
from relusite.drawing.palette import INK, PAPER
from relusite.drawing.words import counted
from relusite.network import Network
from relusite.plot.models.predictor import Predictor
from relusite.plot.style import axis_labels

MARGIN = 0.06  # of the data's span, on each side
MAX_GRID, MIN_GRID = 200, 20  # samples along each side of the box
SECONDS = 10  # for the samples of a slow model, which gets a coarser grid
MAX_REGIONS, WORK = 200_000, 2 * 10**10  # a large network may have WORK / its weights
FEW = 10  # a column with no more values than this may hold categories


class View:
    """The inputs `origin + place @ axes`. `points` holds the place of each row that is `shown`.

    `notes` gathers what a reader must be told of the picture.
    """

    def __init__(self, model: Predictor, features: Any, at: Any, box: ArrayLike | None) -> None:
        table, net = model.table, model.network
        usual = "xy" if table.width <= 2 else [f"feature {k}" for k in range(table.width)]
        names = list(table.names or model.names or usual)[: table.width]
        used = np.flatnonzero(net.layers[0][0].any(axis=0)) if net else np.arange(table.width)
        categories = _categories(model)
        if features is not None:
            columns = _positions(features, names)
        else:
            free = [k for k in range(table.width) if k not in categories]
            columns = [k for k in free if k in used or table.width <= 2] or free
        for k in table.text:
            if k in columns or (k in used and not model.takes_text):
                raise ValueError(f"the column {names[k]!r} of X is needed, so it must be numbers")

        self.model, self.shown = model, ~np.isnan(table.values[:, columns]).any(axis=1)
        self.judged_outputs = model.outputs[self.shown[model.judged]]
        values = table.values[self.shown][:, columns]
        if not len(values):
            raise ValueError("X has no row with a value for each of the features to draw")
        through = table.usual_row(categories) if at is None else table.row(at)

        self.notes: list[str] = []
        if len(columns) <= 2:
            self.names, centre, scale = [names[k] for k in columns], 0.0, 1.0
            directions = np.eye(len(columns))
        else:
            self.names = ["principal component 1", "principal component 2"]
            centre, scale, directions = _principal_components(values)
            self.notes.append(f"The plane of two principal components of {len(columns)} inputs.")
        self.points = (values - centre) / scale @ directions.T
        place = (through[columns] - centre) / scale @ directions.T
        self.axes = np.zeros((len(directions), table.width))
        self.axes[:, columns] = directions * scale
        self.origin = through - place @ self.axes
        self.box = self._fitting_box() if box is None else arrays.box(box, len(self.axes))

        others = set(used) - set(columns)
        self.is_slice = bool(others) or len(columns) > 2
        self.star = None if at is None else place
        if at is not None:
            self.notes.append("The slice goes through the chosen row (star).")
        elif others:
            held = "mean or commonest value" if others & set(categories) else "mean"
            self.notes.append(f"{counted(len(others), 'other input')} held at the {held}.")
        if model.picked:
            self.notes.append(f"This is output {model.output!r} of those that the model returns.")
        if missing := np.sum(~self.shown):
            self.notes.append(f"{missing:,} of {len(self.shown):,} points lack values to draw.")

    def inputs(self, places: Array) -> Array:
        """Return the model's inputs at these places. A line ignores a second coordinate."""
        return self.origin + places[:, : len(self.axes)] @ self.axes

    def outputs(self, places: Array) -> Array:
        """Return the real model's outputs at these places."""
        return self.model(self.inputs(places))

    def projected_outputs(self) -> Array:
        """Return what `judged_outputs` become when each point is moved into the picture."""
        places = self.points[self.model.judged[self.shown]]
        return views.in_batches(self.outputs, places, self.model.batch)

    def class_map(self, box: Array, level: float | None) -> views.ClassMap:
        """Return the classes that meet at `level`. With `None`, only the heights matter."""
        source, reason = self._source(2, values=level != self.model.level)
        limit = MAX_REGIONS
        if isinstance(source, Network):
            limit = min(limit, WORK // sum(weights.size for weights, _ in source.layers))
            level = (level or 0) - self.model.level  # a view is of the scores
        found = views.class_map(source, box, limit, self.grid_size(source), self.model.batch)
        self._note_sampling(found, reason)
        return replace(found, level=level or 0.0)

    def graph(self) -> views.Graph:
        source, reason = self._source(1, values=True)
        low, high = self.box[0]
        found = views.graph(source, low, high, MAX_REGIONS, 1000, self.model.batch)
        self._note_sampling(found, reason)
        return found

    def grid_size(self, function: views.Function) -> int:
        """Time one batch, and return how many samples to take along each side of the box."""
        start = time.perf_counter()
        function(np.resize(self.points[:, [0, -1]], (self.model.batch, 2)))
        affordable = SECONDS * self.model.batch / (time.perf_counter() - start + 1e-9)
        return min(max(isqrt(int(affordable)), MIN_GRID), MAX_GRID)

    def frame(self, ax: Axes, box: Array) -> Axes:
        """Set the limits and the names of the axes, and mark the row that `at` chose."""
        ax.set(**dict(zip(("xlim", "ylim"), box)), **axis_labels(self.names))
        if self.star is not None:
            height = ax.transData if len(self.star) == 2 else ax.get_xaxis_transform()
            x, y = np.append(self.star, 0.03)[:2]
            ax.scatter(x, y, 150, PAPER, marker="*", edgecolors=INK, zorder=4, transform=height)
        return ax

    def _fitting_box(self) -> Array:
        """Return a box round the points. It has no margin if the model fails there, as logs do."""
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        size = np.where(high == 0, 1, abs(high))  # for a column with only one value
        for margin in MARGIN, 0:
            room = np.where(high > low, margin * (high - low), MARGIN * size)
            box = np.column_stack([low - room, high + room])
            try:
                arrays.finite(self.outputs(np.array([*product(*box)])), "its values in the picture")
                return box
            except ValueError as error:
                cause = error
        raise ValueError(f"choose where the model works, with features= or box=: {cause}")

    def _source(self, count: int, values: bool) -> tuple[views.Function, str]:
        """Return the copy on `count` coordinates, or else a function to sample and the reason.

        A copy has the model's classes, but not always its `values`: it has no final softmax.
        """
        net = self.model.network
        if net is None:
            return self.outputs, self.model.reason
        (weights, biases), *later = net.layers
        slopes = np.pad(weights @ self.axes.T, [(0, 0), (0, count - len(self.axes))])
        sliced = net.with_layers([(slopes, weights @ self.origin + biases), *later])
        some = self.inputs(self.points[:20])
        if values and (views.is_smooth(net) or not _close(net(some), self.model(some))):
            return self.outputs, "it is smooth"
        return sliced, ""

    def _note_sampling(self, found: views.ClassMap | views.Graph, reason: str) -> None:
        if found.reason:
            self.notes.append(f"Not exact, but {found.summary.lower()}: {reason or found.reason}.")


def _close(a: Array, b: Array) -> bool:
    return a.shape == b.shape and bool(abs(a - b).max() <= 0.01 * abs(b).max())


def _principal_components(values: Array) -> tuple[Any, Any, Array]:
    """Return each column's mean and spread, and the first two components of the standard scores."""
    if len(values) < 3:
        raise ValueError("principal components need three rows of X: choose features=(0, 1)")
    centre, scale = values.mean(axis=0), np.where(np.ptp(values, axis=0), values.std(axis=0), 1)
    directions = np.linalg.svd((values - centre) / scale, full_matrices=False)[2][:2]
    largest = directions[[0, 1], abs(directions).argmax(axis=1)]
    return centre, scale, directions * np.sign(largest)[:, None]


def _categories(model: Predictor) -> list[int]:
    """Return the columns that have no values in between, and so must be held at a real one.

    Text is such. So are columns of a few whole numbers, if a slight nudge to them makes the
    model fail or jump, as an encoder does.
    """
    table, text = model.table, list(model.table.text)
    if model.network:
        return text
    values = table.values[model.judged]
    whole = np.flatnonzero(~(values % 1 > 0).any(axis=0)).tolist()
    few = [k for k in whole if k not in text and len(np.unique(values[:, k])) <= FEW]
    if not few or len(few) + len(text) == table.width:
        return text
    rows = values[:100]
    nudged = rows - 1e-3 * np.isin(np.arange(table.width), few)
    with suppress(ValueError):
        if _close(model(nudged), model(rows)):
            return text
    return text + few


def _positions(features: Any, names: list[Any]) -> list[int]:
    """Return the positions of the features, which are given by name or by position."""
    places = {name: k for k, name in enumerate(names)}
    places |= {k: k % len(names) for k in range(-len(names), len(names))}
    wanted = np.asarray(features, dtype=object).ravel().tolist()
    for feature in wanted:
        if feature not in places:
            raise ValueError(
                f"there is no feature {feature!r}: "
                f"give a position from 0 to {len(names) - 1}, or a name from {names!r:.300}"
            )
    chosen = [places[feature] for feature in wanted]
    if len(chosen) not in (1, 2) or len(set(chosen)) < len(chosen):
        raise ValueError(f"features must be one column or two different ones, not {wanted}")
    return chosen
