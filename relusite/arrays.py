"""Array helpers. Most turn what a caller passes into float64, or say what is wrong."""

from collections.abc import Iterable
from functools import cache
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from relusite import labels

Array = np.ndarray
Names = tuple[Any, ...] | None


def plain(values: Any) -> Array:
    """Return `values` as a NumPy array of any type, even if they are tensors that need a gradient.

    >>> plain(["a", "b"])
    array(['a', 'b'], dtype='<U1')
    """
    if hasattr(values, "is_floating_point"):  # a torch tensor; NumPy lacks some of its floats
        values = values.detach().cpu()
        return np.asarray(values.double() if values.is_floating_point() else values)
    try:
        return np.asarray(values)
    except RuntimeError, TypeError:  # a list of such tensors
        return np.array([plain(each) for each in values])


def finite(values: ArrayLike, name: str) -> Array:
    """Return a float64 copy of `values`. `name` says what they are in an error."""
    try:
        array = plain(values)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"got values of type {array.dtype}")
        array = array.astype(float)
    except (TypeError, ValueError, OverflowError) as error:
        column = _first_text_column(values)
        if column is not None:
            raise ValueError(
                f"{name} must be real numbers, but the column {column!r} is not: "
                "turn it into numbers, or into zeros if the model does not use it"
            ) from None
        raise ValueError(f"{name} must be real numbers in rows of equal length: {error}") from None
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, but there is a NaN or an infinite value")
    return array


def rows(values: ArrayLike, width: int, name: str, columns: Names = None) -> Array:
    """Return `values` with shape (n, width). If the width is 1, a flat list will do.

    If they are a DataFrame, its column names must be `columns`.
    """
    same_names(column_names(values), columns, name)
    array = finite(values, name)
    if width == 1 and array.ndim < 2:
        array = array.reshape(-1, 1)
    if array.ndim > 2 and np.prod(array.shape[1:]) == width:  # images
        array = array.reshape(-1, width)
    if array.ndim != 2 or array.shape[1] != width:
        cure = ": for one point, write [point]" if array.shape == (width,) else ""
        raise ValueError(f"{name} must have shape (n, {width}), not {array.shape}{cure}")
    return array


def point(value: ArrayLike, inputs: int, name: str, columns: Names = None) -> Array:
    """Return one point of a network's input space. An image, or a table with one row, will do."""
    same_names(point_names(value), columns, name)
    array = finite(value, name)
    if array.size != inputs:
        raise ValueError(f"the network has {inputs} input(s), but {name} has shape {array.shape}")
    return array.ravel()


def point_or_rows(values: ArrayLike, width: int, name: str, columns: Names = None) -> Array:
    """Return one point with shape (width,), or several with shape (n, width)."""
    if finite(values, name).shape == (width,):
        return point(values, width, name, columns)
    return rows(values, width, name, columns)


def box(values: ArrayLike, inputs: int) -> Array:
    """Return a box as one row (low, high) for each input."""
    limits = np.atleast_2d(finite(values, "the box"))
    if limits.shape != (inputs, 2):
        raise ValueError(f"the box must be {inputs} pair(s) (low, high), not {values!r}")
    if (limits[:, 0] >= limits[:, 1]).any():
        raise ValueError(f"the box must be (low, high), but {limits.tolist()} is empty or reversed")
    return limits


def count(value: float, least: int, name: str) -> int:
    """Return `value` as an int, if it is a whole number no smaller than `least`.

    >>> count(1e7, 1, "the limit")
    10000000
    """
    if not isinstance(value, Real) or not least <= value < np.inf or value != int(value):
        raise ValueError(f"{name} must be a whole number, at least {least}, not {value!r}")
    return int(value)


def column_names(table: Any) -> Names:
    """Return a DataFrame's column names if they are all text, as scikit-learn does, or `None`."""
    return _words(getattr(table, "columns", None))


def _first_text_column(table: Any) -> Any:
    """Return the name of a DataFrame's first column that holds words, dates or the like, if any."""
    for name in getattr(table, "columns", ()):
        try:
            np.array(labels.read(table[name]), dtype=float)
        except TypeError, ValueError:
            return name
    return None


def point_names(row: Any) -> Names:
    """Return the column names of one row of a DataFrame, or `None`."""
    return column_names(row) if hasattr(row, "columns") else _words(getattr(row, "index", None))


def _words(index: Any) -> Names:
    is_text = isinstance(index, Iterable) and all(isinstance(each, str) for each in index)
    return tuple(map(str, index)) if is_text else None


def same_names(given: Names, wanted: Names, name: str) -> None:
    """Refuse columns that are not the wanted ones, in order. `None` matches anything."""
    if given is not None and wanted is not None and given != wanted:
        raise ValueError(
            f"{name} must have the columns {list(wanted)}, in that order, not {list(given)}"
        )


def names(values: Any, length: int, name: str) -> Names:
    """Return `length` names as a tuple of Python strings and numbers. Anything else becomes text.

    >>> names(np.array([3, 5]), 2, "class_names")
    (3, 5)
    """
    if values is None:
        return None
    listed = list(values) if isinstance(values, Iterable) and not isinstance(values, str) else []
    if len(listed) != length:
        raise ValueError(f"{name} must be a list of {length} name(s), not {values!r:.200}")
    items = (plain(each).tolist() if hasattr(each, "dtype") else each for each in listed)
    return tuple(each if isinstance(each, str | int | float) else str(each) for each in items)


@cache  # once is enough for a process
def reuse_memory() -> None:
    """Call this before a loop that makes and drops many arrays. It can halve the loop's time.

    glibc hands freed memory back to the system, and pays to get it again, until it has seen
    one large block freed (see M_MMAP_THRESHOLD in `man mallopt`). Elsewhere this does nothing.
    """
    np.empty(3_000_000)
