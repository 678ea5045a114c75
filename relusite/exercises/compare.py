"""Finds a point at which two ReLU networks differ, anywhere on the line or plane.

Cut the plane until both networks are affine on every cell. If they differ anywhere, they differ
at a corner or the middle of a cell. Some cells never end, though. So give the networks one more
input, w, which multiplies every bias. Now (x, y, w) stands for the point (x / w, y / w), and the
whole plane is the upper half of a cube: five flat faces, with infinity at w = 0.
"""

from collections.abc import Callable, Sequence
from itertools import zip_longest

import numpy as np

from relusite.arrays import Array
from relusite.geometry.plane import regions
from relusite.network import Network

# How wrong an answer is at each of some points. It is 0 where only rounding could be to blame.
Miss = Callable[[Array], Array]

# Three points (x, y, w) of each face, as `Network.slice` takes them. The top comes first.
FACES = np.array(
    [
        [(-1, -1, 1), (1, -1, 1), (-1, 1, 1)],
        *([(side, -1, 0), (side, 1, 0), (side, -1, 1)] for side in (1, -1)),
        *([(-1, side, 0), (1, side, 0), (-1, side, 1)] for side in (1, -1)),
    ]
)
NEAR_ZERO = 0.1 ** np.r_[1:20, 20:301:20]  # values of w on the way to infinity


def rounding(points: Array) -> Array:
    """Return the largest difference that counts as rounding at each point.

    >>> rounding(np.array([[0.0], [1e6]])).round(9)
    array([1.000e-09, 1.001e-06])
    """
    return 1e-9 + 1e-12 * np.abs(points).max(axis=1)


def cells(nets: Sequence[Network], box: Array) -> list[Array]:
    """Tile the box by polygons, on each of which every network is affine and has one class.

    >>> x, y = Network([([[1, 0]], [0])]), Network([([[0, 1]], [0])])
    >>> len(cells([x, y], np.array([[-1, 1]] * 2)))
    4
    """
    return regions(_side_by_side(nets).slice([0, 0, 1], [1, 0, 1], [0, 1, 1]), box).polygons


def worst_point(nets: Sequence[Network], miss: Miss, box: Array, beyond: bool) -> Array | None:
    """Return a point that `miss` finds wrong, in as few digits as will do, or None if none is.

    It is the worst point in the box. Failing that, it is the nearest that we find `beyond` it.

    >>> ramp = Network([([[1]], [-40])], output_activation="relu")
    >>> worst_point([ramp], lambda x: ramp(x)[:, 0], np.array([[-3, 3]]), beyond=True)
    array([80.])
    """
    points = _telling_points(nets, box, FACES if beyond else FACES[:1])
    misses = miss(points)
    if not misses.any():
        return None
    points, misses = points[misses > 0], misses[misses > 0]
    distance = np.maximum(
        np.abs((points - box.mean(axis=1)) * 2 / np.ptp(box, axis=1)).max(axis=1), 1
    )
    misses[distance > distance.min() * (1 + 1e-9)] = 0  # only the nearest count
    points = points[misses >= misses.max() * (1 - 1e-9)]

    before = int(np.log10(max(1, np.abs(points).max())))  # digits before the decimal point, less 1
    for decimals in range(-before, 15 - before):
        short = np.array([[round(value, decimals) + 0.0 for value in p] for p in points.tolist()])
        allowed = beyond | ((box[:, 0] <= short) & (short <= box[:, 1])).all(axis=1)
        found = np.where(allowed, miss(short), 0)
        if found.max() >= 0.9 * misses.max():
            return short[found.argmax()]
    return points[0]


def _telling_points(nets: Sequence[Network], box: Array, faces: Array) -> Array:
    """Return the middles and corners of all the cells, with the box as the top of the cube."""
    stretch = np.eye(3)
    stretch[: len(box), : len(box)] *= np.ptp(box, axis=1) / 2
    stretch[2, : len(box)] = box.mean(axis=1)
    joint, found = _side_by_side(nets), []
    for p, q, r in faces @ stretch:
        polygons = regions(joint.slice(p, q, r), ((0, 1), (0, 1))).polygons
        places = np.vstack([*(polygon.mean(axis=0) for polygon in polygons), *polygons])
        found.append(p + places @ [q - p, r - p])
    x, w = np.vstack(found)[:, : len(box)], np.vstack(found)[:, 2:]
    far = w[:, 0] < NEAR_ZERO[12]  # here the geometry's own rounding may hide a cell
    return np.vstack([x[~far] / w[~far], *(x[far] / each for each in NEAR_ZERO)])


def _side_by_side(nets: Sequence[Network]) -> Network:
    """Return one network of (x, y, w) that holds every unit of `nets`, outputs included."""
    # `sources[k]` picks the last units of network k out of the joint layer. w is the last of all.
    sources, layers = [np.eye(net.inputs, 3) for net in nets], []
    for own_layers in zip_longest(*(net.layers for net in nets)):
        w = np.eye(sources[0].shape[1])[-1]
        blocks = [
            layer[0] @ source + np.outer(layer[1], w) if layer else source[:0]
            for layer, source in zip(own_layers, sources)
        ]
        weights = np.vstack([*blocks, w])
        layers.append((weights, np.zeros(len(weights))))
        sources = np.split(np.eye(len(weights)), np.cumsum([len(block) for block in blocks]))[:-1]
    return Network(layers, output_activation="relu")
