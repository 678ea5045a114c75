"""The algorithm: carry cells through one layer, and cut them wherever a unit switches.

Inside a cell, every unit so far is an affine function of the input: a map. An array of maps has
the shape (rows, cells, units), and its rows are one slope for each coordinate, then the constant.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from relusite.arrays import Array
from relusite.geometry import rounding


class LeakyLayer(NamedTuple):
    """A layer whose activation is made of two straight lines."""

    weights: Array  # one row for each input, one column for each unit
    biases: Array
    leak: float  # the activation's slope left of 0


class Batch(NamedTuple):
    """Some cells, and the units of one layer in them."""

    cells: Any  # Polygons or Intervals
    maps: Array
    live: Array  # the units that have maps; the others are 0 in all of these cells


Cut = Callable[[Any, Array, Array], Iterator[tuple[Any, Array]]]


def through(layer: LeakyLayer, batch: Batch, cut: Cut) -> Iterator[Batch]:
    """Take a batch through one layer. `cut` is `cutting.cut`, with its parts dealt into batches."""
    # 1. Each weighted sum is affine in a cell, so it is zero on a straight line.
    sums = _weighted_sums(batch.maps, layer.weights[batch.live], layer.biases)

    # 2. Drop the lines that miss the cell's bounding box.
    owner, lines, sometimes_on = _lines_nearby(layer, batch, sums)
    if layer.leak == 1:  # with no activation, nothing switches
        owner, lines = owner[:0], lines[:, :0]
    live = (sometimes_on | (layer.leak != 0)).nonzero()[0]  # a ReLU that stays off adds nothing
    sums = sums.take(live, axis=2)

    # 3. Split the cells until no line crosses any.
    for parts, parent in cut(batch.cells, owner, lines):
        # 4. In each part, a unit is on or off throughout. Its value at the centre says which.
        maps = sums.take(parent, axis=1)
        on = _values(maps, parts.centres()) > 0
        maps *= np.where(on, 1.0, layer.leak) if layer.leak else on.astype(float)
        yield Batch(parts, maps, live)


def outputs(layer: LeakyLayer, batch: Batch) -> Array:
    """Return the last layer's sums as lines. They have no activation, so they cut nothing."""
    weights = layer.weights[batch.live]
    sums = _weighted_sums(batch.maps, weights, layer.biases)
    terms = _terms(np.abs(batch.maps), weights, layer.biases)
    return np.concatenate([sums, rounding.slack_of(terms)])


def _lines_nearby(layer: LeakyLayer, batch: Batch, sums: Array) -> tuple[Array, Array, Array]:
    """Find the sums that may be zero on their cell's bounding box.

    Return the cell and the line of each, and say which units may be on in any cell.
    The rounding that is cleaned from those lines is cleaned from `sums` too.
    """
    magnitudes, weights = np.abs(batch.maps), layer.weights[batch.live]
    low, high = batch.cells.bounds()
    middle = _values(sums, (low + high) / 2)
    reach = _dot(np.abs(sums[:-1]), (high - low) / 2)  # how far a sum can move from there
    all_terms = _terms(np.ones(len(middle)) @ magnitudes, weights, layer.biases)
    reach += 4 * rounding.slack_of(all_terms).sum(axis=0)  # more rounding than any one cell has
    positive = (middle > 0).any(axis=0)
    near = np.abs(middle, out=middle) < reach

    # Only a few units come near zero in a batch, and only they need their terms cell by cell.
    switching = near.any(axis=0)
    few = switching.nonzero()[0]
    pairs = near.take(few, axis=1).ravel().nonzero()[0]
    owner = pairs // max(len(few), 1)
    terms = _flat(_terms(magnitudes, weights[:, few], layer.biases[few])).take(pairs, axis=1)
    index = owner * len(switching) + few[pairs - owner * len(few)]
    lines = rounding.cleaned(_flat(sums).take(index, axis=1), terms)
    for row, clean in zip(_flat(sums), lines):
        row[index] = clean
    return owner, lines, switching | positive


def _weighted_sums(maps: Array, weights: Array, biases: Array) -> Array:
    sums = maps @ weights
    sums[-1] += biases
    return sums


def _terms(magnitudes: Array, weights: Array, biases: Array) -> Array:
    """Return what the weighted sums would be if nothing in them cancelled."""
    return _weighted_sums(magnitudes, np.abs(weights), np.abs(biases))


def _values(maps: Array, points: Array) -> Array:
    """Return every map's value at one point of each cell."""
    return _dot(maps, np.concatenate([points, np.ones((1, points.shape[1]))]))


def _dot(maps: Array, factors: Array) -> Array:
    """Add up the rows of `maps`, each times its own factor for each cell."""
    return np.einsum("rcu,rc->cu", maps, factors)


def _flat(maps: Array) -> Array:
    """Return a view with one column for each pair of a cell and a unit."""
    return maps.reshape(len(maps), -1)
