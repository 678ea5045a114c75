"""The exact regions of a network with two inputs, and its decision boundary."""

from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array
from relusite.geometry import search
from relusite.geometry.cells import Polygons
from relusite.geometry.classes import Classes, lead
from relusite.geometry.rounding import FLOOR, SLACK, power_of_two
from relusite.geometry.sweep import LIMIT, Progress, sweep
from relusite.network import Network, require_network


class Regions:
    """A box tiled by convex polygons, on each of which a network is one affine map.

    In `polygons[i]` the output is `weights[i] @ point + biases[i]`. The shapes of `weights`
    and `biases` are (regions, outputs, 2) and (regions, outputs). `len()` counts the regions.
    `network` and `box` are what was tiled. If the network ends in a sigmoid or the like,
    "output" here means its `scores()`.

    >>> tiling = regions(Network([([[1, 0]], [0])], output_activation="relu"))
    >>> sorted(tiling.weights[:, 0].tolist())
    [[0.0, 0.0], [1.0, 0.0]]
    """

    def __init__(self, net: Network, box: Array, limit: int, progress: Progress) -> None:
        self.box, self.network = box, net
        # Measure from the box's point nearest to 0, in a power of two near its size, so as
        # to lose no digits.
        low, high = box.T
        self._origin = np.minimum(np.maximum(low, 0.0), high)
        self._scale = power_of_two(high - low)
        self._walls = (box.T - self._origin) / self._scale
        whole, axes = Polygons.box(*self._walls), np.diag(self._scale)
        self._cells, self._outputs = sweep(net.scores(), whole, self._origin, axes, limit, progress)
        self.weights: Array = self._outputs[:2].transpose(1, 2, 0) / self._scale + 0.0
        self.biases: Array = self._outputs[2] - self.weights @ self._origin
        self._divided: dict[object, Classes] = {}

    def __len__(self) -> int:
        return len(self._cells)

    def __repr__(self) -> str:
        return f"<Regions: {len(self):,} in the box {self.box.tolist()}>"

    def _repr_svg_(self) -> str | None:
        from relusite.drawing import pictures  # it is built on this module

        return pictures.of_regions(self)

    @cached_property
    def polygons(self) -> list[Array]:
        """Each region's corners, anticlockwise, as an array of shape (k, 2).

        >>> regions(Network([([[1, 1]], [0])]), box=((0, 2), (0, 1))).polygons[0].tolist()
        [[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [0.0, 1.0]]
        """
        return self._listed(self._cells)

    @cached_property
    def areas(self) -> Array:
        """Each region's area.

        >>> regions(Network([([[1, 0]], [0])], output_activation="relu")).areas
        array([2., 2.])
        """
        return self._cells.areas() * self._scale.prod()

    def boundary(self, level: float = 0.0, output: int | None = None) -> Array:
        """Return the segments between "output > level" and the rest, with shape (m, 2, 2).

        Each segment comes once, and the sides of the box are left out. With several outputs
        this is the boundary between the argmax classes, unless `output` picks one of them.

        >>> tiling = regions(Network([([[1, 0]], [0])]))
        >>> tiling.boundary(0.5).tolist()
        [[[0.5, 1.0], [0.5, -1.0]]]
        >>> tiling.boundary(7).shape
        (0, 2, 2)
        """
        edges = self._classes(level, output).edges()
        on_wall = (edges[:, None] == self._walls[:, None]).all(axis=2).any(axis=(1, 2))
        return self._origin + edges[~on_wall] * self._scale

    def locate(self, points: ArrayLike) -> Array:
        """Return the index of each point's region. The points have shape (n, 2).

        One point `(x, y)` gives one index. A point on an edge gets one of the regions that meet
        there. A point outside the box is a `ValueError`.

        >>> tiling = regions(Network([([[1, 0]], [0])], output_activation="relu"))
        >>> tiling.weights[tiling.locate([[0.5, 0], [-0.5, 0]]), 0]
        array([[1., 0.],
               [0., 0.]])
        """
        given = arrays.point_or_rows(points, 2, "the points", self.network.input_names)
        # A point on a side of the box moves in by a rounding error, so that a cell holds it.
        inner = self._walls + SLACK * (np.abs(self._walls) + FLOOR) * [[1], [-1]]
        placed = ((self._inside(given) - self._origin) / self._scale).clip(*inner)
        found = search.cells_holding(self._cells, placed.T)
        return found[0] if given.ndim == 1 else found

    def nearest_boundary(
        self, point: ArrayLike, level: float = 0.0, output: int | None = None
    ) -> Array:
        """Return the point of `boundary(level, output)` that is nearest to `point`.

        Only the box is searched. If the answer is nearer than every side of the box, it is the
        nearest in the whole plane. If not, a larger box may hold a nearer one. It is a
        `ValueError` if the point is outside the box, or the box holds no boundary.

        >>> regions(Network([([[1, 0]], [-0.5])])).nearest_boundary([0, 0.25])
        array([0.5 , 0.25])
        """
        start = self._inside(arrays.point(point, 2, "the point", self.network.input_names))[0]
        segments = self.boundary(level, output)
        if not len(segments):
            raise ValueError(
                f"there is no boundary in the box {self.box.tolist()}: try a larger one"
            )
        return search.nearest_on(segments, start)

    def area_above(self, level: float = 0.0, output: int | None = None) -> float:
        """Return the area on which the output is above `level`.

        With several outputs, `output` says which one.

        >>> regions(Network([([[1, 0]], [0])])).area_above(0.5)
        1.0
        """
        if output is None and self.network.outputs > 1:
            raise ValueError("the network has several outputs: pass output=, or use class_areas()")
        scores = self._scores(*self._checked(level, output))
        parts, _ = self._cells.positive_part(lead(scores[:, 1], scores[:, 0]), keep_flat=False)
        return float(parts.areas().sum() * self._scale.prod())

    def class_polygons(self, level: float = 0.0) -> list[list[Array]]:
        """Return, for each class, the convex polygons that it covers.

        With one output, class 1 is where the output is above `level`.

        >>> [len(part) for part in regions(Network([([[1, 0]], [5])])).class_polygons()]
        [0, 1]
        """
        parts, classes = self._classes(level, None).polygons()
        found: list[list[Array]] = [[] for _ in range(max(self.network.outputs, 2))]
        for corners, k in zip(self._listed(parts), classes.tolist()):
            found[k].append(corners)
        return found

    def class_areas(self, level: float = 0.0) -> Array:
        """Return the area that each class covers.

        >>> regions(Network([([[1, 0], [0, 0]], [0, 0.5])])).class_areas()
        array([1., 3.])
        """
        parts, classes = self._classes(level, None).polygons()
        areas = np.bincount(classes, parts.areas(), max(self.network.outputs, 2))
        return areas * self._scale.prod()

    def _inside(self, points: Array) -> Array:
        """Return the points with shape (n, 2), once they are known to be in the box."""
        points = points.reshape(-1, 2)
        outside = ((points < self.box[:, 0]) | (points > self.box[:, 1])).any(axis=1)
        if outside.any():
            raise ValueError(
                f"the point {points[outside][0].tolist()} is outside the box {self.box.tolist()}: "
                "pass a larger box to regions"
            )
        return points

    def _classes(self, level: float, output: int | None) -> Classes:
        """Divide the regions among the classes. The last answer is kept for a second call."""
        key = self._checked(level, output)
        if (classes := self._divided.get(key)) is None:
            classes = Classes(self._cells, self._scores(*key))
            self._divided = {key: classes}
        return classes

    def _scores(self, level: float, output: int | None) -> Array:
        """Return a line for each class in each region. One output competes with the level."""
        if output is None:
            return self._outputs.transpose(0, 2, 1)
        scores = np.zeros((5, 2, len(self)))
        scores[2, 0], scores[4, 0] = level, SLACK * abs(level)
        scores[:, 1] = self._outputs[:, :, output]
        return scores

    def _checked(self, level: float, output: int | None) -> tuple[float, int | None]:
        """Return the level, and the output to compare with it: `None` if they all compete."""
        height, outputs = arrays.finite(level, "the level"), self.network.outputs
        if height.ndim:
            raise ValueError("the level must be one number")
        if height != 0 and self.network.scores() is not self.network:
            final = self.network.activations[-1].name
            raise ValueError(
                f"these regions are of the scores before the final {final}, and the classes "
                "meet at level 0; for another score, use regions(net.scores())"
            )
        if output is None and outputs > 1:
            if height != 0:
                raise ValueError("the network has several outputs: pass output= with the level")
            return 0.0, None
        chosen = 0 if output is None else arrays.count(output, 0, "output")
        if chosen >= outputs:
            raise ValueError(f"there is no output {output}: they run from 0 to {outputs - 1}")
        return float(height), chosen

    def _listed(self, cells: Polygons) -> list[Array]:
        """Return each cell's corners in the caller's coordinates."""
        points = self._origin + cells.corners[:2].T * self._scale
        return [points[a:b] for a, b in pairwise([*cells.starts.tolist(), len(points)])]


def regions(
    net: Network,
    box: ArrayLike = ((-1, 1), (-1, 1)),
    *,
    limit: int = LIMIT,
    progress: Progress = None,
) -> Regions:
    """Tile the box `((x0, x1), (y0, y1))` by the on/off pattern of the network's units.

    The network needs two inputs; `Network.slice` makes one from a network that has more.
    Past `limit` regions the call stops with a `ValueError`. `progress` is called now and
    then with the number of regions finished so far; `progress=print` will do.

    >>> from relusite.constructions import diamond
    >>> tiling = regions(diamond(), box=((-2, 2), (-2, 2)))
    >>> len(tiling), len(tiling.boundary()), round(tiling.area_above(), 9)
    (9, 4, 14.0)
    """
    require_network(net)
    if net.inputs != 2:
        advice = "use pieces" if net.inputs == 1 else "choose a plane with net.slice(p, q, r)"
        raise ValueError(f"regions needs a network with 2 inputs, not {net.inputs}: {advice}")
    bounds = arrays.box(box, 2)
    if np.abs(bounds).max() > 1e150 or np.diff(bounds).min() < 1e-150:
        raise ValueError("the box is too large or too small: float64 cannot hold its areas")
    return Regions(net, bounds, limit, progress)
