"""The playground's starting points, from the lessons."""

from collections.abc import Callable

import numpy as np

from relusite import constructions, datasets
from relusite.arrays import Array
from relusite.geometry.circle import BOX
from relusite.interactive.playground.state import State
from relusite.network import Network
from relusite.training import random_network


def _curve(
    net: Network, function: Callable[[Array], Array], x: tuple[float, float], y: tuple[float, float]
) -> State:
    points, margin = np.linspace(*x, 61), (x[1] - x[0]) / 6
    box = np.array([[x[0] - margin, x[1] + margin], y], dtype=float)
    return State(net, net, points[:, None], function(points), box)


def _plane(net: Network, data: tuple[Array, Array] | None = None, noise: float = 0.0) -> State:
    points, labels = data or datasets.circle(300)
    # Three decimals are finer than a pixel, and keep a link short.
    return State(net, net, points.round(3), labels, np.array(BOX), noise=noise)


def _xor() -> State:
    hidden, (weights, _) = constructions.xor().layers
    net = Network([hidden, (weights, [-0.5])])
    corners = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    return State(net, net, corners, np.array([0, 1, 1, 0]), np.array([[-0.5, 1.5]] * 2))


PRESETS: dict[str, Callable[[], State]] = {
    "Learn the circle (lesson 8)": lambda: _plane(random_network([2, 8, 1])),
    "Diamond (lesson 3)": lambda: _plane(constructions.diamond()),
    "Octagon (lesson 5)": lambda: _plane(constructions.octagon(constructions.best_apothem(8))),
    "XOR (lesson 6)": _xor,
    "Folded circle (lesson 7)": lambda: _plane(constructions.folded_circle(3)),
    "Overfit (lesson 9)": lambda: _plane(random_network([2, 12, 12, 1]), datasets.circle(100), 0.1),
    "Learn a chequerboard": lambda: _plane(
        random_network([2, 8, 8, 1]), datasets.labelled(lambda x, y: x * y > 0, 300)
    ),
    "Curve: |x| (lesson 2)": lambda: _curve(
        Network(constructions.absolute().layers), np.abs, (-1.5, 1.5), (-1, 3)
    ),
    "Curve: x² (lesson 4)": lambda: _curve(
        constructions.interpolate(np.square, np.linspace(0, 1, 5)), np.square, (0, 1), (-0.25, 1.25)
    ),
    "Curve: tents (lesson 7)": lambda: _curve(
        constructions.tent(2), lambda x: constructions.tent(2)(x)[:, 0], (0, 1), (-0.5, 1.5)
    ),
    "Curve: learn a wave": lambda: _curve(
        random_network([1, 8, 1]), lambda x: np.sin(3 * x), (-1.5, 1.5), (-2, 2)
    ),
}
