"""How far a classifier is from the unit circle, measured exactly."""

import numpy as np

from relusite.arrays import Array
from relusite.geometry.plane import regions
from relusite.network import Network, require_network

BOX = ((-2.0, 2.0), (-2.0, 2.0))


def circle_error(net: Network) -> float:
    """Return the area of the box [−2, 2]² on which `net` gives the wrong class.

    The right class is 0 inside the unit circle and 1 outside. The area comes from the
    network's own regions and the circle's own arcs, with no sampling.

    >>> from relusite.constructions import diamond
    >>> round(circle_error(diamond()), 6)  # π - 2
    1.141593
    """
    require_network(net)
    if net.outputs > 2:
        raise ValueError(f"the circle has 2 classes, but the network has {net.outputs} outputs")
    tiling = regions(net, BOX)
    called_inside = tiling.class_polygons()[0]
    if not called_inside:
        return np.pi
    starts = np.concatenate(called_inside)
    ends = np.concatenate([np.roll(polygon, -1, axis=0) for polygon in called_inside])
    # Wrong: the part of class 0 outside the disc, and the part of the disc outside class 0.
    return float(_cross(starts, ends).sum() / 2 + np.pi - 2 * _area_in_disc(starts, ends))


def _area_in_disc(starts: Array, ends: Array) -> float:
    """Return how much of the polygons with these edges lies in the unit disc.

    Seen from the centre, an edge sweeps out a triangle while it is inside the disc, and a
    sector while it is outside. The signed areas add up to the answer.
    """
    step = ends - starts
    a = np.maximum((step**2).sum(axis=1), np.finfo(float).tiny)
    b, c = (starts * step).sum(axis=1), (starts**2).sum(axis=1) - 1
    root = np.sqrt(np.maximum(b * b - a * c, 0))  # solves |start + t step| = 1
    enter = starts + np.clip((-b - root) / a, 0, 1)[:, None] * step
    leave = starts + np.clip((-b + root) / a, 0, 1)[:, None] * step

    def angle(p: Array, q: Array) -> Array:
        # A sector's ends are at least 1 from the centre; for an empty one this gives 0.
        dot = (p * q).sum(axis=1)
        return np.where((p**2 + q**2).sum(axis=1) > 1.5, np.arctan2(_cross(p, q), dot), 0)

    return float((angle(starts, enter) + _cross(enter, leave) + angle(leave, ends)).sum() / 2)


def _cross(p: Array, q: Array) -> Array:
    return p[:, 0] * q[:, 1] - p[:, 1] * q[:, 0]
