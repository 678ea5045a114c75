"""What training minimises. `output` and `wanted` have one column for each point."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from relusite.activations import ACTIVATIONS
from relusite.arrays import Array

_sigmoid, _softplus = ACTIVATIONS["sigmoid"].function, ACTIVATIONS["softplus"].function


class Loss(NamedTuple):
    """`terms(output, wanted)` has the loss as its mean. `slope` is that mean's derivative."""

    terms: Callable[[Array, Array], Array]
    slope: Callable[[Array, Array], Array]


def _softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max(axis=0))
    return powers / powers.sum(axis=0)


SQUARED_ERROR = Loss(
    lambda output, wanted: (output - wanted) ** 2,
    lambda output, wanted: (output - wanted) * (2 / wanted.size),
)
SIGMOID_ENTROPY = Loss(  # `wanted` is 0 or 1
    lambda output, wanted: _softplus(output) - wanted * output,
    lambda output, wanted: (_sigmoid(output) - wanted) / wanted.size,
)
SOFTMAX_ENTROPY = Loss(  # `wanted` is 1 in the row of the point's class, and 0 elsewhere
    lambda output, wanted: np.logaddexp.reduce(output) - (wanted * output).sum(axis=0),
    lambda output, wanted: (_softmax(output) - wanted) / wanted.shape[1],
)


def loss_for(task: str, outputs: int) -> Loss:
    """Return the mean squared error, or the cross-entropy of a sigmoid or a softmax.

    >>> loss_for("regression", 1).terms(np.array([[3.0]]), np.array([[1.0]]))
    array([[4.]])
    """
    if task == "regression":
        return SQUARED_ERROR
    if task == "classification":
        return SIGMOID_ENTROPY if outputs == 1 else SOFTMAX_ENTROPY
    raise ValueError(f'the task must be "regression" or "classification", not {task!r}')
