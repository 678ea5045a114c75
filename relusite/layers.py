"""A network's layers, as plain arrays: their checks, and the forward pass."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.activations import Activation
from relusite.arrays import Array

Layer = tuple[Array, Array]  # weights and biases


class LayerTrace(NamedTuple):
    """What one layer computed: its units' weighted sums, and their values after the activation."""

    sums: Array
    values: Array


def product(left: Array, right: Array, out: Array | None = None) -> Array:
    """Return `left @ right`, for two matrices or two stacks of them, by NumPy's quickest way.

    >>> product(np.array([[[1], [2]]]), np.array([[[3, 4]]])).tolist()
    [[[3, 4], [6, 8]]]
    """
    if left.ndim == 2:
        return left.dot(right, out)
    if left.shape[-1] == 1:  # columns times rows
        return np.multiply(left, right, out=out)
    return np.matmul(left, right, out=out)


def forward(
    layers: Iterable[Layer], activations: Iterable[Activation], values: Array
) -> Iterator[tuple[Array, Array]]:
    """Yield each layer's weighted sums and values. Every array has one column for each point.

    >>> from relusite.activations import resolve
    >>> layer = np.array([[2.0]]), np.array([1.0])
    >>> list(forward([layer], [resolve("relu")], np.array([[-3, 3]])))
    [(array([[-5.,  7.]]), array([[0., 7.]]))]
    """
    for (weights, biases), activation in zip(layers, activations):
        sums = product(weights, values)
        sums += biases[..., None]
        values = activation.function(sums)
        yield sums, values


def tangent(layers: Sequence[Layer], activations: Sequence[Activation], point: Array) -> Layer:
    """Return the affine map that has the layers' value and slopes at `point`.

    >>> from relusite.activations import resolve
    >>> tangent([(np.array([[2.0]]), np.array([1.0]))], [resolve("relu")], np.array([-3]))
    (array([[0.]]), array([0.]))
    """
    steps = list(zip(layers, activations, forward(layers, activations, point[:, None])))
    outputs = len(layers[-1][1])
    weights, biases = np.eye(outputs), np.zeros(outputs)
    for (inner_weights, inner_biases), activation, (sums, values) in reversed(steps):
        slopes = activation.derivative(sums[:, 0])
        heights = values[:, 0] - slopes * sums[:, 0]  # of each unit's tangent at 0; 0 for a ReLU
        biases += weights @ (slopes * inner_biases + heights)
        weights = (weights * slopes) @ inner_weights
    return weights + 0.0, biases  # adding 0 turns −0 into 0


def checked_layers(layers: Iterable[tuple[ArrayLike, ArrayLike]]) -> tuple[Layer, ...]:
    """Return the layers as read-only arrays, once their shapes are known to fit."""
    checked: list[Layer] = []
    for number, layer in enumerate(layers, 1):
        where = f"layer {number}:"
        try:
            raw_weights, raw_biases = layer
        except TypeError, ValueError:
            raise ValueError(
                f"{where} expected a pair (weights, biases), such as ([[1], [-1]], [0, 0]). "
                "A network takes a list of these pairs, even if there is only one"
            ) from None
        weights = arrays.finite(raw_weights, f"{where} the weights")
        biases = np.atleast_1d(arrays.finite(raw_biases, f"{where} the biases"))
        if weights.ndim != 2 or weights.size == 0:
            raise ValueError(
                f"{where} the weights need shape (outputs, inputs), not {weights.shape}. "
                + _how_to_write(weights)
            )
        outputs, inputs = weights.shape
        if biases.shape != (outputs,):
            raise ValueError(
                f"{where} the weights have {outputs} row(s), one for each unit, "
                f"but the biases have shape {biases.shape}"
            )
        if checked and inputs != len(checked[-1][1]):
            raise ValueError(
                f"{where} the weights take {inputs} input(s), "
                f"but layer {number - 1} gives {len(checked[-1][1])}"
            )
        weights.flags.writeable = biases.flags.writeable = False
        checked.append((weights, biases))
    if not checked:
        raise ValueError("a network needs at least one layer")
    return tuple(checked)


def _how_to_write(weights: Array) -> str:
    """Show how a number or a short flat list is written as a layer's weights."""
    row = [f"{weight:g}" for weight in weights.ravel()[:7]]
    if weights.ndim > 1 or not 0 < len(row) < 7:
        return "Write one list of weights for each unit"
    as_row, as_column = f"[[{', '.join(row)}]]", f"[[{'], ['.join(row)}]]"
    if len(row) == 1:
        return f"Write {as_row}"
    return (
        f"For {len(row)} units with one input, write {as_column}. "
        f"For one unit with {len(row)} inputs, write {as_row}"
    )
