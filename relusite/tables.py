"""Tables of numbers, as lists of rows whose first row is the header."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.formula import names, number
from relusite.network import Network, require_network


def unit_table(net: Network, points: ArrayLike) -> list[list[object]]:
    """Return the inputs, every hidden unit and the outputs at each point.

    >>> from relusite.constructions import absolute
    >>> unit_table(absolute(), [-2])
    [['x', 'h₁', 'h₂', 'y'], [-2.0, 0.0, 2.0, 2.0]]
    """
    require_network(net)
    inputs = arrays.rows(points, net.inputs, "the points", net.input_names)
    first, *later = names(net)
    header: list[object] = [name for layer in [net.input_names or first, *later] for name in layer]
    return [header, *np.hstack([inputs, *(layer.values for layer in net.trace(inputs))]).tolist()]


def markdown(rows: Iterable[Any], decimals: int | None = None) -> str:
    """Return the rows as a Markdown table. Floats get `decimals` places, or four digits.

    The first row is the header. A DataFrame, a dict of columns or a list of dicts works too.
    Text stays text: `*x*` does not become italics.

    >>> print(markdown([["n", "error"], [4, 1 / 3]], decimals=2))
    | n | error |
    | --: | --: |
    | 4 | 0.33 |
    """
    places = None if decimals is None else arrays.count(decimals, 0, "decimals")

    def cell(value: Any) -> str:
        if not _is_float(value):
            return _escaped(" ".join(str(value).splitlines()))
        size = value.item() if hasattr(value, "item") else value
        return number(size) if places is None else f"{size:z.{places}f}".replace("-", "−")

    header, *body = _listed(rows)
    words = [not _is_float(value) and str(value)[:1].isalpha() for value in (body or [header])[0]]
    rule = [":--" if body and is_word else "--:" for is_word in words]
    return "\n".join(f"| {' | '.join(map(cell, row))} |" for row in [header, rule, *body])


def _escaped(text: str) -> str:
    """Keep text from being read as Markdown, HTML or mathematics. snake_case needs no help."""
    text = re.sub(r"[\\|*`[$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
    return re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;").replace("~~", "&#126;~")


def _is_float(value: Any) -> bool:
    """Is it one float of any width: Python's, NumPy's or torch's?"""
    return isinstance(value, float) or (
        getattr(value, "ndim", None) == 0 and arrays.plain(value).dtype.kind == "f"
    )


def _listed(table: Any) -> list[list[Any]]:
    """Return the table as rows of equal length, with the header first."""
    if hasattr(table, "reset_index"):  # pandas: an index that only counts the rows is left out
        counts = table.index.name is None and list(table.index) == list(range(len(table)))
        table = table.to_frame() if table.ndim == 1 else table
        table = table if counts else table.reset_index(allow_duplicates=True)
        return [list(table.columns), *map(list, table.itertuples(index=False))]
    if hasattr(table, "to_frame"):  # a Polars Series
        table = table.to_frame()
    if hasattr(table, "columns"):  # a Polars frame would give its columns if asked for its rows
        table = {name: table[name] for name in table.columns}
    if isinstance(table, Mapping):
        columns = _checked(table.values(), "column")
        return [list(table), *map(list, zip(*columns))]
    rows = list(table)
    if rows and all(isinstance(row, Mapping) for row in rows):
        header = list(dict.fromkeys(key for row in rows for key in row))
        return [header, *([row.get(key, "") for key in header] for row in rows)]
    return _checked(rows, "row")


def _checked(lines: Iterable[Any], kind: str) -> list[list[Any]]:
    listed: list[list[Any]] = []
    for k, line in enumerate(lines):
        if isinstance(line, str | bytes) or not np.iterable(line):
            raise ValueError(f"{kind} {k} must be a list of cells, not {line!r}")
        listed.append(list(line))
        if len(listed[k]) != len(listed[0]):
            raise ValueError(f"{kind} {k} has {len(listed[k])} cell(s), not {len(listed[0])}")
    if not listed:
        raise ValueError("the table is empty: it needs at least a header")
    return listed
