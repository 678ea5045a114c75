"""Which cell holds a point, and which point of some segments is nearest to it."""

import numpy as np

from relusite.arrays import Array
from relusite.geometry.cells import Polygons

LEAN = np.tan(0.5)  # "down" leans by this slope, so that edges are seldom parallel to it


def cells_holding(cells: Polygons, points: Array) -> Array:
    """Return the cell of each point. The points have shape (2, n), and lie well inside the tiling.

    A cell's *floors* are the edges on its underside. Look down from a point: the first floor
    that you see belongs to its cell. So find the highest floor that is not above the point.

    The ends of the floors divide the points into upright strips. Each floor spans a run of
    strips, which is made of a few blocks of 1, 2, 4, ... strips. Floors never cross, so those
    that span one block lie in a stack, which can be bisected. This is a segment tree. Its time
    does not depend on the shapes of the cells.
    """
    x, y = points[0] + LEAN * points[1], points[1]
    order = x.argsort()
    x, y = x[order], y[order]
    reached = x.searchsorted(cells.corners[0] + LEAN * cells.corners[1])
    left, right = reached, reached[cells.following()]
    floors = (left < right).nonzero()[0]  # going anticlockwise, a floor runs from left to right
    a, b, c = cells.corners[2:, floors]
    slope, height = np.array([a, c]) / (LEAN * a - b)
    owner = cells.starts.searchsorted(floors, "right") - 1

    borders, spans = np.unique([left[floors], right[floors]], return_inverse=True)
    first, stop = spans.reshape(2, -1)
    block = borders.searchsorted(np.arange(len(x)), "right") - 1
    best, found = np.full(len(x), -np.inf), np.zeros(len(x), int)
    while (spanning := first < stop).any():
        # A floor gives up each end block that has no partner. The rest pair off into wider blocks.
        low, high = ((spanning & (end % 2 == 1)).nonzero()[0] for end in (first, stop))
        floor, home = np.concatenate([low, high]), np.concatenate([first[low], stop[high] - 1])
        middle = (x[borders[home]] + x[borders[home + 1] - 1]) / 2
        floor = floor[np.lexsort((slope[floor] * middle + height[floor], home))]
        stacks = np.bincount(home, minlength=len(borders))
        point, under = _bisect(slope[floor], height[floor], stacks, block, x, y)
        under = floor[under]
        seen = slope[under] * x[point] + height[under]
        higher = seen > best[point]
        best[point[higher]], found[order[point[higher]]] = seen[higher], owner[under[higher]]
        first, stop, block = (first + 1) // 2, stop // 2, block // 2
        borders = np.append(borders[:-1:2], len(x))
    return found


def _bisect(
    slope: Array, height: Array, stacks: Array, block: Array, x: Array, y: Array
) -> tuple[Array, Array]:
    """Return the points that have a floor under them in their block's stack, and the top one."""
    point = stacks[block].nonzero()[0]
    x, y, block = x[point], y[point], block[point]
    top = stacks.cumsum()[block] - 1
    under = start = top - stacks[block]
    for power in reversed(range(int(stacks.max()).bit_length())):
        probe = np.minimum(under + 2**power, top)
        under = np.where(slope[probe] * x + height[probe] <= y, probe, under)
    return point[under > start], under[under > start]


def nearest_on(segments: Array, point: Array) -> Array:
    """Return the point of the segments, of shape (m, 2, 2), that is nearest to `point`."""
    start, step = segments[:, 0], segments[:, 1] - segments[:, 0]
    length = np.hypot(*step.T)
    direction = step / np.maximum(length, np.finfo(float).tiny)[:, None]
    along = np.clip(((point - start) * direction).sum(axis=1), 0, length)
    feet = start + along[:, None] * direction
    return feet[np.hypot(*(feet - point).T).argmin()]
