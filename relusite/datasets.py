"""Small seeded data sets. Each function returns `(points, targets)`.

Sets of classes lie in [−2, 2]², and their `noise` is the chance that a label is wrong.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array


def curve(
    function: Callable[[Array], ArrayLike], count: int = 64, *, noise: float = 0.0, seed: int = 0
) -> tuple[Array, Array]:
    """Return evenly spaced points of [−1, 1], and `function` there plus normal noise.

    The function may be a network with one input and one output.

    >>> x, y = curve(np.abs, 3)
    >>> x.ravel(), y
    (array([-1.,  0.,  1.]), array([1., 0., 1.]))
    """
    if not 0 <= noise < np.inf:
        raise ValueError(f"the noise is a standard deviation, 0 or more, not {noise!r}")
    x = np.linspace(-1, 1, _count(count))
    y = arrays.finite(
        _one_per_point(function(x.copy()), len(x), "function"), "the function's values"
    )
    return x[:, None], y + np.random.default_rng(seed).normal(0, noise, len(x))


def circle(count: int = 400, *, noise: float = 0.0, seed: int = 0) -> tuple[Array, Array]:
    """Return random points of [−2, 2]², with class 0 inside the unit circle and 1 outside.

    Each label is flipped with probability `noise`.

    >>> points, labels = circle(100)
    >>> bool((labels == (np.hypot(*points.T) > 1)).all())
    True
    """
    return labelled(lambda x, y: np.hypot(x, y) > 1, count, noise=noise, seed=seed)


def labelled(
    rule: Callable[[Array, Array], ArrayLike],
    count: int = 400,
    *,
    noise: float = 0.0,
    seed: int = 0,
) -> tuple[Array, Array]:
    """Return random points of [−2, 2]², with class 1 where `rule(x, y)` holds and 0 elsewhere.

    A rule may also give labels of its own: whole numbers, such as −1 and 1, or words.
    Each label changes to another with probability `noise`.

    >>> labelled(lambda x, y: x < 5, 3)[1]
    array([1, 1, 1])
    >>> labelled(lambda x, y: np.where(x < 0, "left", "right"), 2)[1].tolist()
    ['right', 'left']
    """
    rng = np.random.default_rng(seed)
    points = rng.uniform(-2, 2, (_count(count), 2))
    labels = _one_per_point(rule(*points.T.copy()), len(points), "rule")
    if labels.dtype.kind in "bf":
        if not (np.isfinite(labels) & (labels == np.floor(labels))).all():
            raise ValueError("the rule must give classes, not fractions: write x > y, not x - y")
        labels = labels.astype(int)
    return points, _mislabelled(labels, noise, rng)


def spirals(
    count: int = 300, *, classes: int = 2, noise: float = 0.0, seed: int = 0
) -> tuple[Array, Array]:
    """Return one arm for each class, winding out from the origin. Two arms make two turns each.

    >>> points, labels = spirals()
    >>> points.shape, np.bincount(labels)
    ((300, 2), array([150, 150]))
    """
    rng, labels = np.random.default_rng(seed), _labels_in_turn(count, classes)
    along = np.sqrt(rng.uniform(0.01, 1, len(labels)))  # the root spreads the points evenly
    arms = 1.8 * along[:, None] * _unit_vectors((4 * along + labels) / classes)
    return _with_jitter(arms, 0.04, rng), _mislabelled(labels, noise, rng)


def moons(count: int = 300, *, noise: float = 0.0, seed: int = 0) -> tuple[Array, Array]:
    """Return two half circles that hook into each other. Class 0 is the upper one.

    >>> np.bincount(moons(10)[1])
    array([5, 5])
    """
    rng, labels = np.random.default_rng(seed), _labels_in_turn(count, 2)
    upper = _unit_vectors(rng.uniform(0, 0.5, len(labels))) - [0.5, 0.25]
    arcs = np.where(labels[:, None], -upper, upper)
    return _with_jitter(arcs, 0.1, rng), _mislabelled(labels, noise, rng)


def blobs(
    count: int = 300, *, classes: int = 3, noise: float = 0.0, seed: int = 0
) -> tuple[Array, Array]:
    """Return one round cloud for each class, evenly spaced around the origin from the top.

    >>> np.bincount(blobs()[1])
    array([100, 100, 100])
    """
    rng, labels = np.random.default_rng(seed), _labels_in_turn(count, classes)
    centres = 1.1 * _unit_vectors(0.25 + labels / classes)
    return _with_jitter(centres, 0.9 / max(classes, 3), rng), _mislabelled(labels, noise, rng)


def _count(count: int) -> int:
    return arrays.count(count, 0, "the number of points")


def _one_per_point(answer: ArrayLike, count: int, name: str) -> Array:
    """Return a flat list of a function's values. It may have given a column, or a constant."""
    values = arrays.plain(answer)
    if values.shape not in [(), (count,), (count, 1)]:
        raise ValueError(
            f"the {name} must give one value for each of {count} points, not shape {values.shape}"
        )
    return np.broadcast_to(values.ravel(), count).copy()


def _labels_in_turn(count: int, classes: int) -> Array:
    return np.arange(_count(count)) % arrays.count(classes, 2, "the number of classes")


def _unit_vectors(turns: Array) -> Array:
    return np.column_stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])


def _with_jitter(points: Array, spread: float, rng: np.random.Generator) -> Array:
    return np.clip(rng.normal(points, spread), -2, 2)


def _mislabelled(labels: Array, noise: float, rng: np.random.Generator) -> Array:
    """Change each label, with probability `noise`, to one of the others."""
    if not 0 <= noise <= 1:
        raise ValueError(f"the noise is a probability, from 0 to 1, not {noise!r}")
    if not noise:
        return labels
    classes = np.arange(2) if set(labels) <= {0, 1} else np.unique(labels)
    if len(classes) == 1:
        raise ValueError(f"every label is {labels[0]}, so the noise has no other to change it to")
    is_wrong = rng.random(len(labels)) < noise
    shifts = np.where(is_wrong, rng.integers(1, len(classes), len(labels)), 0)
    return classes[(classes.searchsorted(labels) + shifts) % len(classes)]
