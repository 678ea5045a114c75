"""Opens a reader's table: picks its columns, and says what the page should show of it."""

import base64
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from docs.plugins.playground import columns, opening
from docs.plugins.playground.columns import Choice
from docs.plugins.playground.data import MAX_CLASSES, Data
from docs.plugins.playground.state import State
from docs.plugins.playground.table import Table, decode
from docs.plugins.playground.table_cells import shown

ROWS = 5  # on show
MAX_ROWS_TRIED = 100_000  # over all the columns that are tried as a network's target


def choose(
    content: str, state: State, choice: list[Any] | None, settings: dict[str, Any]
) -> tuple[dict[str, Any], Data | None]:
    """Return what to show of a file, and its points if the chosen columns give any.

    `content` is the file in base64. With no `choice`, the columns are those that the state's
    network was made for, if the table has them.

    >>> from docs.plugins.playground.presets import preset
    >>> content = base64.b64encode(b"a,b,kind\\n1,2,cat\\n3,5,dog").decode()
    >>> preview, data = choose(content, preset(), None, {})
    >>> preview["choice"], data.labels
    (Choice(x=0, y=1, label=2, kind=None), ('cat', 'dog'))
    """
    table = _read(content, **settings)
    chosen = Choice(*choice) if choice else _own_columns(table, state) or columns.suggest(table)
    preview: dict[str, Any] = {
        "names": table.names,
        "rows": [list(map(shown, row)) for row in table.rows[:ROWS]],
        "notes": table.notes,
        "switches": table.switches,
        "choice": chosen,
        "kind": chosen.kind or "classes",
    }
    try:
        points = columns.points(table, chosen)
        data = _as_data(points)
    except ValueError as error:
        return preview | {"problem": str(error)}, None
    return preview | {
        "notes": table.notes + points.notes,
        "switches": table.switches + points.switches,
        "kind": "classes" if data.labels else "values",
        "summary": points.summary,
        "leftOut": points.left_out,
    }, data


@lru_cache(1)
def _read(content: str, **settings: Any) -> Table:
    return Table(decode(base64.b64decode(content)), **settings)


def _as_data(points: columns.Points) -> Data:
    return Data.around(
        points.points, points.targets, points.classes, axes=points.axes, dates=points.dates
    )


def _own_columns(table: Table, state: State) -> Choice | None:
    """Return the columns that the state's network was made for, if the table has any.

    A saved network does not name its target. Of the columns that could be it, the one that the
    network predicts best is taken.
    """
    if state.random:
        return None
    skills = {}
    for choice in islice(_candidates(table, state.data), 1 + MAX_ROWS_TRIED // len(table.rows)):
        try:
            own = opening.own_points(state, _as_data(columns.points(table, choice)))
        except ValueError:
            continue
        if own:
            skills[choice] = own.axes == state.data.axes, opening.skill(state.net, own)
    return max(skills, key=skills.__getitem__, default=None)


def _candidates(table: Table, known: Data) -> Iterator[Choice]:
    """Yield choices with the known inputs, or else the usual ones. The likeliest come first."""
    names, guess = known.axes[: known.inputs], columns.suggest(table)
    if named := columns.matching(table, names, known.labels, known.axes[-1]):
        yield named
    if set(names) <= set(table.names):
        inputs = [table.names.index(name) for name in names]
    else:
        usual = named or guess
        inputs = [usual.x, usual.y][: known.inputs]
    for k, column in enumerate(table.columns):
        if k in inputs:
            continue
        if known.kind == "curve":
            if column.is_numeric:
                yield Choice(inputs[0], k)
            continue
        if len(set(column.cells)) <= 10 * MAX_CLASSES:  # however they are spelled
            yield Choice(inputs[0], inputs[1], k, "classes")
        if column.is_numeric:
            yield Choice(inputs[0], inputs[1], k, "values")
