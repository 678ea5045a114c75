"""A reader's table, as the page shows it: its first rows, and which columns are in use."""

from functools import lru_cache
from typing import Any

import numpy as np

from docs.plugins.playground import columns, table
from docs.plugins.playground.data import Data, around
from docs.plugins.playground.table_cells import shown

ROWS = 5  # on show

_read = lru_cache(1)(table.read)


def choose(
    text: str,
    axes: tuple[str, ...],
    choice: list[Any] | None = None,
    header: bool | None = None,
    decimal: str | None = None,
) -> tuple[dict[str, Any], Data | None]:
    """Return what to show of a table, and its points if the chosen columns give any.

    With no `choice`, columns with the names of the present `axes` are preferred.

    >>> preview, data = choose("a,b,kind\\n1,2,cat\\n3,5,dog", ("b", "a"))
    >>> preview["choice"], data.labels
    ([1, 0, 2], ('cat', 'dog'))
    """
    found = _read(text, header, decimal)
    preview: dict[str, Any] = {
        "names": found.names,
        "rows": [list(map(shown, row)) for row in found.rows[:ROWS]],
        "header": found.header,
        "decimal": found.decimal,
        "notes": found.notes,
        "choice": choice,
    }
    try:
        chosen = columns.Choice(*choice) if choice else _suggested(found, axes)
        preview["choice"] = list(chosen)
        read = columns.points(found, chosen)
        box = around(np.column_stack([read.points, read.targets])[:, :2])
        data = Data(read.points, read.targets, box, read.classes, tuple(read.axes))
    except ValueError as error:
        return preview | {"problem": str(error)}, None
    return preview | {"summary": read.summary, "leftOut": read.left_out}, data


def _suggested(found: table.Table, axes: tuple[str, ...]) -> columns.Choice:
    choice = columns.suggest(found)
    named = [found.names.index(name) for name in axes if name in found.names]
    if len(set(named) & set(found.numeric) - {choice.label}) == 2:
        return columns.Choice(named[0], named[1], choice.label)
    return choice
