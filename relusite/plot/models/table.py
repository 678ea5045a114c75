"""The caller's X as one array of floats, and rows of floats in the form of X again."""

from numbers import Integral, Number
from typing import Any

import numpy as np

from relusite import arrays, labels
from relusite.arrays import Array


class InputTable:
    """`values` has one flat row for each point, with NaN where a number is missing.

    The columns in `text` hold words, dates or the like. In `values`, each of those stands as the
    number of the first row that has it. `shape` is that of one point, such as an image.
    """

    def __init__(self, X: Any) -> None:
        X = X.toarray() if hasattr(X, "toarray") else X  # a sparse matrix
        self.source, self.names = X, column_labels(X)
        self.text: dict[int, Any] = {}
        if not hasattr(X, "shape"):  # lists may mix words and numbers
            X = np.array(X, object) if arrays.plain(X).dtype.kind == "U" else arrays.plain(X)
        shape = tuple(X.shape)
        if not shape or 0 in shape:
            raise ValueError(f"X must have one row for each point, but its shape is {shape}")
        self.shape = shape[1:] or (1,)
        if len(shape) == 2:
            cells = getattr(X, "iloc", X)
            X = np.column_stack([self._numbers(k, cells[:, k]) for k in range(shape[1])])
        self.values = numbers(X, "X").reshape(shape[0], -1)
        self.width = self.values.shape[1]
        if len(self.text) == self.width:
            raise ValueError("X must be numbers in at least one column")
        if (empty := np.isnan(self.values).all(axis=0)).any():
            raise ValueError(f"column {empty.argmax()} of X has no values")
        self.means = np.nanmean(self.values, axis=0)

    def _numbers(self, k: int, column: Any) -> Array:
        if (array := arrays.plain(column)).dtype.kind in "biuf":
            return array
        cells = labels.read(list(column))
        if all(cell is None or isinstance(cell, Number) for cell in cells):
            return np.array(cells, float)
        self.text[k] = getattr(column, "array", column)  # without pandas' index
        first_rows: dict[Any, int] = {}
        return np.array([first_rows.setdefault(cell, row) for row, cell in enumerate(cells)])

    def filled(self, rows: Array) -> Array:
        """Return the rows with the column's mean in place of each missing value."""
        return np.where(np.isnan(rows), self.means, rows)

    def shaped(self, rows: Array) -> Array:
        """Return a copy of flat rows, each in the shape of one point of X."""
        return rows.reshape(-1, *self.shape).copy()

    def like_source(self, rows: Array) -> Any:
        """Return the rows as the kind of array, tensor or DataFrame that X is, with its text."""
        X = self.source
        if hasattr(X, "new_tensor"):
            return (X if X.is_floating_point() else X.float()).new_tensor(self.shaped(rows))
        if not self.text and not hasattr(X, "columns"):
            return self.shaped(rows)
        columns = list(rows.T)
        for k, column in self.text.items():
            columns[k] = column[rows[:, k].astype(int)]
        return type(X)(dict(zip(X.columns, columns))) if hasattr(X, "columns") else np.c_[*columns]

    def usual_row(self, categories: list[int]) -> Array:
        """Return each column's mean, or its commonest value if it holds categories."""
        row = self.means.copy()
        for k in categories:
            found, counts = np.unique(self.values[:, k], return_counts=True)
            row[k] = found[counts.argmax()]
        return row

    def row(self, at: Any) -> Array:
        """Return the row with the number `at`, or else `at` itself as a row."""
        if isinstance(at, Integral):
            if not -len(self.values) <= int(at) < len(self.values):
                raise ValueError(f"at={at} is not a row of X, which has {len(self.values):,}")
            return self.filled(self.values[int(at)])
        arrays.same_names(arrays.point_names(at), self.names, "at")
        cells = labels.read(at)
        if len(cells) != self.width:
            raise ValueError(f"at must be a row's number, or a row of {self.width} values")
        for k, column in self.text.items():
            if cells[k] not in (known := labels.read(list(column))):
                raise ValueError(f"at has {cells[k]!r}, which is not in that column of X")
            cells[k] = known.index(cells[k])
        return self.filled(numbers(cells, "at"))


def column_labels(table: Any) -> arrays.Names:
    """Return the names of a DataFrame's columns, or the name of a Series."""
    name = getattr(table, "name", None)
    return arrays.column_names(table) or ((name,) if isinstance(name, str) and name else None)


def numbers(values: Any, name: str) -> Array:
    """Return `values` as floats, with NaN for any that are missing."""
    try:
        values = values.astype(float) if hasattr(values, "isna") else values  # pandas' NA
        array = arrays.plain(values).astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be numbers in rows of equal length: {error}") from None
    if np.isinf(array).any():
        raise ValueError(f"{name} has an infinite value")
    return array


def is_one_hot(y: Any) -> bool:
    """Say whether `y` has a column for each class, with a single 1 in each row."""
    rows = arrays.plain(y)
    if rows.ndim != 2 or rows.shape[1] < 2:
        return False
    return bool(np.isin(rows, (0, 1)).all() and (rows.sum(axis=1) == 1).all())
