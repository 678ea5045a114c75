"""Turns shapes in a box into SVG paths. The screen's numbers are whole, and its y runs down."""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from relusite.arrays import Array
from relusite.formula import number

# The markers of the classes: corners, turn in degrees, and how far out each side's middle is.
MARKS = [
    *[(6, 0, 1), (3, 0, 0), (4, 45, 0), (4, 0, 0), (3, 180, 0)],
    *[(4, 0, 0.35), (4, 45, 0.35), (5, 0, 0.45), (3, 90, 0), (3, 270, 0)],
]


class Canvas:
    """The box `((x0, x1), (y0, y1))`, stretched over a screen of `width` by `height`.

    >>> canvas = Canvas(((-2, 2), (0, 1)), 400, 100)
    >>> canvas.to_screen([1, 1]), canvas.from_screen([300, 0])
    (array([300,   0]), array([1., 1.]))
    """

    def __init__(self, box: ArrayLike, width: int = 2000, height: int = 2000) -> None:
        self.box, self.width, self.height = np.array(box, dtype=float), width, height
        (left, right), (bottom, top) = self.box
        self._corner = np.array([left, top])
        self._step = np.array([(right - left) / width, (bottom - top) / height])

    def to_screen(self, points: ArrayLike) -> Array:
        places = (np.asarray(points) - self._corner) / self._step
        return np.rint(np.clip(places, -1e8, 1e8)).astype(int)

    def from_screen(self, places: ArrayLike) -> Array:
        return np.asarray(places) * self._step + self._corner

    def paths(self, shapes: Iterable[Array], closed: bool = False) -> list[str]:
        """Return one path for each shape, which is an array of corners.

        >>> Canvas(((0, 4), (0, 4)), 4, 4).paths([np.eye(2), 2 * np.eye(2)], closed=True)
        ['M1 4 0 3z', 'M2 4 0 2z']
        """
        shapes = list(shapes)
        if not shapes:
            return []
        numbers = list(map(str, self.to_screen(np.concatenate(shapes)).ravel().tolist()))
        ends = np.cumsum([0, *(shape.size for shape in shapes)]).tolist()
        return [f"M{' '.join(numbers[a:b])}{'z' * closed}" for a, b in pairwise(ends)]

    def path(self, shapes: Iterable[Array], closed: bool = False) -> str:
        """Return all the shapes as one path.

        >>> Canvas(((0, 4), (0, 4)), 4, 4).path([np.eye(2), 2 * np.eye(2)])
        'M1 4 0 3M2 4 0 2'
        """
        return "".join(self.paths(shapes, closed))

    def marks(self, points: ArrayLike, k: int = 0, radius: int = 15) -> str:
        """Return a path with the marker of class `k` at each point: a disc, a triangle, and so on.

        >>> Canvas(((0, 4), (0, 4)), 400, 400).marks([[1, 1]], 2, radius=9)
        'M100 300m-8 -8 0 16 16 0 0 -16z'
        """
        shape = _mark(k, radius)
        places = self.to_screen(np.reshape(points, (-1, 2))).tolist()
        return "".join(f"M{x} {y}{shape}" for x, y in places)

    def ticks(self, count: int = 5) -> list[list[tuple[int, str]]]:
        """Return the round numbers along x and along y, each with its place on the screen.

        >>> Canvas(((-1, 1.2), (2000, 2025)), 220, 100).ticks(3)
        [[(0, '−1'), (100, '0'), (200, '1')], [(100, '2000'), (60, '2010'), (20, '2020')]]
        """
        axes = []
        for axis, (low, high) in enumerate(self.box.tolist()):
            values = round_numbers(low, high, count)
            places = self.to_screen(np.column_stack([values, values]))[:, axis]
            axes.append(list(zip(places.tolist(), labels(values))))
        return axes


def round_up(value: float) -> float:
    """Return the first of 1, 2, 5 and 10, times a power of ten, that reaches a positive `value`.

    >>> round_up(0.13), round_up(5), round_up(501)
    (0.2, 5.0, 1000.0)
    """
    power = math.floor(math.log10(value))
    steps = (float(f"{digit}e{power}") for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= value * (1 - 1e-9))


def round_numbers(low: float, high: float, count: int) -> Array:
    """Return evenly spaced round numbers from `low` to `high`, with at most `count` gaps.

    >>> round_numbers(-0.1, 0.7, 4)
    array([0. , 0.2, 0.4, 0.6])
    """
    step = round_up((high - low) / count)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return np.array([k * step for k in range(first, last + 1)])


def labels(values: Iterable[float]) -> list[str]:
    """Write round numbers with all the digits that they have, and none of float64's rounding.

    >>> labels([0.1 * 3, 1000.0001, 2e-9])
    ['0.3', '1000.0001', '2×10⁻⁹']
    """
    return [number(value, 15) if abs(value) < 1e9 else _large(value) for value in values]


def _large(value: float) -> str:
    return number(value, len(f"{abs(value):.14e}".split("e")[0].rstrip("0")) - 1)


def _mark(k: int, radius: int) -> str:
    if k % len(MARKS) == 0:
        arc = f"a{radius} {radius} 0 1 0"
        return f"m-{radius} 0{arc} {2 * radius} 0{arc} -{2 * radius} 0"
    corners, turn, waist = MARKS[k % len(MARKS)]
    reach = np.resize([1.3, 1.3 * waist], 2 * corners) if waist else np.full(corners, 1.3)
    angles = np.radians(turn) + 2 * np.pi * np.arange(len(reach)) / len(reach)
    places = np.rint(-radius * reach * [np.sin(angles), np.cos(angles)]).astype(int).T
    return f"m{' '.join(map(str, np.diff(places, axis=0, prepend=0).ravel().tolist()))}z"
