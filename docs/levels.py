"""Points and pictures for puzzles. All but the digits are synthetic."""

from collections.abc import Callable

import numpy as np

from relusite import digits
from relusite.arrays import Array


def scattered(score: Callable[[Array, Array], Array], margin: float = 0.25) -> tuple[Array, Array]:
    """Return a shaken grid of points, in class 1 where `score` is positive and not near 0."""
    line = np.linspace(-1.7, 1.7, 10)
    grid = np.array([(x, y) for x in line for y in line])
    points = grid + np.random.default_rng(0).uniform(-0.13, 0.13, grid.shape)
    scores = score(*points.T)
    clear = np.abs(scores) > margin
    return points[clear], scores[clear] > 0


def noisy(
    curve: Callable[[Array], Array], count: int, noise: float, seed: int
) -> tuple[Array, Array]:
    """Return evenly spaced points of a curve on [−2, 2], with normal noise."""
    x = np.linspace(-2, 2, count)
    return x, curve(x) + np.random.default_rng(seed).normal(0, noise, count)


def digit_pair(first: int, second: int, count: int = 120) -> tuple[Array, Array]:
    """Return pictures of two digits, with class 1 for the second."""
    pixels, labels = digits.load()
    chosen = np.flatnonzero(np.isin(labels, (first, second)))[:count]
    return pixels[chosen] / 16, labels[chosen] == second
