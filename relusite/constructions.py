"""The networks that the lessons build by hand."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array
from relusite.network import Network


def unit(weight: float = 1.0, bias: float = 0.0) -> Network:
    """Return the single unit ReLU(weight · x + bias).

    >>> unit(2, -1)([0, 0.5, 2]).ravel()
    array([0., 0., 3.])
    """
    return Network([([[weight]], [bias])], output_activation="relu")


def absolute() -> Network:
    """Return |x| as ReLU(ReLU(x) + ReLU(−x)).

    >>> absolute()([-2, 0, 3]).ravel()
    array([2., 0., 3.])
    """
    return Network([([[1], [-1]], [0, 0]), ([[1, 1]], [0])], output_activation="relu")


def diamond(bias: float = -1.0, threshold: float = 0.0) -> Network:
    """Return the sum of the four units ReLU(±x ± y + bias), minus `threshold`.

    By default it is 0 on the diamond |x| + |y| ≤ 1 and positive outside it.

    >>> diamond().classify([[0, 0], [0.5, 0.5], [0.6, 0.6]])
    array([0, 0, 1])
    """
    return _sum_of_units([[1, 1], [-1, 1], [-1, -1], [1, -1]], bias, threshold)


def octagon(apothem: float) -> Network:
    """Return the diamond's four units, set to outline a regular octagon.

    The apothem is the distance from the centre to a side.

    >>> octagon(1).classify([[0.99, 0], [1.01, 0], [0.7, 0.7], [0.72, 0.72]])
    array([0, 1, 0, 1])
    """
    s = apothem * (2 - np.sqrt(2))
    return diamond(-s, np.sqrt(2) * s)


def interpolate(function: Callable[[float], float], knots: ArrayLike) -> Network:
    """Return the network that joins the points (x, function(x)) at the increasing `knots`.

    It has one unit for each piece. Each output weight is a change of slope.

    >>> net = interpolate(lambda x: x**2, [0, 1, 2, 3])
    >>> net.layers[1][0], net([2, 2.5]).ravel()
    (array([[1., 2., 2.]]), array([4. , 6.5]))
    """
    x = arrays.finite(knots, "the knots")
    if x.ndim != 1 or len(x) < 2 or (np.diff(x) <= 0).any():
        raise ValueError("the knots must be a list of two or more increasing numbers")
    y = arrays.finite([function(knot) for knot in x], "the function's values")
    changes = np.diff(np.diff(y) / np.diff(x), prepend=0)
    return Network([(np.ones((len(x) - 1, 1)), 0 - x[:-1]), ([changes], y[:1])])


def best_apothem(sides: int) -> float:
    """Return the apothem at which a regular polygon differs least from the unit circle.

    >>> round(best_apothem(4), 6)  # 2/√5
    0.894427
    """
    return float(np.cos(np.arctan(np.tan(np.pi / arrays.count(sides, 3, "sides")) / 2)))


def polygon(sides: int, apothem: float | None = None) -> Network:
    """Return one unit for each side of a regular polygon. Class 0 is the polygon.

    By default its corners lie on the unit circle. `apothem` moves its sides to that distance.

    >>> polygon(3).classify([[0.49, 0], [0.51, 0], [-0.99, 0]])
    array([0, 1, 0])
    """
    normals = _normals(arrays.count(sides, 3, "sides"))
    return _sum_of_units(normals, -np.cos(np.pi / sides) if apothem is None else -apothem, 0)


def doubled_polygon(units: int) -> Network:
    """Return `units` units whose class 0 is the inscribed regular polygon with twice the sides.

    >>> from relusite import regions
    >>> len(regions(doubled_polygon(3), ((-2, 2), (-2, 2))).boundary())
    6
    """
    angle = np.pi / (2 * arrays.count(units, 3, "units"))
    return _sum_of_units(_normals(units), -np.cos(3 * angle), np.cos(angle) - np.cos(3 * angle))


def xor() -> Network:
    """Return ReLU(x + y) − 2 ReLU(x + y − 1), which is XOR on the corners of the unit square.

    >>> xor()([[0, 0], [0, 1], [1, 0], [1, 1]]).ravel()
    array([0., 1., 1., 0.])
    """
    return Network([([[1, 1], [1, 1]], [0, -1]), ([[1, -2]], [0])])


def tent(folds: int = 1) -> Network:
    """Return the tent 2 ReLU(x) − 4 ReLU(x − ½), applied `folds` times.

    >>> tent(2)([0, 0.25, 0.5, 0.75, 1]).ravel()
    array([0., 1., 0., 1., 0.])
    """
    height, biases = [2, -4], [0, -0.5]
    middle = [([height, height], biases)] * (arrays.count(folds, 1, "folds") - 1)
    return Network([([[1], [1]], biases), *middle, ([height], [0])])


def folded_square(folds: int) -> Network:
    """Return x minus the s-fold tents over 4ˢ, for s = 1 to `folds`. On [0, 1] it is close to x².

    Each layer has the tent's two units, and a third that carries the running total.

    >>> folded_square(2)([0.25, 0.5, 1]).ravel()
    array([0.0625, 0.25  , 1.    ])
    """
    height, biases = np.array([2, -4, 0]), [0, -0.5, 0]
    totals = [[0, 0, 1] - height / 4.0**s for s in range(1, arrays.count(folds, 1, "folds") + 1)]
    middle = [(np.array([height, height, total]), biases) for total in totals[:-1]]
    return Network([(np.ones((3, 1)), biases), *middle, ([totals[-1]], [0])])


def folded_circle(layers: int) -> Network:
    """Return 3 · layers + 1 units whose class 0 is the inscribed regular 2^(layers + 1)-gon.

    The first layer folds the plane into a quarter. Each later one turns that wedge until the
    x-axis halves it, and folds it along the axis.

    >>> from relusite import regions
    >>> net = folded_circle(3)
    >>> net.hidden_units, len(regions(net, ((-2, 2), (-2, 2))).boundary())
    (10, 16)
    """
    stack = [(np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]]), np.zeros(4))]
    x, y = np.array([1, 1, 0, 0]), np.array([0, 0, 1, 1])  # the folded point, from the units
    half = np.pi / 4  # half of the wedge's angle
    for _ in range(arrays.count(layers, 1, "layers") - 1):
        along = np.cos(half) * x + np.sin(half) * y
        across = np.cos(half) * y - np.sin(half) * x
        stack.append((np.array([along, across, -across]), np.zeros(3)))
        x, y = np.array([1, 0, 0]), np.array([0, 1, 1])
        half /= 2
    return Network([*stack, ([np.cos(half) * x + np.sin(half) * y], [-np.cos(half)])])


def _normals(count: int) -> Array:
    angles = 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _sum_of_units(weights: ArrayLike, bias: float, threshold: float) -> Network:
    ones = np.ones(np.shape(weights)[0])
    return Network([(weights, bias * ones), ([ones], [0 - threshold])])  # 0 − 0 is 0, never −0
