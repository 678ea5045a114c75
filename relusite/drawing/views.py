"""A network in a box, as SVG paths: exact where that can be done, and sampled where it cannot."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import isqrt

import numpy as np

from relusite import arrays
from relusite.arrays import Array
from relusite.drawing import contours
from relusite.drawing.canvas import Canvas
from relusite.drawing.shapes import outline
from relusite.drawing.words import counted
from relusite.geometry.line import Pieces, pieces
from relusite.geometry.plane import Regions, regions
from relusite.network import Network

LIMIT = 20_000  # regions or pieces
MANY = 500  # polygons; from here on, joining them takes less time than writing them out


@dataclass(frozen=True, eq=False)
class Plane:
    """The classes of a network with two inputs. Each path is worked out when first asked for.

    It comes from an exact `tiling`, or else from `samples`, the outputs on a `contours.grid`.
    With one output, class 1 is where that is above `level`.

    >>> view = plane(Network([([[1, 0]], [0])]), Canvas(((-1, 1), (-1, 1)), 2, 2))
    >>> view.boundary, view.edges, len(view.fills), view.summary
    ('M1 0 1 2', 'M0 2 2 2 2 0 0 0z', 2, '1 region, 1 boundary segment')
    """

    canvas: Canvas
    tiling: Regions | None
    samples: Array | None = None
    level: float = 0.0

    @cached_property
    def cells(self) -> list[str]:
        """One path for each region."""
        return self.canvas.paths(self.tiling.polygons if self.tiling else [], closed=True)

    @property
    def edges(self) -> str:
        return "".join(self.cells)

    @cached_property
    def fills(self) -> list[str]:
        """One path for each class."""
        return [self.canvas.path(shapes, closed=True) for shapes in self.class_shapes]

    @cached_property
    def boundary(self) -> str:
        return self.canvas.path(self.sides)

    @cached_property
    def heights(self) -> Array:
        """The outputs at enough points to hold the lowest and highest in the box."""
        if self.tiling is None:
            return np.asarray(self.samples)
        polygons = self.tiling.polygons
        region = np.arange(len(polygons)).repeat([len(each) for each in polygons])
        slopes = self.tiling.weights[region] @ np.concatenate(polygons)[:, :, None]
        return slopes[:, :, 0] + self.tiling.biases[region]

    @property
    def summary(self) -> str:
        if self.tiling is None:
            count = isqrt(len(self.heights))
            return f"Sampled on a grid of {count} × {count}"
        sides = counted(len(self.sides), "boundary segment")
        return f"{counted(len(self.tiling), 'region')}, {sides}"

    @cached_property
    def class_shapes(self) -> list[list[Array]]:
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
            contours.above(np.where(winner == k, lead, own - best), self.canvas.box)
            for k, own in enumerate(scores.T)
        ]

    @cached_property
    def sides(self) -> list[Array]:
        """The boundary, as runs of points."""
        if self.tiling is not None:
            return list(self.tiling.boundary(self.level))
        runs = []  # what is left of the loops without their steps along the sides of the box
        for loop in (loop for loops in self.class_shapes[1:] for loop in loops):
            ring = np.vstack([loop, loop[:1]])
            walls = ring[:, :, None] == self.canvas.box
            along = (walls[:-1] & walls[1:]).any(axis=(1, 2))
            first, last = np.diff(along, prepend=True, append=True).nonzero()[0].reshape(-1, 2).T
            runs += [ring[a : b + 1] for a, b in zip(first, last)]
        return runs


@dataclass(frozen=True, eq=False)
class Graph:
    """Outputs `values`, joined by straight lines along `x`. They are the `pieces`, or samples.

    >>> from relusite.constructions import absolute
    >>> view = graph(absolute(), Canvas(((-1, 1), (0, 1)), 2, 1))
    >>> view.curves, view.edges, view.summary
    (['M0 0 1 1 2 0'], 'M1 1 1 0', '2 pieces')
    """

    canvas: Canvas
    x: Array
    values: Array
    pieces: Pieces | None

    @property
    def curves(self) -> list[str]:
        """One path for each output."""
        return self.canvas.paths(np.column_stack([self.x, y]) for y in self.values.T)

    @property
    def kinks(self) -> str:
        """A dot on each curve, wherever its slope changes."""
        if self.pieces is None:
            return ""
        before, after = self.pieces.slopes[:-1], self.pieces.slopes[1:]
        knot, output = (~np.isclose(before, after, rtol=1e-9, atol=0)).nonzero()
        places = np.column_stack([self.x[knot + 1], self.values[knot + 1, output]])
        return self.canvas.marks(places, radius=self.canvas.width // 90)

    @property
    def edges(self) -> str:
        """An upright line wherever a unit switches."""
        knots = self.x[1:-1] if self.pieces else self.x[:0]
        return self.canvas.path(np.column_stack([[x, x], self.canvas.box[1]]) for x in knots)

    @property
    def summary(self) -> str:
        if self.pieces is None:
            return f"Sampled at {counted(len(self.x), 'point')}"
        return counted(len(self.pieces), "piece")


def plane(net: Network, canvas: Canvas, limit: int = LIMIT, samples: int = 80) -> Plane:
    """Return the classes of `net`. It is sampled if it is smooth, or past `limit` regions.

    >>> from relusite import random_network
    >>> plane(random_network([2, 4, 1], activation="tanh"), Canvas([[0, 1]] * 2)).summary
    'Sampled on a grid of 80 × 80'
    """
    net = net.scores()
    with suppress(ValueError):
        return Plane(canvas, regions(net, canvas.box, limit=limit))
    return Plane(canvas, None, _sample(net, contours.grid(canvas.box, samples)))


def graph(net: Network, canvas: Canvas, limit: int = LIMIT, samples: int = 401) -> Graph:
    """Return the graph of `net`. It is sampled if it is smooth, or past `limit` pieces.

    >>> graph(Network([([[1]], [0])], output_activation="tanh"), Canvas([[0, 1]] * 2)).summary
    'Sampled at 401 points'
    """
    low, high = canvas.box[0]
    with suppress(ValueError):
        found = pieces(net, low, high, limit=limit)
        return Graph(canvas, found.points[:, 0], found.values, found)
    x = np.linspace(low, high, samples)
    return Graph(canvas, x, _sample(net, x), None)


def _sample(net: Network, points: Array) -> Array:
    with np.errstate(all="ignore"):
        return arrays.finite(net(points), "the network's values in the picture")
