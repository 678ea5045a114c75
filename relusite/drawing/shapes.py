"""Joins many small shapes into a few loops, which are cheaper to draw."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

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
    return [corners[first[loop]] for loop in loops(tail, head)]


def loops(tails: Array, heads: Array) -> list[list[int]]:
    """Follow edges between numbered corners, each of which has as many edges in as out.

    >>> loops(np.array([0, 5, 1, 6, 2]), np.array([1, 6, 2, 5, 0]))
    [[1, 2, 0], [6, 5]]
    """
    onward = defaultdict[int, list[int]](list)
    for tail, head in zip(tails.tolist(), heads.tolist()):
        onward[tail].append(head)
    found = []
    for corner in list(onward):
        loop = []
        while onward[corner]:
            loop.append(corner := onward[corner].pop())
        if loop:
            found.append(loop)
    return found
