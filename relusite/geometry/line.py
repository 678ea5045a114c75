"""The exact linear pieces of a network along a segment."""

import reprlib
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array
from relusite.geometry.cells import Intervals
from relusite.geometry.rounding import power_of_two
from relusite.geometry.sweep import LIMIT, Progress, sweep
from relusite.network import Network, require_network


@dataclass(frozen=True, eq=False, repr=False)
class Pieces:
    """A network along a segment: straight between one knot and the next.

    `len()` counts the pieces. The knots are the two ends and every point between them at
    which a unit switches. `t` says how far along each knot is, from 0 to 1. `points` and
    `values` hold the input and output there. `slopes` has one row for each piece: the change
    in output over a distance of 1, going from start to end.

    >>> from relusite.constructions import absolute
    >>> graph = pieces(absolute(), -1, 3)
    >>> graph
    <Pieces: 2 from [-1.0] to [3.0]>
    >>> graph.t, graph.points.ravel(), graph.values.ravel(), graph.slopes.ravel()
    (array([0.  , 0.25, 1.  ]), array([-1.,  0.,  3.]), array([1., 0., 3.]), array([-1.,  1.]))
    """

    t: Array
    points: Array
    values: Array
    slopes: Array

    def __len__(self) -> int:
        return len(self.slopes)

    def __repr__(self) -> str:
        start, end = (reprlib.repr(point) for point in self.points[[0, -1]].tolist())
        return f"<Pieces: {len(self):,} from {start} to {end}>"

    def _repr_svg_(self) -> str | None:
        from relusite.drawing import pictures  # it is built on this module

        return pictures.of_pieces(self)


def pieces(
    net: Network, start: ArrayLike, end: ArrayLike, *, limit: int = LIMIT, progress: Progress = None
) -> Pieces:
    """Split the segment from `start` to `end` by the on/off pattern of the network's units.

    The network may have any number of inputs. `limit` and `progress` work as in `regions`.

    >>> from relusite.constructions import diamond, tent
    >>> len(pieces(tent(3), 0, 1)), len(pieces(diamond(), [-2, 0], [2, 0]))
    (8, 3)
    """
    require_network(net)
    first = arrays.point(start, net.inputs, "the segment's start", net.input_names)
    last = arrays.point(end, net.inputs, "the segment's end", net.input_names)
    if (first == last).all():
        raise ValueError("the segment is empty: start and end are the same point")
    if max(np.abs(first).max(), np.abs(last).max()) > 1e300:
        raise ValueError("the segment is too long for float64")
    # As in `regions`, measure from near 0 in a power of two, along the longest coordinate.
    axis = np.abs(last - first).argmax()
    span = last[axis] - first[axis]
    scale = power_of_two(span)
    direction = (last - first) / span * scale
    origin = first.copy()
    if np.abs(first).max() <= 2 * abs(span):
        origin[axis] = np.clip(0.0, *sorted([first[axis], last[axis]]))
        others = np.arange(net.inputs) != axis
        origin[others] += (origin[axis] - first[axis]) / scale * direction[others]
    ends = (np.array([[first[axis]], [last[axis]]]) - origin[axis]) / scale

    cells, maps = sweep(net, Intervals(ends), origin, direction[:, None], limit, progress)
    knots = np.append(cells.ends[0], ends[1])
    piece = np.minimum(np.arange(len(knots)), len(cells) - 1)
    points = origin + knots[:, None] * direction
    points[0], points[-1] = first, last
    return Pieces(
        t=(knots - knots[0]) / (knots[-1] - knots[0]),
        points=points,
        values=maps[0, piece] * knots[:, None] + maps[1, piece] + 0.0,
        slopes=maps[0] / np.hypot.reduce(direction, initial=0) + 0.0,
    )
