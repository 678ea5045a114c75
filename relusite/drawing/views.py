"""What a picture of a network holds, as arrays of points. It is exact if it can be, or sampled."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array
from relusite.drawing.outlines import contour, grid, outline
from relusite.drawing.words import counted
from relusite.geometry.line import Pieces, pieces
from relusite.geometry.plane import Regions, regions
from relusite.network import Network

Function = Callable[[Array], Array]  # from one row for each point, to one row of outputs for each

LIMIT = 20_000  # regions or pieces
MANY = 500  # polygons; from here on, joining them takes less time than drawing each
BATCH = 2000  # samples, few enough to stay in the processor's cache
PATIENCE = 2  # seconds before long work shows its progress


@dataclass(frozen=True, eq=False)
class ClassMap:
    """The classes in a box of the plane. Each part is worked out when first asked for.

    It comes from an exact `tiling`, or else from `samples`, the outputs on a `grid`, and then
    `reason` says why. With one output, class 1 is where that is above `level`.

    >>> view = class_map(Network([([[1, 0]], [0])]), ((-1, 1), (-1, 1)))
    >>> view.boundary[0].tolist(), len(view.fills), view.summary
    ([[0.0, 1.0], [0.0, -1.0]], 2, '1 region, 1 boundary segment')
    """

    box: Array
    tiling: Regions | None
    samples: Array | None = None
    reason: str = ""
    level: float = 0.0

    @property
    def cells(self) -> list[Array]:
        """The corners of each region. A sampled map has none."""
        return self.tiling.polygons if self.tiling else []

    @cached_property
    def heights(self) -> Array:
        """The outputs at the samples, or at the corners of each region in turn."""
        if self.tiling is None:
            return np.asarray(self.samples)
        region = np.arange(len(self.cells)).repeat([len(each) for each in self.cells])
        slopes = self.tiling.weights[region] @ np.concatenate(self.cells)[:, :, None]
        return slopes[:, :, 0] + self.tiling.biases[region]

    @property
    def summary(self) -> str:
        if self.tiling is None:
            count = isqrt(len(self.heights))
            return f"Sampled on a grid of {count} × {count}"
        segments = counted(len(self.boundary), "boundary segment")
        return f"{counted(len(self.tiling), 'region')}, {segments}"

    @cached_property
    def fills(self) -> list[list[Array]]:
        """For each class, the loops that fill it. Holes run clockwise."""
        if self.tiling is not None:
            classes = self.tiling.class_polygons(self.level)
            return [outline(part) if len(part) > MANY else part for part in classes]
        scores = self.heights
        if scores.shape[1] == 1:
            scores = np.column_stack([np.full(len(scores), self.level), scores])
        winner, (second, best) = scores.argmax(axis=1), np.sort(scores, axis=1)[:, -2:].T
        lead = np.maximum(best - second, 1e-300)  # the winner of a tie still leads
        return [
            contour(np.where(winner == k, lead, own - best), self.box)
            for k, own in enumerate(scores.T)
        ]

    @cached_property
    def boundary(self) -> list[Array]:
        """The lines between the classes, each as an array of points."""
        if self.tiling is not None:
            return list(self.tiling.boundary(self.level))
        lines = []  # what is left of the loops without their steps along the sides of the box
        for loop in (loop for loops in self.fills[1:] for loop in loops):
            ring = np.vstack([loop, loop[:1]])
            walls = ring[:, :, None] == self.box
            along = (walls[:-1] & walls[1:]).any(axis=(1, 2))
            first, last = np.diff(along, prepend=True, append=True).nonzero()[0].reshape(-1, 2).T
            lines += [ring[a : b + 1] for a, b in zip(first, last)]
        return lines


@dataclass(frozen=True, eq=False)
class Graph:
    """Outputs `values`, joined by straight lines along `x`.

    They are the ends of exact `pieces`, or else samples, and then `reason` says why.

    >>> from relusite.constructions import absolute
    >>> view = graph(absolute(), -1, 1)
    >>> view.curves[0].tolist(), view.kinks.tolist(), view.summary
    ([[-1.0, 1.0], [0.0, 0.0], [1.0, 1.0]], [[0.0, 0.0]], '2 pieces')
    """

    x: Array
    values: Array
    pieces: Pieces | None
    reason: str = ""

    @property
    def curves(self) -> list[Array]:
        """The points (x, y) of each output."""
        return [np.column_stack([self.x, y]) for y in self.values.T]

    @property
    def kinks(self) -> Array:
        """The points (x, y) at which a curve's slope changes. A sampled graph has none."""
        if self.pieces is None:
            return np.empty((0, 2))
        before, after = self.pieces.slopes[:-1], self.pieces.slopes[1:]
        knot, output = (~np.isclose(before, after, rtol=1e-9, atol=0)).nonzero()
        return np.column_stack([self.x[knot + 1], self.values[knot + 1, output]])

    @property
    def summary(self) -> str:
        if self.pieces is None:
            return f"Sampled at {counted(len(self.x), 'point')}"
        return counted(len(self.pieces), "piece")


def class_map(
    model: Function, box: ArrayLike, limit: int = LIMIT, samples: int = 80, batch: int = BATCH
) -> ClassMap:
    """Return the classes of a model with two inputs.

    It is sampled if it is smooth, has more than `limit` regions, or is not a `Network`.

    >>> from relusite import random_network
    >>> view = class_map(random_network([2, 4, 1], activation="tanh"), [[0, 1]] * 2)
    >>> view.summary, view.reason
    ('Sampled on a grid of 80 × 80', 'it is smooth')
    """
    sides = np.asarray(box, dtype=float)
    model = model.scores() if isinstance(model, Network) else model
    tiling, reason = _exact(model, lambda net: regions(net, sides, limit=limit), "regions")
    if tiling is not None:
        return ClassMap(sides, tiling)
    return ClassMap(sides, None, _sample(model, grid(sides, samples), batch), reason)


def graph(
    model: Function,
    low: float,
    high: float,
    limit: int = LIMIT,
    samples: int = 401,
    batch: int = BATCH,
) -> Graph:
    """Return the graph of a model with one input. It is sampled for the reasons of `class_map`.

    >>> graph(Network([([[1]], [0])], output_activation="tanh"), 0, 1).summary
    'Sampled at 401 points'
    """
    found, reason = _exact(model, lambda net: pieces(net, low, high, limit=limit), "pieces")
    if found is not None:
        return Graph(found.points[:, 0], found.values, found)
    x = np.linspace(low, high, samples)
    return Graph(x, _sample(model, x[:, None], batch), None, reason)


def is_smooth(net: Network) -> bool:
    """Say whether any activation is curved, which leaves the network with no flat pieces."""
    return any(activation.leak is None for activation in net.activations)


def _exact[Found](
    model: Function, find: Callable[[Network], Found], parts: str
) -> tuple[Found | None, str]:
    """Return the regions or pieces that `find` gives, or `None` and the reason why not."""
    if not isinstance(model, Network):
        return None, "it is not a Network"
    if is_smooth(model):
        return None, "it is smooth"
    try:
        return find(model), ""
    except ValueError:
        return None, f"it has too many {parts}"


def _sample(model: Function, points: Array, batch: int) -> Array:
    with np.errstate(all="ignore"):
        return arrays.finite(in_batches(model, points, batch), "the model's values in the picture")


def in_batches(model: Function, points: Array, batch: int) -> Array:
    """Run the model on `batch` points at a time. If that is slow, show progress on stderr."""
    start, parts = time.perf_counter(), []
    for first in range(0, len(points), batch):
        parts.append(model(points[first : first + batch]))
        if time.perf_counter() - start > PATIENCE:
            done = min(first + batch, len(points))
            message = f"\rRunning the model: {done:,} of {len(points):,} points"
            print(message, end="\n" if done == len(points) else "", file=sys.stderr, flush=True)
    return np.concatenate(parts)
