"""The exact regions of a network with two inputs, and its decision boundary."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array
from relusite.geometry import search
from relusite.geometry.polygons import Polygons
from relusite.geometry.rounding import FLOOR, SLACK
from relusite.geometry.sweep import LIMIT, Progress, sweep
from relusite.network import Network, require_network


class Regions:
    """A box tiled by convex polygons, on each of which a network is one affine map.

    In `polygons[i]` the output is `weights[i] @ point + biases[i]`. The shapes of `weights`
    and `biases` are (regions, outputs, 2) and (regions, outputs). `len()` counts the regions.

    >>> tiling = regions(Network([([[1, 0]], [0])], output_activation="relu"))
    >>> sorted(tiling.weights[:, 0].tolist())
    [[0.0, 0.0], [1.0, 0.0]]
    """

    def __init__(
        self, cells: Polygons, maps: Array, box: Array, origin: Array, unit: Array
    ) -> None:
        self._cells, self._maps, self._origin, self._unit = cells, maps, origin, unit
        self.box = box
        self.weights: Array = maps[:2].transpose(1, 2, 0) / unit + 0.0
        self.biases: Array = maps[2] - self.weights @ origin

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
        return self._cells.areas() * self._unit.prod()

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
        scores = self._scores(level, output)
        found = [np.empty((0, 2, 2))]
        for winner in range(1, scores.shape[2]):  # of two neighbours, the higher class reports
            cells, region = _where_largest(self._cells, scores, winner)
            after = cells.following()
            tied = np.zeros(len(after), bool)
            for rival in range(winner):
                on_line = cells.sides(_lead(scores[:, region], winner, rival)) == 0
                tied |= on_line & on_line[after]
            points = cells.corners[:2].T
            found.append(np.stack([points[tied], points[after[tied]]], axis=1))
        edges = np.concatenate(found)
        walls = (self.box.T - self._origin) / self._unit
        on_wall = (edges[:, None] == walls[:, None]).all(axis=2).any(axis=(1, 2))
        return self._origin + _once_each(edges[~on_wall]) * self._unit

    def locate(self, points: ArrayLike) -> Array:
        """Return the index of each point's region. The points have shape (n, 2).

        One point `(x, y)` gives one index. A point on an edge gets one of the regions that meet
        there. A point outside the box is a `ValueError`.

        >>> tiling = regions(Network([([[1, 0]], [0])], output_activation="relu"))
        >>> tiling.weights[tiling.locate([[0.5, 0], [-0.5, 0]]), 0]
        array([[1., 0.],
               [0., 0.]])
        """
        given = arrays.finite(points, "the points")
        inside = self._inside(given[None] if given.shape == (2,) else given)
        walls = (self.box - self._origin[:, None]) / self._unit[:, None]
        walls += SLACK * (np.abs(walls) + FLOOR) * [1, -1]  # step off the sides of the box
        placed = ((inside - self._origin) / self._unit).clip(*walls.T)
        return search.cells_holding(self._cells, placed.T).reshape(given.shape[:-1])[()]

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
        start = self._inside(arrays.point(point, 2, "the point")[None])[0]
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
        if output is None and self._maps.shape[2] > 1:
            raise ValueError("the network has several outputs: pass output=, or use class_areas()")
        cells, _ = _where_largest(self._cells, self._scores(level, output), 1)
        return float(cells.areas().sum() * self._unit.prod())

    def class_polygons(self, level: float = 0.0) -> list[list[Array]]:
        """Return, for each class, the convex polygons that it covers.

        With one output, class 1 is where the output is above `level`.

        >>> [len(part) for part in regions(Network([([[1, 0]], [5])])).class_polygons()]
        [0, 1]
        """
        return [self._listed(cells) for cells in self._classes(level)]

    def class_areas(self, level: float = 0.0) -> Array:
        """Return the area that each class covers.

        >>> regions(Network([([[1, 0], [0, 0]], [0, 0.5])])).class_areas()
        array([1., 3.])
        """
        return np.array([cells.areas().sum() for cells in self._classes(level)]) * self._unit.prod()

    def _inside(self, points: Array) -> Array:
        """Return the points with shape (n, 2), once they are known to be in the box."""
        points = arrays.rows(points, 2, "the points")
        outside = ((points < self.box[:, 0]) | (points > self.box[:, 1])).any(axis=1)
        if outside.any():
            raise ValueError(
                f"the point {points[outside][0].tolist()} is outside the box {self.box.tolist()}: "
                "pass a larger box to regions"
            )
        return points

    def _classes(self, level: float) -> Iterator[Polygons]:
        scores = self._scores(level, None)
        return (_where_largest(self._cells, scores, k)[0] for k in range(scores.shape[2]))

    def _scores(self, level: float, output: int | None) -> Array:
        """Return one map for each class. A single output competes with the constant `level`."""
        outputs = self._maps.shape[2]
        if arrays.finite(level, "the level").ndim:
            raise ValueError("the level must be one number")
        if output is None and outputs > 1:
            if level != 0:
                raise ValueError("the network has several outputs: pass output= with the level")
            return self._maps
        if output is not None and arrays.count(output, 0, "output") >= outputs:
            raise ValueError(f"there is no output {output}: they run from 0 to {outputs - 1}")
        scores = np.zeros((5, len(self), 2))
        scores[2, :, 0], scores[4, :, 0] = level, SLACK * abs(level)
        scores[:, :, 1] = self._maps[:, :, output or 0]
        return scores

    def _listed(self, cells: Polygons) -> list[Array]:
        points = self._origin + cells.corners[:2].T * self._unit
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
    limits = arrays.finite(box, "the box")
    if limits.shape != (2, 2):
        raise ValueError(f"the box must be ((x0, x1), (y0, y1)), not {box!r}")
    low, high = limits.T
    if (low >= high).any():
        raise ValueError(f"the box {limits.tolist()} is empty or reversed: need x0 < x1, y0 < y1")
    if np.abs(limits).max() > 1e150 or (high - low).min() < 1e-150:
        raise ValueError("the box is too large or too small: float64 cannot hold its areas")
    # Measure from the box's point nearest to 0, in a power of two near its size. Both are exact.
    origin = np.clip(0.0, low, high)
    unit = np.ldexp(1.0, np.frexp(high - low)[1] - 1)
    whole = Polygons.box((low - origin) / unit, (high - origin) / unit)
    cells, maps = sweep(net, whole, origin, np.diag(unit), limit, progress)
    return Regions(cells, maps, limits, origin, unit)


def _lead(scores: Array, winner: int, rival: int) -> Array:
    """Return the lines `winner - rival`. Their slack adds up."""
    first, second = scores[:, :, winner], scores[:, :, rival]
    return np.concatenate([first[:3] - second[:3], first[3:] + second[3:]])


def _where_largest(cells: Polygons, scores: Array, winner: int) -> tuple[Polygons, Array]:
    """Return the part of the cells where `winner` scores highest, and each part's region."""
    region = np.arange(len(cells))
    for rival in range(scores.shape[2]):
        if rival == winner:
            continue
        lines = _lead(scores[:, :, [winner, rival]].take(region, axis=1), 0, 1)
        cells, kept = cells.positive_part(lines, keep_flat=winner < rival)  # ties go to the lower
        region = region[kept]
    return cells, region


def _once_each(edges: Array) -> Array:
    """Drop the second copy of an edge that the regions on both its sides have reported.

    That happens where the output only touches the level, as |x| does at 0. Sorting the
    midpoints along a direction that no network favours puts the copies next to each other.
    """
    edges = edges[(edges.sum(axis=1) @ [np.cos(1), np.sin(1)]).argsort(kind="stable")]
    length = np.abs(edges[:, 1] - edges[:, 0]).max(axis=1)
    gap = np.abs(edges[1:] - edges[:-1, ::-1]).max(axis=(1, 2))
    keep = length > 0
    keep[1:] &= gap > 16 * SLACK * (np.abs(edges[1:]).max(axis=(1, 2)) + FLOOR)
    return edges[keep]
