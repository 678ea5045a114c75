"""Turn what a caller passes into float64 arrays, or say what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike

Array = np.ndarray


def finite(values: ArrayLike, name: str) -> Array:
    """Return a float64 copy of `values`. `name` says what they are in an error."""
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"got values of type {array.dtype}")
        array = array.astype(float)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be real numbers in rows of equal length: {error}") from None
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, but there is a NaN or an infinite value")
    return array


def rows(values: ArrayLike, width: int, name: str) -> Array:
    """Return `values` with shape (n, width). If the width is 1, a flat list will do."""
    array = finite(values, name)
    if width == 1 and array.ndim < 2:
        array = array.reshape(-1, 1)
    if array.ndim != 2 or array.shape[1] != width:
        raise ValueError(f"{name} must have shape (n, {width}), not {array.shape}")
    return array


def point(value: ArrayLike, inputs: int, name: str) -> Array:
    """Return one point of a network's input space."""
    array = np.atleast_1d(finite(value, name))
    if array.shape != (inputs,):
        raise ValueError(f"the network has {inputs} input(s), but {name} has shape {array.shape}")
    return array


def count(value: int, least: int, name: str) -> int:
    """Return `value` if it is a whole number no smaller than `least`."""
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, not {value!r}")
    return int(value)
