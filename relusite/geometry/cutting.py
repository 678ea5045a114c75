"""Step 3 of the algorithm: split cells until none of their lines crosses them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from relusite.arrays import Array
from relusite.geometry import rounding
from relusite.geometry.cells import Intervals, Polygons, cumsum, ranges, starts_of

MAX_PAIRS = 20_000  # (polygon, line) pairs tested in one round; this bounds the memory


def cut[Cells: (Polygons, Intervals)](
    cells: Cells, owner: Array, lines: Array
) -> Iterator[tuple[Cells, Array]]:
    """Cut cell `owner[i]` along line `i`, for every `i`. `owner` is in ascending order.

    Yield the parts in groups, each with the index of every part's parent.
    """
    if isinstance(cells, Intervals):
        yield _cut_intervals(cells, owner, lines)
    else:
        yield from _cut_polygons(cells, owner, lines)


def _cut_intervals(cells: Intervals, owner: Array, lines: Array) -> tuple[Intervals, Array]:
    """Cut the intervals at their lines' roots. Return the parts, and each one's parent."""

    def sides(points: Array, lines: Array) -> Array:
        return rounding.sides(lines[0] * points + lines[1], np.abs(points), lines[2:])

    low, high = sides(cells.ends.take(owner, axis=1), lines)
    crossed = (low * high < 0).nonzero()[0]
    roots = -lines[1, crossed] / lines[0, crossed]
    order = roots.argsort()  # the intervals are in order, so this sorts by owner too
    roots, owner, lines = roots[order], owner[crossed[order]], lines[:, crossed[order]]

    # Two neighbouring roots are one if either line is zero at the other's root.
    distinct = np.ones(len(roots), bool)
    distinct[1:] = sides(roots[:-1], lines[:, 1:]) * sides(roots[1:], lines[:, :-1]) != 0
    roots, owner = roots[distinct], owner[distinct]

    lows = np.insert(cells.ends[0], owner + 1, roots)
    parent = np.insert(np.arange(len(cells)), owner + 1, owner)
    return Intervals(np.stack([lows, np.append(lows[1:], cells.ends[1, -1])])), parent


class _Round(NamedTuple):
    """Polygons that may need more splitting, and the lines that may still cross them."""

    polygons: Polygons
    owner: Array
    lines: Array
    parent: Array


def _split_once(now: _Round) -> tuple[Array, _Round | None]:
    """Split each polygon along one line that crosses it.

    Return how many lines crossed each polygon, and the halves if there are any.
    """
    polygons, owner, lines, parent = now
    if not len(owner):
        return np.zeros(len(polygons), int), None

    # A line crosses a polygon that has corners on both its sides.
    corner, counts, starts, side = polygons.corner_sides(owner, lines)
    crosses = np.logical_and(*Polygons.reaches(side, starts))
    pairs = crosses.nonzero()[0]
    crossings = np.bincount(owner[pairs], minlength=len(polygons))
    if not len(pairs):
        return crossings, None

    # Split each crossed polygon along the middle one of its lines.
    crossed = crossings.nonzero()[0]
    choices = crossings[crossed]
    chosen = pairs[cumsum(choices) - 1 - choices // 2]
    counts = counts[chosen]
    tested, starts = ranges(starts[chosen], counts)
    halves, _ = polygons.split(corner[tested], counts, starts, side[tested], lines.take(chosen, 1))

    # Both halves inherit the other lines that crossed it.
    crosses[chosen] = False
    others = choices - 1
    for_halves = others.repeat(2)
    inherited, _ = ranges(starts_of(others).repeat(2), for_halves)
    lines = lines.take(crosses.nonzero()[0][inherited], axis=1)
    owner = np.arange(len(halves)).repeat(for_halves)
    return crossings, _Round(halves, owner, lines, parent[crossed].repeat(2))


def _cut_polygons(cells: Polygons, owner: Array, lines: Array) -> Iterator[tuple[Polygons, Array]]:
    """Repeat `_split_once` until no line crosses. If the pairs grow too many, half must wait."""
    waiting = [_Round(cells, owner, lines, np.arange(len(cells)))]
    while waiting:
        now: _Round | None = waiting.pop()
        seen = []
        while now:
            if len(now.owner) > MAX_PAIRS and now.owner[0] < now.owner[-1]:
                half = max(now.owner[len(now.owner) // 2], now.owner[0] + 1)
                waiting.append(_between(now, half, len(now.polygons)))
                now = _between(now, 0, half)
            crossings, halves = _split_once(now)
            seen.append((now.polygons, now.parent, crossings))
            now = halves

        polygons, parents, counts = zip(*seen)
        uncrossed = (np.concatenate(counts) == 0).nonzero()[0]
        yield Polygons.join(polygons).take(uncrossed), np.concatenate(parents)[uncrossed]


def _between(now: _Round, start: int, stop: int) -> _Round:
    """Return the round for some of the polygons."""
    pairs = slice(*now.owner.searchsorted([start, stop]))
    polygons, owner = now.polygons.between(start, stop), now.owner[pairs] - start
    return _Round(polygons, owner, now.lines[:, pairs], now.parent[start:stop])
