"""Choose columns of a table, and make points of them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from docs.plugins.playground.data import MAX_CLASSES, MAX_POINTS
from docs.plugins.playground.table import Switch, Table
from docs.plugins.playground.table_cells import Column, is_missing, number, shown
from relusite import labels
from relusite.arrays import Array
from relusite.drawing.words import counted

LARGEST = 1e100
CLASS_NAMES = ("species", "group", "category", "target", "label", "class")  # the likeliest last
ID_NAME = re.compile(r"(?i:^(row)?id|^index|^row(names)?|[\W_]id|^unnamed: 0)$|[a-z]I[dD]$")


class Choice(NamedTuple):
    """Which columns hold x, y and the target. With no `label`, y is the target of a curve.

    `kind` says whether the `label` column holds "classes" or "values". If not, its cells do.
    """

    x: int
    y: int
    label: int | None = None
    kind: str | None = None


@dataclass(frozen=True, eq=False)
class Points:
    """A curve has one input, and values have no `classes`.

    `axes` names the inputs and then a numeric target, and `dates` says which of those count days
    since 1970. `left_out` pairs a row's number with the reason.
    """

    points: Array
    targets: Array
    classes: tuple[str, ...]
    axes: tuple[str, ...]
    dates: tuple[bool, ...]
    left_out: list[tuple[int, str]]
    notes: list[str]
    switches: list[Switch]

    @property
    def summary(self) -> str:
        read = counted(len(self.points), "point")
        read += f" in {len(self.classes)} classes." if self.classes else "."
        return f"{read} {counted(len(self.left_out), 'row')} left out." if self.left_out else read


def suggest(table: Table) -> Choice:
    """Return a first choice. If the table has none that works, `points` will say why.

    >>> suggest(Table("id,kind,bill,mass\\n1,wren,11,9\\n2,tit,10,18"))
    Choice(x=2, y=3, label=1, kind=None)
    """
    names = [name.lower() for name in table.names]
    usable = [k for k in range(len(names)) if k or not _starts_with_ids(table)]
    numeric = [k for k in table.numeric if k in usable]
    if len(numeric) < 2:
        x, y, *_ = [*table.numeric, *(k for k in usable if k not in table.numeric), 0]
        return Choice(x, y)
    named = [names.index(name) for name in "xy" if name in names and names.index(name) in numeric]
    axes = named if len(named) == 2 else numeric
    scores = {k: _class_score(table, k, usable) for k in usable if len(set(axes) - {k}) >= 2}
    label = max(filter(scores.get, scores), key=scores.__getitem__, default=None)
    if label is None:
        label = next((k for k in numeric if k in scores and names[k] in ("z", "target")), None)
    if len(named) == 2:
        return Choice(named[0], named[1], label)

    rest = [k for k in numeric if k != label]
    if label is None:  # the target is usually last, so among equals it is the last that is best
        y = max(reversed(rest), key=lambda k: (not table.columns[k].is_date, _axis_score(table, k)))
        return Choice(max((k for k in rest if k != y), key=lambda k: _axis_score(table, k)), y)
    x, y = sorted(sorted(rest, key=lambda k: _axis_score(table, k), reverse=True)[:2])
    return Choice(x, y, label)


def matching(
    table: Table, inputs: Sequence[str], classes: Sequence[str], target: str | None = None
) -> Choice | None:
    """Return the columns that suit a network with these names, or `None` if the table lacks them.

    The inputs and any `target` are found by name, and the classes by their column's values. A
    network with no `classes` fits values.

    >>> matching(Table("u,v,pet,farm\\n1,2,cat,A\\n3,4,dog,B"), ["v", "u"], ["dog", "cat"])
    Choice(x=1, y=0, label=2, kind='classes')
    """
    places = labels.match(inputs, table.names)
    if not places or not set(places.values()) <= set(table.numeric):
        return None
    own, guess = [places[name] for name in inputs], suggest(table)
    scores = {}
    for k, column in enumerate(table.columns):
        may_be_classes = classes and len(set(column.cells)) <= 10 * MAX_CLASSES
        held = set(_class_names(table, column).values()) if may_be_classes else set()
        suits = labels.match(held, classes) if classes else column.is_numeric
        if suits and k not in own:
            scores[k] = (column.name == target, len(held), k == guess.label, k == guess.y, k)
    if not scores:
        return None
    best = max(scores, key=scores.__getitem__)
    if len(own) == 1:
        return Choice(own[0], best)
    return Choice(own[0], own[1], best, "classes" if classes else "values")


def _starts_with_ids(table: Table) -> bool:
    """Say whether the first column is named as one that only tells the rows apart."""
    first = table.columns[0]
    is_unnamed = table.header and first.name == "column 1" and all(map(str.isdecimal, first.cells))
    is_id = is_unnamed or bool(ID_NAME.search(first.name))
    return is_id and len(table.names) > 2 and len(set(first.cells)) == len(first.cells)


def _counts_rows(column: Column) -> bool:
    """Say whether a column counts up from 0 or from 1."""
    return any(all(value == k for k, value in enumerate(column.values, first)) for first in (0, 1))


def _axis_score(table: Table, k: int) -> tuple[bool, bool, bool, float]:
    """Score a column as an axis. Measurements beat row numbers, codes and columns with gaps."""
    column = table.columns[k]
    is_varied = len(set(column.cells)) > MAX_CLASSES
    is_row_number = k == 0 and _counts_rows(column)
    return column.is_date, not is_row_number, is_varied, min(column.share, 0.9)


def _class_score(table: Table, k: int, usable: list[int]) -> tuple[int, ...]:
    """Score column `k` as the class. A column that does not look like classes has no score."""
    column = table.columns[k]
    if column.is_date or len(set(column.cells)) > 10 * MAX_CLASSES:  # however they are spelled
        return ()
    names = _class_names(table, column)
    counts = Counter(names[cell] for cell in column.cells if cell in names)
    is_mostly_filled = 2 * counts.total() > len(column.cells)
    if not (is_mostly_filled and 2 <= len(counts) <= MAX_CLASSES):
        return ()
    name, is_text, is_last = column.name.lower(), not column.is_numeric, k == usable[-1]
    by_name = CLASS_NAMES.index(name) + 1 if name in CLASS_NAMES else 0
    is_whole = all((column.value(cell) or 0) % 1 == 0 for cell in names)
    repeats = len(counts) <= 0.75 * counts.total()
    if not (len(counts) == 2 or (is_whole and (repeats or by_name or (is_text and is_last)))):
        return ()
    return by_name, repeats, is_last, is_text, 0 if is_text else -len(counts), -k


def _class_names(table: Table, column: Column) -> dict[str, str]:
    """Return the class of each distinct cell that has one, in the order of the classes.

    Numbers come first, by size. Spellings of one number or one word are merged, unless the
    reader keeps them apart or that would leave a single class.
    """
    cells = list(dict.fromkeys(filter(None, column.cells)))
    known = [cell for cell in cells if not is_missing(cell)]
    if len(known) > 1:  # beside only one other value, a mark such as "-" is the second class
        cells = known
    keys = {}
    for cell in cells:
        value = number(cell, table.decimal)
        keys[cell] = (np.inf, " ".join(cell.casefold().split())) if value is None else (value, "")
    merge = table.settings.get("merge_classes", len(set(keys.values())) > 1)
    names: dict[tuple[float, str], str] = {}
    for cell, key in keys.items():
        is_plain_number = not key[1] and not cell.strip("0123456789+-.,eE")
        names.setdefault(key, f"{key[0]:.15g}" if is_plain_number else shown(cell))
    return {c: names[keys[c]] if merge else shown(c) for c in sorted(cells, key=keys.__getitem__)}


def points(table: Table, choice: Choice) -> Points:
    """Return the points that `choice` makes. A row that gives none is in `left_out`.

    >>> found = points(Table("u,v,pet\\n1,2,dog\\n3,,dog\\n5,6,Cat"), Choice(0, 1, 2))
    >>> found.points.tolist(), found.targets, found.classes
    ([[1.0, 2.0], [5.0, 6.0]], array([1, 0]), ('Cat', 'dog'))
    >>> found.summary, found.left_out
    ('2 points in 2 classes. 1 row left out.', [(3, 'v is empty')])
    """
    x, y, label, kind = choice
    if len(table.names) == 1:
        raise ValueError("the table has one column, and two are needed")
    if any(k not in range(len(table.names)) for k in (x, y, label or 0)):
        raise ValueError(f"choose among the table's {len(table.names)} columns")
    axes = [table.columns[x], table.columns[y]]
    if label is not None and kind is None and label in table.numeric:
        has_few = len(set(table.columns[label].cells)) <= min(MAX_CLASSES, len(table.rows) / 2)
        kind = "classes" if has_few or _class_score(table, label, [label]) else "values"
    if label is not None and kind == "values":
        axes, label = [*axes, table.columns[label]], None
    names = {} if label is None else _class_names(table, table.columns[label])

    kept, left_out = _usable_rows(table, axes, label, names)
    values = np.array([column.values for column in axes], dtype=float).T[kept]
    notes, switches = _notes(table, axes), []
    classes: tuple[str, ...] = ()
    if label is not None:
        cells = [table.rows[k][label] for k in kept]
        spellings = _spellings(names, set(cells), table.names[label])
        classes = tuple(spellings)
        values = np.column_stack([values, [classes.index(names[cell]) for cell in cells]])
        merged = [" and ".join(each) for each in spellings.values() if len(each) > 1]
        notes += [f"{each} are read as one class." for each in merged]
        if merged or "merge_classes" in table.settings:
            switches.append(table.switch("merge_classes", True))
    if len(values) > MAX_POINTS:
        notes.append(f"These are a random {MAX_POINTS:,} of the table's {len(values):,} points.")
        # RandomState's numbers never change between NumPy versions.
        values = values[np.sort(np.random.RandomState(0).permutation(len(values))[:MAX_POINTS])]
    return Points(
        points=values[:, :-1],
        targets=values[:, -1].astype(int if classes else float),
        classes=classes,
        axes=tuple(column.name for column in axes),
        dates=tuple(column.is_date for column in axes),
        left_out=left_out,
        notes=notes,
        switches=switches,
    )


def _usable_rows(
    table: Table, axes: list[Column], label: int | None, names: dict[str, str]
) -> tuple[list[int], list[tuple[int, str]]]:
    """Return the index of each row that gives a point, and the line and fault of each other."""
    kept, left_out = [], dict(table.left_out)
    for k, (line, row) in enumerate(zip(table.lines, table.rows)):
        faults = [_fault(column, k) for column in axes]
        if label is not None and row[label] not in names:
            faults.append(_missing(table.names[label], row[label]))
        if any(faults):
            left_out[line] = next(filter(None, faults))
        else:
            kept.append(k)
    if not kept:
        raise ValueError("no row gives a point. In row {}, {}".format(*min(left_out.items())))
    return kept, sorted(left_out.items())


def _spellings(names: dict[str, str], present: set[str], column: str) -> dict[str, list[str]]:
    """Return each class that is present, with its spellings in quotes, if there is room for all."""
    spellings: dict[str, list[str]] = {}
    for cell, name in names.items():
        if cell in present:
            spellings.setdefault(name, []).append(f"“{shown(cell)}”")
    if not 2 <= len(spellings) <= MAX_CLASSES:
        raise ValueError(
            f"{column} has {counted(len(spellings), 'different value')}, and a class "
            f"column needs 2 to {MAX_CLASSES}. Choose another, or none for a curve"
        )
    return spellings


def _notes(table: Table, axes: list[Column]) -> list[str]:
    """Say what is taken from the chosen columns' cells, and whether row numbers are passed over."""
    notes = []
    for column in axes:
        if column.is_date:
            notes.append(f"The network sees {column.name} as days since 1970.")
        elif column.unit:
            notes.append(f"{column.name} is read without its “{shown(column.unit)}”.")
    if table.columns[0] not in axes and _counts_rows(table.columns[0]):
        notes.append(f"{table.names[0]} only numbers the rows.")
    return notes


def _missing(name: str, cell: str) -> str:
    return f"{name} is missing ({cell})" if cell else f"{name} is empty"


def _fault(column: Column, row: int) -> str:
    """Say why a cell cannot be a coordinate, or return "" if it can."""
    cell, value = column.cells[row], column.values[row]
    if value is not None:
        return f"{column.name} is {shown(cell)}, which is too large" if abs(value) > LARGEST else ""
    if is_missing(cell):
        return _missing(column.name, cell)
    if column.is_date:
        fault = "is not a date"
    elif any(number(cell, mark) is not None for mark in ".,"):
        fault = "has the other decimal mark"
    else:
        fault = f"is not a number of {column.unit}" if column.unit else "is not a number"
    return f"{column.name} is “{shown(cell)}”, which {fault}"
