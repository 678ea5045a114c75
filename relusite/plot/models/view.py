"""Reduces a model and its data to the one or two inputs that a picture has room for."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array
from relusite.drawing.views import ClassMap, class_map
from relusite.network import Network
from relusite.plot.style import axis_labels, checked_box

GRID = 200  # samples along each side of the box, for a smooth network
EXAMPLES = 200  # rows of the data, near which the copy of a model is checked
MARGIN = 0.06  # of the data's span, on each side
NOTE_ROOM = 0.05  # of that span, for each line of notes


class View:
    """`net` takes the chosen inputs alone, and `points` holds them for the `rows` that have any."""

    def __init__(self, model: Any, X: Any, features: Any, box: ArrayLike | None) -> None:
        if text := arrays.text_columns(X):  # a pipeline may drop these, so zeros can stand in
            X = X.copy()
            X[text] = 0
        table = _table(X)
        held = _means(table)
        net = _network(model, np.where(np.isnan(table[:EXAMPLES]), held, table[:EXAMPLES]))
        arrays.same_names(arrays.column_names(X), net.input_names, "X")
        table = table.reshape(len(table), -1)
        if table.shape[1] != net.inputs:
            raise ValueError(f"the model has {net.inputs} input(s), but X has shape {np.shape(X)}")
        names = list(column_labels(X) or net.input_names or _usual_names(net.inputs))
        (weights, biases), *later = net.layers
        used = np.flatnonzero(weights.any(axis=0)).tolist()
        chosen = _chosen(features, names, used)
        if wrong := [X.columns[k] for k in [*used, *chosen] if text and X.columns[k] in text]:
            raise ValueError(f"the column {wrong[0]!r} of X is needed, so it must be numbers")
        self.names = [names[k] for k in chosen]
        self.rows = ~np.isnan(table[:, chosen]).any(axis=1)
        self.points = table[:, chosen][self.rows]
        if not len(self.points):
            raise ValueError("X has no row with a value for each of the features to draw")

        held = held.ravel()
        held[chosen] = 0
        self.net = net.with_layers([(weights[:, chosen], weights @ held + biases), *later])
        self.threshold = float(net.activations[-1](0))
        self._others = len(set(used) - set(chosen))
        self._box = None if box is None else checked_box(box, len(chosen))

    @property
    def exact(self) -> bool:
        return all(activation.leak is not None for activation in self.net.activations)

    @property
    def notes(self) -> list[str]:
        """What a reader must be told of the picture."""
        missing, others = len(self.rows) - len(self.points), self._others
        notes = {
            "Smooth: sampled, not exact": not self.exact,
            "1 other input at its mean": others == 1,
            f"{others} other inputs at their means": others > 1,
            f"{missing:,} of {len(self.rows):,} points not shown: values missing": missing,
        }
        return [note for note, holds in notes.items() if holds]

    @property
    def note_room(self) -> float:
        return NOTE_ROOM * len(self.notes)

    @property
    def box(self) -> Array:
        """The caller's box, or else the data's span with a margin and with room for the notes."""
        if self._box is not None:
            return self._box
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        span = np.where(high > low, high - low, np.where(high == 0, 1, abs(high)))
        below = MARGIN + np.array([0, self.note_room])[: len(span)]
        return np.column_stack([low - below * span, high + MARGIN * span])

    def plane(self, net: Network, box: Array) -> ClassMap:
        return class_map(net if self.exact else net.__call__, box, 200_000, GRID)

    def frame(self, ax: Axes, box: Array) -> Axes:
        """Set the limits and the names of the axes."""
        ax.set(**dict(zip(("xlim", "ylim"), box)), **axis_labels(self.names))
        return ax


def column_labels(table: Any) -> arrays.Names:
    """Return the names of a DataFrame's columns, or the name of a Series."""
    name = getattr(table, "name", None)
    return arrays.column_names(table) or ((name,) if isinstance(name, str) else None)


def numbers(values: Any, name: str) -> Array:
    """Return `values` as floats, with NaN for any that are missing."""
    try:
        values = values.astype(float) if hasattr(values, "isna") else values  # pandas' NA
        array = arrays.plain(values).astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be numbers in rows of equal length: {error}") from None
    if np.isinf(array).any():
        raise ValueError(f"{name} has an infinite value")
    return array


def _usual_names(count: int) -> list[str]:
    return ["x", "y"][:count] if count <= 2 else [f"feature {k}" for k in range(count)]


def _table(X: Any) -> Array:
    table = numbers(X, "X")
    if not table.ndim or not table.size:
        raise ValueError(f"X must have one row for each point, but its shape is {table.shape}")
    return table[:, None] if table.ndim == 1 else table


def _means(table: Array) -> Array:
    """Return each column's mean, leaving out missing values."""
    if (empty := np.isnan(table).all(axis=0)).any():
        raise ValueError(f"column {empty.argmax()} of X has no values")
    return np.nanmean(table, axis=0)


def _network(model: Any, example: Array) -> Network:
    if isinstance(model, Network):
        return model
    if hasattr(model, "get_params"):
        return Network.from_sklearn(model, example)
    if hasattr(model, "state_dict"):
        return Network.from_torch(model, example)
    kind = type(model).__name__
    raise ValueError(f"expected a scikit-learn model, a torch module or a Network, not {kind}")


def _chosen(features: Any, names: list[Any], used: list[int]) -> list[int]:
    """Return the positions of the features, which are given by name or by position."""
    if features is None:
        if len(names) <= 2:
            return list(range(len(names)))
        if len(used) in (1, 2):
            return used
        raise ValueError(
            f"the model has {len(names)} inputs: choose two by name or position, "
            "as in features=(0, 1), and the others are held at their means"
        )
    count = len(names)
    places = {name: k for k, name in enumerate(names)} | {
        k: k % count for k in range(-count, count)
    }
    wanted = np.asarray(features, dtype=object).ravel().tolist()
    for feature in wanted:
        if feature not in places:
            raise ValueError(
                f"there is no feature {feature!r}: "
                f"give a position from 0 to {count - 1}, or a name from {names!r:.300}"
            )
    chosen = [places[feature] for feature in wanted]
    if len(chosen) not in (1, 2) or len(set(chosen)) < len(chosen):
        raise ValueError(f"features must be one column or two different ones, not {wanted}")
    return chosen
