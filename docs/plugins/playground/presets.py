"""The playground's starting points: tasks to learn, and networks that the lessons build."""

from collections.abc import Callable

import numpy as np

from docs.plugins.playground.data import SQUARE, Data
from docs.plugins.playground.recording import Hyperparameters, Recording
from docs.plugins.playground.state import State, random_start
from relusite import constructions, datasets
from relusite.arrays import Array
from relusite.network import Network

RING = ("inside", "outside")
SEED = 2  # its networks show a boundary from the start
HYPERPARAMETERS = {"Spiral": Hyperparameters(0.01)}  # at the usual rate, many of its units die


def _plane(examples: tuple[Array, Array], *labels: str, noise: float = 0.0) -> Data:
    points, classes = examples
    # Three decimals are finer than a pixel, and keep a link short.
    return Data(points.round(3), classes, SQUARE, labels or ("class 0", "class 1"), noise=noise)


def _circle() -> Data:
    return _plane(datasets.circle(300), *RING)


def _curve(function: Callable[[Array], Array], x: tuple[float, ...], y: tuple[float, ...]) -> Data:
    points, margin = np.linspace(x[0], x[1], 61), (x[1] - x[0]) / 6
    return Data(points[:, None], function(points), np.array([[x[0] - margin, x[1] + margin], y]))


def _hill() -> Data:
    points = _circle().points
    heights = 4 * np.exp(-(points**2).sum(axis=1) / 2)
    return Data(points, heights.round(3), np.vstack([SQUARE, [0, 4]]), axes=("x", "y", "f"))


def _xor() -> tuple[Data, Network]:
    hidden, (weights, _) = constructions.xor().layers
    corners, box = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([[-0.5, 1.5]] * 2)
    data = Data(corners, np.array([0, 1, 1, 0]), box, ("same", "different"))
    return data, Network([hidden, (weights, [-0.5])])


# Each gives the data, and either a network or the hidden layers of a random one.
PRESETS: dict[str, Callable[[], tuple[Data, Network | list[int]]]] = {
    "Circle": lambda: (_circle(), [8]),
    "Moons": lambda: (_plane(datasets.moons(300)), [8]),
    "Chequerboard": lambda: (_plane(datasets.labelled(lambda x, y: x * y > 0, 300)), [8, 8]),
    "Sine boundary": lambda: (
        _plane(datasets.labelled(lambda x, y: y > np.sin(3 * x), 300), "below", "above"),
        [8, 8],
    ),
    "Spiral": lambda: (_plane(datasets.spirals(400)), [8, 8, 8]),
    "Three classes": lambda: (_plane(datasets.blobs(300), "top", "left", "right"), [6]),
    "Overfit": lambda: (_plane(datasets.circle(100), *RING, noise=0.1), [12, 12]),
    "Wave": lambda: (_curve(lambda x: np.sin(3 * x), (-1.5, 1.5), (-2, 2)), [8]),
    "Hill": lambda: (_hill(), [8, 8]),
    "Absolute value": lambda: (_curve(np.abs, (-1.5, 1.5), (-1, 3)), constructions.absolute()),
    "Diamond": lambda: (_circle(), constructions.diamond()),
    "Parabola": lambda: (
        _curve(np.square, (0, 1), (-0.25, 1.25)),
        constructions.interpolate(np.square, np.linspace(0, 1, 5)),
    ),
    "Octagon": lambda: (_circle(), constructions.octagon(constructions.best_apothem(8))),
    "XOR": _xor,
    "Tents": lambda: (
        _curve(lambda x: constructions.tent(2)(x)[:, 0], (0, 1), (-0.5, 1.5)),
        constructions.tent(2),
    ),
    "Folded circle": lambda: (_circle(), constructions.folded_circle(3)),
}


def preset(name: str = "Circle") -> State:
    """Return the state that a preset starts in.

    >>> preset("Spiral").net
    <Network 2-8-8-8-1, relu>
    """
    data, start = PRESETS[name]()
    net = start if isinstance(start, Network) else random_start(data, start, SEED)
    hyperparameters = HYPERPARAMETERS.get(name, Hyperparameters())
    return State(name, data, Recording.starting(net), hyperparameters, SEED, net is not start)
