"""Loops round an area: round many small polygons, or round the positive values of a grid."""

from collections import defaultdict
from collections.abc import Sequence
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike

from relusite.arrays import Array


def outline(polygons: Sequence[Array]) -> list[Array]:
    """Return loops that fill the same area as these anticlockwise polygons, with fewer corners.

    Neighbours walk a shared edge in opposite directions, so the two copies cancel. Every corner
    still has as many edges in as out, so what is left joins up. Holes run clockwise.

    >>> square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    >>> [len(loop) for loop in outline([square, square + [1, 0]])]
    [6]
    """
    if not polygons:
        return []
    corners, counts = np.concatenate(polygons), np.array([len(each) for each in polygons])
    # Corners are one if they agree to a billionth of the picture. A missed match only costs bytes.
    x, y = ((corners - corners.min(axis=0)) / (np.ptp(corners, axis=0) + 1e-300) * 999_999_937).T
    _, first, tail = np.unique(x.round() + 1j * y.round(), return_index=True, return_inverse=True)
    head, ends = np.roll(tail, -1), counts.cumsum()
    head[ends - 1] = tail[ends - counts]
    keys = np.minimum(tail, head) * len(first) + np.maximum(tail, head)
    edges, which = np.unique(keys, return_inverse=True)
    upwards = np.bincount(which, np.sign(head - tail)).astype(int)
    pairs = np.array(divmod(edges, len(first)))
    tail, head = np.where(upwards > 0, pairs, pairs[::-1]).repeat(np.abs(upwards), axis=1)
    return [corners[first[loop]] for loop in _loops(tail, head)]


def grid(box: ArrayLike, count: int) -> Array:
    """Return `count` × `count` evenly spaced points of the box, with its sides included.

    >>> grid(((0, 1), (5, 7)), 2).tolist()
    [[0.0, 5.0], [0.0, 7.0], [1.0, 5.0], [1.0, 7.0]]
    """
    x, y = (np.linspace(low, high, count) for low, high in np.asarray(box))
    return np.column_stack([x.repeat(count), np.tile(y, count)])


def contour(values: Array, box: ArrayLike) -> list[Array]:
    """Return anticlockwise loops round the part of the box where `values` are above 0.

    There is one value for each point of a `grid`. Holes run clockwise. This is "marching squares".

    >>> box = ((-1, 1), (-1, 1))
    >>> contour(0.5 - abs(grid(box, 3)).sum(axis=1), box)[0].tolist()
    [[0.0, -0.5], [0.5, 0.0], [0.0, 0.5], [-0.5, 0.0]]
    """
    # A rim of zeros lies right on top of the outermost points. It closes every loop.
    count = isqrt(values.size)
    side = count + 2
    heights = np.pad(values.reshape(count, count), 1).ravel()
    inside = (heights > 0).reshape(side, side).astype(np.int8)
    total = inside[:-1, :-1] + inside[1:, :-1] + inside[1:, 1:] + inside[:-1, 1:]
    column, row = (total % 4).nonzero()

    # Walking round a square, we leave the shape on one side and enter it on another. The loop
    # joins those two sides. A side is known by its two ends, the one inside the shape first.
    here = (column * side + row)[:, None] + [0, side, side + 1, 1]
    ahead = np.roll(here, -1, axis=1)
    change = inside.ravel()[ahead] - inside.ravel()[here]
    leaving = (here * side**2 + ahead)[change < 0]
    entering = (ahead * side**2 + here)[change > 0]
    found = _loops(leaving, entering)
    if not found:
        return []

    ends = np.array(divmod(np.concatenate(found), side**2))
    (high, low), (start, stop) = heights[ends], np.stack(divmod(ends, side), axis=-1)
    start, stop = np.clip([start - 1, stop - 1], 0, count - 1)
    share = (start + (high / (high - low))[:, None] * (stop - start)) / (count - 1)
    first, last = np.transpose(box)
    points = first * (1 - share) + last * share
    return np.split(points, np.cumsum([len(loop) for loop in found[:-1]], dtype=int))


def _loops(tails: Array, heads: Array) -> list[list[int]]:
    """Follow edges between numbered corners, each of which has as many edges in as out.

    >>> _loops(np.array([0, 5, 1, 6, 2]), np.array([1, 6, 2, 5, 0]))
    [[1, 2, 0], [6, 5]]
    """
    onward = defaultdict[int, list[int]](list)
    for tail, head in zip(tails.tolist(), heads.tolist()):
        onward[tail].append(head)
    found = []
    for corner in list(onward):
        loop = []
        while onward[corner]:
            corner = onward[corner].pop()
            loop.append(corner)
        if loop:
            found.append(loop)
    return found
