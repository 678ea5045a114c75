"""What a network is asked to learn: values or classes, and the loss for each."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays, labels
from relusite.activations import ACTIVATIONS
from relusite.arrays import Array
from relusite.network import Network


def infer_task(net: Network, targets: ArrayLike) -> str:
    """Return `"classification"` or `"regression"`, by the rule that `train` describes.

    >>> net = Network([([[1, 1]], [0])])
    >>> infer_task(net, [0, 1, 1]), infer_task(net, [0, 1, 2])
    ('classification', 'regression')
    """
    values = arrays.plain(targets)
    if not _is_one_column(values):
        return "regression"
    found = set(values.ravel().tolist())
    if net.outputs > 1 or any(isinstance(each, str) for each in found):
        return "classification"
    if net.activations[-1].leak != 1:  # an output activation rules out the loss for classes
        return "regression"
    if values.dtype == bool or found <= set(net.class_names or ()):
        return "classification"

    are_whole = all(isinstance(each, Real) and each % 1 == 0 for each in found)
    if not (are_whole and len(found) == 2 and values.size > 2):
        return "regression"
    if net.inputs > 1 and found in ({0, 1}, {-1, 1}):
        return "classification"
    raise ValueError(
        f"the targets are all {min(found):g} or {max(found):g}, which could be two classes or two "
        'values: pass task="classification" or task="regression"'
    )


def with_data_names(
    net: Network, points: ArrayLike, targets: ArrayLike, task: str, *, name_numbers: bool = False
) -> Network:
    """Return `net` with the data's column names and class names, where it has none of its own.

    The labels 0, 1, 2, … need no names, and become names only with `name_numbers`.

    >>> with_data_names(Network([([[1]], [0])]), [1, 2], ["b", "a"], "classification").class_names
    ('a', 'b')
    """
    columns = arrays.column_names(points)
    if net.input_names is None and len(columns or ()) == net.inputs:
        net = net.with_names(inputs=columns)
    if task == "classification" and net.class_names is None:
        names = _class_names(net, _checked_labels(targets))
        if name_numbers or names != list(range(len(names))):
            net = net.with_names(classes=names)
    return net


def class_numbers(net: Network, targets: ArrayLike) -> Array:
    """Return each target's class. The targets are the network's class names, or class numbers.

    >>> class_numbers(Network([([[1]], [0])], class_names=["on", "off"]), ["off", "on"])
    array([1, 0])
    """
    given = _checked_labels(targets)
    classes = net.class_names or range(max(net.outputs, 2))
    numbers = labels.match(given, classes)
    if numbers is None:
        stray = next(label for label in given if label not in classes)
        raise ValueError(f"the target {stray!r} is not one of the classes {list(classes)}")
    return np.array([numbers[label] for label in given], dtype=int)


def _class_names(net: Network, given: list[Any]) -> list[Any]:
    """Return the labels in sorted order. If they are class numbers, some may be absent."""
    found = labels.distinct(given)
    numbers = list(range(max(net.outputs, 2)))
    has_fractions = any(isinstance(label, float) and label % 1 for label in found)
    if len(found) == len(numbers) and not has_fractions:
        return found
    if set(found) <= set(numbers):
        return numbers
    shown = ", ".join(map(repr, found[:4]))
    if len(found) > 4:
        shown += ", …"
    if len(found) == 1:
        raise ValueError(f"every target is {shown}, and classification needs two classes or more")
    if has_fractions:
        raise ValueError(
            f"the targets ({shown}) are not classes from 0 to {numbers[-1]}. To fit them as "
            'values, use task="regression" and one output for each column of targets'
        )
    raise ValueError(
        f"the targets have {len(found)} classes ({shown}), but {net} tells {len(numbers)} apart: "
        f"use the sizes {[*net.sizes[:-1], len(found)]}"
    )


def _is_one_column(values: Array) -> bool:
    return values.shape[1:] in [(), (1,)]


def _checked_labels(targets: ArrayLike) -> list[Any]:
    values = arrays.plain(targets)
    if not _is_one_column(values):
        raise ValueError(f"the targets must be one label for each point, not shape {values.shape}")
    # NumPy would turn a NaN in a list of words into the word "nan".
    given = (np.array(targets, object) if values.dtype.kind == "U" else values).ravel().tolist()
    for label in set(given):
        if not (isinstance(label, str) or (isinstance(label, Real) and math.isfinite(label))):
            raise ValueError(
                f"a label must be a word or a finite number, not {label!r}: "
                "leave out the points whose class is missing"
            )
    return given


class Loss(NamedTuple):
    """A loss is the mean of `terms(output, wanted)`, and `slope` is its derivative by `output`.

    `output` and `wanted` have one column for each point, and may be stacks of such matrices.
    """

    terms: Callable[[Array, Array], Array]
    slope: Callable[[Array, Array], Array]


_sigmoid = ACTIVATIONS["sigmoid"].function
_softplus = ACTIVATIONS["softplus"].function


def _softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max(axis=-2, keepdims=True))
    return powers / powers.sum(axis=-2, keepdims=True)


SQUARED_ERROR = Loss(
    lambda output, wanted: (output - wanted) ** 2,
    lambda output, wanted: (output - wanted) * (2 / math.prod(wanted.shape[-2:])),
)
SIGMOID_ENTROPY = Loss(  # `wanted` is 0 or 1
    lambda output, wanted: _softplus(output) - wanted * output,
    lambda output, wanted: (_sigmoid(output) - wanted) / wanted.shape[-1],
)
SOFTMAX_ENTROPY = Loss(  # `wanted` is 1 in the row of the point's class, and 0 elsewhere
    lambda output, wanted: np.logaddexp.reduce(output, axis=-2) - (wanted * output).sum(axis=-2),
    lambda output, wanted: (_softmax(output) - wanted) / wanted.shape[-1],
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
