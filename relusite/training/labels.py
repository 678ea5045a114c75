"""Tell labels from values, name a network after its data, and number the classes."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.arrays import Array
from relusite.network import Network


def understood(
    net: Network, points: ArrayLike, targets: ArrayLike, task: str | None, *, fresh: bool = False
) -> tuple[Network, str]:
    """Return `net` with any names that it lacks and the data has, and the task.

    A `fresh` network was made for this data, so two whole numbers are two classes for it.

    >>> net, task = understood(Network([([[1]], [0])]), [1, 2], ["b", "a"], None)
    >>> net.class_names, task
    (('a', 'b'), 'classification')
    """
    columns = arrays.column_names(points)
    if net.input_names is None and len(columns or ()) == net.inputs:
        net = net.with_names(inputs=columns)
    if task is None:
        task = "classification" if _are_labels(net, arrays.plain(targets), fresh) else "regression"
    if task == "classification" and net.class_names is None:
        names = _class_names(net, _listed(targets))
        if fresh or names != list(range(len(names))):
            net = net.with_names(classes=names)
    return net, task


def class_numbers(net: Network, targets: ArrayLike) -> Array:
    """Return each target's class. The targets are the network's class names, or class numbers.

    >>> class_numbers(Network([([[1]], [0])], class_names=["on", "off"]), ["off", "on"])
    array([1, 0])
    """
    labels, numbers = _listed(targets), range(max(net.outputs, 2))
    found, names = set(labels), net.class_names or numbers
    if unknown := found.difference(names):
        if not found <= set(numbers):
            label = next(label for label in labels if label in unknown)
            raise ValueError(f"the target {label!r} is not one of the classes {list(names)}")
        names = numbers
    number = {name: k for k, name in enumerate(names)}
    return np.array([number[label] for label in labels], dtype=int)


def _are_labels(net: Network, values: Array, fresh: bool) -> bool:
    if not _is_one_column(values):
        return False
    found = set(values.ravel().tolist())
    if net.outputs > 1 or any(isinstance(label, str) for label in found):
        return True
    if fresh:
        whole = (isinstance(label, Real) and label % 1 == 0 for label in found)
        return len(found) == 2 < values.size and all(whole)
    return found <= set(net.class_names or ())


def _class_names(net: Network, labels: list[Any]) -> list[Any]:
    """Return the labels in sorted order. If they are class numbers, some may be absent."""
    found = arrays.distinct(labels)
    numbers = list(range(max(net.outputs, 2)))
    fractions = any(isinstance(label, float) and label % 1 for label in found)
    if len(found) == len(numbers) and not fractions:
        return found
    if set(found) <= set(numbers):
        return numbers
    shown = ", ".join([*map(repr, found[:4]), *["…"] * (len(found) > 4)])
    if len(found) == 1:
        raise ValueError(f"every target is {shown}, and classification needs two classes or more")
    if fractions:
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


def _listed(targets: ArrayLike) -> list[Any]:
    values = arrays.plain(targets)
    if not _is_one_column(values):
        raise ValueError(f"the targets must be one label for each point, not shape {values.shape}")
    # NumPy would turn a NaN in a list of words into the word "nan".
    labels = (np.array(targets, object) if values.dtype.kind == "U" else values).ravel().tolist()
    for label in set(labels):
        if not (isinstance(label, str) or (isinstance(label, Real) and math.isfinite(label))):
            raise ValueError(
                f"a label must be a word or a finite number, not {label!r}: "
                "leave out the points whose class is missing"
            )
    return labels
