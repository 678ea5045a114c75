"""Where a function is positive, estimated from its values on a grid ("marching squares")."""

from math import isqrt

import numpy as np
from numpy.typing import ArrayLike

from relusite.arrays import Array
from relusite.drawing.shapes import loops


def grid(box: ArrayLike, count: int) -> Array:
    """Return `count` × `count` evenly spaced points of the box, with its sides included.

    >>> grid(((0, 1), (5, 7)), 2).tolist()
    [[0.0, 5.0], [0.0, 7.0], [1.0, 5.0], [1.0, 7.0]]
    """
    x, y = (np.linspace(low, high, count) for low, high in np.asarray(box))
    return np.column_stack([x.repeat(count), np.tile(y, count)])


def above(values: Array, box: ArrayLike) -> list[Array]:
    """Return anticlockwise loops round the part of the box where `values` are above 0.

    There is one value for each point of a `grid`. Holes run clockwise.

    >>> box = ((-1, 1), (-1, 1))
    >>> above(0.5 - abs(grid(box, 3)).sum(axis=1), box)[0].tolist()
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
    found = loops(leaving, entering)
    if not found:
        return []

    ends = np.array(divmod(np.concatenate(found), side**2))
    (high, low), (start, stop) = heights[ends], np.stack(divmod(ends, side), axis=-1)
    start, stop = np.clip([start - 1, stop - 1], 0, count - 1)
    share = (start + (high / (high - low))[:, None] * (stop - start)) / (count - 1)
    first, last = np.transpose(box)
    points = first * (1 - share) + last * share
    return np.split(points, np.cumsum([len(loop) for loop in found[:-1]], dtype=int))
