"""A flat view of an input space that has too many dimensions to draw."""

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array


class Plane:
    """The plane through three examples, with coordinates that keep lengths and angles.

    `p` is at (0, 0), `q` on the positive x axis, and `r` above it. `points` holds those three
    places, and `box` fits round them with a margin. `net.on(plane)` is a network with two inputs.

    >>> plane = Plane([1, 1, 1], [1, 1, 5], [1, 4, 1])
    >>> plane.points.tolist(), plane.box.tolist()
    ([[0.0, 0.0], [4.0, 0.0], [0.0, 3.0]], [[-1.0, 5.0], [-1.0, 4.0]])

    An example may have any shape, such as an image's. It is flattened row by row.
    """

    def __init__(self, p: ArrayLike, q: ArrayLike, r: ArrayLike) -> None:
        self.input_names = next(filter(None, map(arrays.point_names, (p, q, r))), None)
        for each in (p, q, r):
            arrays.same_names(arrays.point_names(each), self.input_names, "each example")
        examples = [arrays.finite(each, "an example").ravel() for each in (p, q, r)]
        if len(set(lengths := [len(each) for each in examples])) > 1:
            raise ValueError(f"the three examples must have the same length, not {lengths}")
        self.origin, sides = spanned(*examples)
        axes, places = np.linalg.qr(sides.T)  # two axes of length 1, at a right angle
        signs = np.sign(places.diagonal())
        self.axes: Array = (axes * signs).T
        self.points: Array = np.vstack([[0, 0], places.T * signs]) + 0.0
        margin = np.ptp(self.points, axis=0).max() / 4
        self.box: Array = np.array([self.points.min(0) - margin, self.points.max(0) + margin]).T

    def __repr__(self) -> str:
        return f"<Plane in {len(self.origin)} dimensions>"

    def to_input(self, xy: ArrayLike) -> Array:
        """Return the input at one place (x, y) of the plane, or at each of several.

        >>> Plane([1, 1, 1], [1, 1, 5], [1, 4, 1]).to_input([2, 1])
        array([1., 2., 3.])
        """
        return self.origin + arrays.point_or_rows(xy, 2, "places on the plane") @ self.axes

    def from_input(self, points: ArrayLike) -> Array:
        """Return the place (x, y) of one input, or of each of several.

        A point off the plane gets the nearest place on it, where its class may be another.

        >>> Plane([1, 1, 1], [1, 1, 5], [1, 4, 1]).from_input([[1, 2, 3], [9, 2, 3]])
        array([[2., 1.],
               [2., 1.]])
        """
        inputs = arrays.point_or_rows(points, len(self.origin), "the points", self.input_names)
        return (inputs - self.origin) @ self.axes.T


def spanned(p: Array, q: Array, r: Array) -> tuple[Array, Array]:
    """Return `p`, and the steps from it to `q` and `r`, if the three fix a plane."""
    sides = np.array([q - p, r - p])
    reach = np.abs(sides).max(axis=1, keepdims=True, initial=0)
    # Each step is rounded in proportion to the points themselves, however short it is.
    rounding = np.finfo(float).eps * np.linalg.norm(np.abs([p, q, r]).max(axis=0)[sides.any(0)])
    if not reach.all() or np.linalg.matrix_rank(sides / reach, 4 * rounding / reach.min()) < 2:
        raise ValueError("the three points lie on one line, so they do not fix a plane")
    return p, sides
