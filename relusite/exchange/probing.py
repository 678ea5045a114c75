"""Finds the matrix of an affine map by running it, and checks the result.

Everything between two activations should be affine. Its value at 0 is then the biases, and a step
along each axis gives one column of the weights. That cannot show that the map *is* affine, so
every copy is also compared with the real thing, near the data and far from it.
"""

import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from relusite.arrays import Array
from relusite.layers import Layer

# Beside a step this long the biases round away, so the weights come out to the last digit,
# whatever the scale of the data. It is a power of two, so dividing by it is exact.
STEP = 2.0**80
BATCH = 2**20  # numbers in one batch of steps


def affine_maps(run: Callable[[list[Array]], list[Array]], widths: Sequence[int]) -> list[Layer]:
    """Return the weights and biases of several maps, whose inputs have these widths.

    `run` takes rows for each map, as many for one as for another, and returns each map's rows.

    >>> affine_maps(lambda inputs: [inputs[0] @ [[2], [3]] + 1], [2])
    [(array([[2., 3.]]), array([1.]))]
    """
    biases = [rows[0] for rows in run([np.zeros((2, width)) for width in widths])]
    weights = [np.empty((len(each), width)) for each, width in zip(biases, widths)]
    count = max(2, min(max(widths), BATCH // max(*widths, *map(len, biases))))
    for start in range(0, max(widths), count):
        steps = [STEP * np.eye(count, width, start) for width in widths]
        for matrix, bias, rows in zip(weights, biases, run(steps)):
            columns = matrix[:, start : start + count]
            columns[:] = ((rows[: columns.shape[1]] - bias) / STEP).T
    return list(zip(weights, biases))


def agrees(layer: Layer, inputs: Array, outputs: Array) -> bool:
    """Say whether the layer maps each row of `inputs` to that of `outputs`, but for rounding.

    >>> agrees((np.eye(1), np.zeros(1)), np.array([[1], [-1]]), np.array([[1], [0]]))
    False
    """
    weights, biases = layer
    terms = np.abs(inputs) @ np.abs(weights).T + np.abs(biases)
    terms += 1e-4 * np.median(terms, axis=0)  # near 0, terms that cancelled still leave rounding
    return within_rounding(inputs @ weights.T + biases - outputs, terms)


def within_rounding(errors: Array, terms: Array) -> bool:
    """Say whether rounding explains these errors, in sums whose terms add up to `terms`."""
    allowed = 1e-9 * terms + 1e-13 * terms.max(axis=-1, keepdims=True, initial=0)
    return bool(np.isfinite(allowed).all() and (np.abs(errors) <= allowed).all())


def trial_points(examples: Array, spread: Array | None = None) -> Array:
    """Return the examples, whole numbers beside them, and points ever farther away."""
    if spread is None:
        spread = np.where(np.ptp(examples, axis=0) > 0, examples.std(axis=0), 1)
    rng, centre = np.random.default_rng(0), examples.mean(axis=0)
    near, *others = (
        centre + distance * spread * rng.normal(size=(16, len(centre)))
        for distance in (1, 0.01, 10, 1e3, 1e6, 1e12)
    )
    return np.vstack([examples, near, near.round(), *others])


@contextmanager
def quietly() -> Iterator[None]:
    """Run a model on odd inputs with no warnings, and leave the global random state as it was."""
    python_state, numpy_state = random.getstate(), np.random.get_state()  # noqa: NPY002
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)  # noqa: NPY002
