"""Many cells in one array: convex polygons, which can each be split along a line, or intervals.

Lists of unequal length, such as the polygons' corners, are stored end to end. Each is a *run*.
"""

from collections.abc import Sequence

import numpy as np

from relusite.arrays import Array
from relusite.geometry import rounding

cumsum = np.add.accumulate  # np.cumsum, with less overhead


def starts_of(counts: Array) -> Array:
    """Return where each run starts, given how many items each has."""
    return cumsum(counts) - counts


def ranges(begins: Array, counts: Array) -> tuple[Array, Array]:
    """Return `range(begin, begin + count)` as one run for each pair, and where each run starts."""
    starts = cumsum(counts) - counts
    numbers = (begins - starts).repeat(counts)
    numbers += np.arange(len(numbers))
    return numbers, starts


def next_in_run(counts: Array, starts: Array) -> Array:
    """Return the index of the next item, for every item. A run's first item follows its last."""
    ends = starts + counts
    after = np.arange(1, ends[-1] + 1 if len(ends) else 0)
    after[ends - 1] = starts
    return after


class Polygons:
    """Convex polygons, stored one after another with their corners anticlockwise.

    `corners` has one column for each corner. Its rows are x, y, and a, b, c of the equation
    ax + by + c = 0 of the edge to the next corner, with a² + b² = 1. `counts` says how many
    corners each polygon has, and `starts` which is its first.
    """

    def __init__(self, corners: Array, counts: Array, starts: Array | None = None) -> None:
        self.corners, self.counts = corners, counts
        self.starts = starts_of(counts) if starts is None else starts

    def __len__(self) -> int:
        return len(self.counts)

    @classmethod
    def box(cls, low: Array, high: Array) -> Polygons:
        """Return one rectangle, from its lower left and upper right corners."""
        (x0, y0), (x1, y1) = low, high
        ring = [(x0, y0, 0, 1, -y0), (x1, y0, 1, 0, -x1), (x1, y1, 0, 1, -y1), (x0, y1, 1, 0, -x0)]
        return cls(np.array(ring).T, np.array([4]))

    @classmethod
    def join(cls, groups: Sequence[Polygons]) -> Polygons:
        if len(groups) == 1:
            return groups[0]
        corners = np.concatenate([group.corners for group in groups], axis=1)
        return cls(corners, np.concatenate([group.counts for group in groups]))

    def take(self, which: Array) -> Polygons:
        counts = self.counts[which]
        corner, starts = ranges(self.starts[which], counts)
        return Polygons(self.corners.take(corner, axis=1), counts, starts)

    def between(self, start: int, stop: int) -> Polygons:
        if stop - start == len(self):
            return self
        first, counts = self.starts[start], self.counts[start:stop]
        return Polygons(self.corners[:, first : first + counts.sum()], counts)

    def following(self) -> Array:
        """Return the index of the next corner, for every corner."""
        return next_in_run(self.counts, self.starts)

    def firsts(self) -> Array:
        """Return each polygon's first corner."""
        return self.corners[:2].take(self.starts, axis=1)

    def centres(self) -> Array:
        return np.add.reduceat(self.corners[:2], self.starts, axis=1) / self.counts

    def bounds(self) -> tuple[Array, Array]:
        low = np.minimum.reduceat(self.corners[:2], self.starts, axis=1)
        return low, np.maximum.reduceat(self.corners[:2], self.starts, axis=1)

    def areas(self) -> Array:
        """Return the areas, by the shoelace formula from each polygon's own first corner."""
        x, y = self.corners[:2] - self.firsts().repeat(self.counts, axis=1)
        after = self.following()
        return np.add.reduceat(x * y[after] - y * x[after], self.starts) / 2

    def sides(self, lines: Array) -> Array:
        """Return each corner's side of its own polygon's line: 1, -1 or 0."""
        return _sides(self.corners[:2], lines.repeat(self.counts, axis=1))

    def corner_sides(self, owner: Array, lines: Array) -> tuple[Array, Array, Array, Array]:
        """Test polygon `owner[i]` against line `i`, for every `i`.

        Return a run of corners for each `i`, the runs' counts and starts, and each corner's side.
        """
        counts = self.counts[owner]
        corner, starts = ranges(self.starts[owner], counts)
        side = _sides(self.corners[:2].take(corner, axis=1), lines.repeat(counts, axis=1))
        return corner, counts, starts, side

    @staticmethod
    def reaches(side: Array, starts: Array) -> tuple[Array, Array]:
        """Say whether each run has a corner above its line, and whether it has one below."""
        seen = np.bitwise_or.reduceat(side - (side < 0), starts)  # above sets bit 0, below the sign
        return (seen & 1).view(bool), seen < 0

    def positive_part(self, lines: Array, keep_flat: Array | bool) -> tuple[Polygons, Array]:
        """Return what is left of each polygon above its own line, and each part's parent.

        `keep_flat` says what to do with a polygon on which the line is zero throughout.
        """
        side = self.sides(lines)
        above, below = self.reaches(side, self.starts)
        whole = (~below & (above | keep_flat)).nonzero()[0]
        crossed = (above & below).nonzero()[0]
        if not len(crossed):
            return self.take(whole), whole
        counts = self.counts[crossed]
        corner, starts = ranges(self.starts[crossed], counts)
        halves, sign = self.split(corner, counts, starts, side[corner], lines.take(crossed, 1))
        parts = Polygons.join([self.take(whole), halves.take((sign > 0).nonzero()[0])])
        return parts, np.concatenate([whole, crossed])

    def split(
        self, corner: Array, counts: Array, starts: Array, side: Array, lines: Array
    ) -> tuple[Polygons, Array]:
        """Split polygons, as `corner_sides` gives them, each along a line that crosses it.

        Return the two halves of each in turn, and the side of the line that each half is on.
        """
        # Going round, a polygon enters a new side twice. Each half runs from one entry to the next.
        after = next_in_run(counts, starts)
        ahead = side[after]
        entry = np.logical_and(ahead != side, ahead).nonzero()[0]
        if len(entry) > 2 * len(counts):
            entry = _true_entries(entry, ahead[entry], starts)
        half = np.arange(len(entry))
        polygon, other = half >> 1, half ^ 1  # halves 2k and 2k + 1 are those of polygon k
        at_corner = side[entry] == 0
        cuts = (lines[:3] / np.hypot(lines[0], lines[1])).take(polygon, 1)
        edge_end = self.corners[:2].take(corner[np.where(at_corner, entry, after[entry])], 1)
        x, y = _crossing(self.corners.take(corner[entry], 1), edge_end, cuts)

        # Copy each half's corners, with one to spare at each end for the two crossing points.
        count, start = counts[polygon], starts[polygon]
        kept = (entry[other] - entry) % count + 2 - at_corner[other]
        ring, first = ranges(entry - start, kept)
        corners = self.corners.take(ring % count.repeat(kept) + corner[start].repeat(kept), 1)
        last = (first + kept - 1)[other]
        corners[0][first], corners[1][first] = x, y
        for row, values in zip(corners, (x, y, *cuts)):
            row[last] = values
        return Polygons(corners, kept, first), ahead[entry]


class Intervals:
    """The one-dimensional counterpart of `Polygons`. The two rows of `ends` are low and high."""

    def __init__(self, ends: Array) -> None:
        self.ends = ends

    def __len__(self) -> int:
        return self.ends.shape[1]

    @classmethod
    def join(cls, groups: Sequence[Intervals]) -> Intervals:
        return cls(np.concatenate([group.ends for group in groups], axis=1))

    def between(self, start: int, stop: int) -> Intervals:
        return Intervals(self.ends[:, start:stop])

    def centres(self) -> Array:
        return (self.ends[:1] + self.ends[1:]) / 2

    def bounds(self) -> tuple[Array, Array]:
        return self.ends[:1], self.ends[1:]


def _sides(points: Array, lines: Array) -> Array:
    x, y = points[0], points[1]
    return rounding.sides(lines[0] * x + lines[1] * y + lines[2], np.abs(x) + np.abs(y), lines[3:])


def _true_entries(entry: Array, sign: Array, starts: Array) -> Array:
    """Keep two entries for each polygon, where rounding made it seem to enter a side twice."""
    polygon = starts.searchsorted(entry, "right") - 1
    counts = np.bincount(polygon)
    after = next_in_run(counts, starts_of(counts))
    true = np.sort(after[sign != sign[after]])
    first = polygon[true].searchsorted(np.arange(len(starts)))
    return entry[true[first[:, None] + [0, 1]]].ravel()


def _crossing(start: Array, end: Array, cuts: Array) -> Array:
    """Return where each edge meets its cut.

    This intersects two lines. Interpolating between the edge's ends would be as inexact
    as those ends are far away.
    """
    a, b, c = start[2], start[3], start[4]
    x, y = -a * c, -b * c  # where the edge's line is nearest to the origin
    slope = cuts[1] * a - cuts[0] * b
    slope[slope == 0] = 1  # the two lines are one: any point of the edge will do
    along = (cuts[0] * x + cuts[1] * y + cuts[2]) / slope
    point = np.array([x + along * b, y - along * a])
    low, high = np.minimum(start[:2], end), np.maximum(start[:2], end)
    return np.minimum(np.maximum(point, low, out=point), high, out=point)
