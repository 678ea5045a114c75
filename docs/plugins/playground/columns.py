"""Choose columns of a table, and make points of them."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from docs.plugins.playground.data import MAX_CLASSES, MAX_POINTS
from docs.plugins.playground.table import Table
from docs.plugins.playground.table_cells import is_missing, marks, number, shown
from relusite.arrays import Array

LARGEST = 1e100
CLASS_NAMES = ("class", "label", "target", "category", "group", "species")  # the likeliest first
ID_NAME = re.compile(r"(?i:^row(id|names)?|[\W_]id)$|[a-z]I[dD]$")  # rowid, bird_id, BirdId

Class = tuple[float, str]  # sorts numbers by size, and then words in any letter case


class Choice(NamedTuple):
    """Which columns hold x, y and the class. With no `label`, y is a curve's target."""

    x: int
    y: int
    label: int | None = None


@dataclass(frozen=True, eq=False)
class Points:
    """A curve has one input and no `classes`. `left_out` pairs a row's number with the reason."""

    points: Array
    targets: Array
    classes: tuple[str, ...]
    axes: tuple[str, str]
    left_out: list[tuple[int, str]]

    @property
    def summary(self) -> str:
        read = f"{len(self.points):,} point{'s' * (len(self.points) != 1)}"
        read += f" in {len(self.classes)} classes." if self.classes else "."
        lost = len(self.left_out)
        return f"{read} {lost:,} row{'s' * (lost != 1)} left out." if lost else read


def suggest(table: Table) -> Choice:
    """Return a first choice. If the table has none that works, `points` will say why.

    >>> from docs.plugins.playground.table import read
    >>> suggest(read("id,kind,bill,mass\\n1,wren,11,9\\n2,tit,10,18"))
    Choice(x=2, y=3, label=1)
    """
    names = [name.lower() for name in table.names]
    columns = [k for k in range(len(names)) if k or not _starts_with_row_numbers(table)]
    numeric = [k for k in table.numeric if k in columns]
    if len(numeric) < 2:
        x, y, *_ = [*table.numeric, *(k for k in columns if k not in table.numeric), 0]
        return Choice(x, y)
    axes = [k for name in "xy" for k in numeric if names[k] == name]
    if [names[k] for k in axes] == ["x", "y"]:
        numeric = axes
    counts = {k: _class_counts(table, k) for k in columns}
    merits = {
        k: merit
        for k in columns
        if len(set(numeric) - {k}) >= 2 and (merit := _merit(table, k, counts[k], columns))
    }
    label = max(merits, key=merits.__getitem__, default=None)
    numeric = [k for k in numeric if k != label]
    varied = [k for k in numeric if len(counts[k]) > MAX_CLASSES]
    if label is not None:
        x, y, *_ = varied if len(varied) >= 2 else numeric
        return Choice(x, y, label)
    y = next((k for k in numeric if names[k] == "target" and len(numeric) > 2), numeric[-1])
    return Choice(next(k for k in [*varied, *numeric] if k != y), y)


def _starts_with_row_numbers(table: Table) -> bool:
    name, cells = table.names[0].lower(), table.columns[0]
    if len(table.names) < 3 or name in ("id", "index"):
        return len(table.names) >= 3
    is_distinct = len(set(cells)) == len(cells)
    if ID_NAME.search(table.names[0]):
        return is_distinct
    if not is_distinct or not all(map(str.isdecimal, cells)):
        return False
    is_unnamed = table.header and name in ("column 1", "unnamed: 0")
    is_counting = any(all(c == str(k) for k, c in enumerate(cells, first)) for first in (0, 1))
    is_spare = len(table.numeric) > 2 and len(table.names) > 3 and name not in ("x", "y")
    return is_unnamed or (is_counting and is_spare)


def _merit(table: Table, k: int, counts: Counter[Class], columns: list[int]) -> tuple[int, ...]:
    """Score column `k` as the class. A column that does not look like classes has no score."""
    name, is_text, is_last = table.names[k].lower(), k not in table.numeric, k == columns[-1]
    by_name = CLASS_NAMES[::-1].index(name) + 1 if name in CLASS_NAMES else 0
    repeats = len(counts) < counts.total()
    is_whole = all(word or value % 1 == 0 for value, word in counts)
    plausible = len(counts) == 2 or (is_whole and (repeats or by_name or (is_text and is_last)))
    if not (plausible and 2 <= len(counts) <= MAX_CLASSES):
        return ()
    if len(columns) > 3:
        return by_name, is_last, is_text, -len(counts) * (not is_text), -k
    nearly_two = counts[0, ""] + counts[1, ""] >= 0.75 * counts.total()  # but for typing slips
    return by_name, len(counts) == 2 or (is_last and nearly_two), k


def _class(cell: str, decimal: str) -> Class:
    value = number(cell, decimal)
    return (np.inf, " ".join(cell.casefold().split())) if value is None else (value, "")


def _class_counts(table: Table, column: int) -> Counter[Class]:
    """Count each class of a column, until there are too many. Missing values are not one."""
    counts: Counter[Class] = Counter()
    cells = Counter(filter(None, table.columns[column]))
    known = [cell for cell in cells if not is_missing(cell)]
    # With only one other value, a mark such as "-" is the second class.
    for cell in cells if len({cell.casefold() for cell in known}) <= 1 else known:
        counts[_class(cell, table.decimal)] += cells[cell]
        if len(counts) > MAX_CLASSES:
            break
    return counts


def points(table: Table, choice: Choice) -> Points:
    """Return the points that `choice` makes. Every row is either a point or in `left_out`.

    >>> from docs.plugins.playground.table import read
    >>> found = points(read("u,v,pet\\n1,2,dog\\n3,,dog\\n5,6,Cat"), Choice(0, 1, 2))
    >>> found.points.tolist(), found.targets, found.classes
    ([[1.0, 2.0], [5.0, 6.0]], array([1, 0]), ('Cat', 'dog'))
    >>> found.summary, found.left_out
    ('2 points in 2 classes. 1 row left out.', [(3, 'v is empty')])
    """
    x, y, label = choice
    if len(table.names) == 1:
        hint = ". If its commas separate columns, switch the decimal mark" * (table.decimal == ",")
        raise ValueError(f"the table has one column, and two are needed{hint}")
    if any(k not in range(len(table.names)) for k in (x, y, label or 0)):
        raise ValueError(f"choose among the table's {len(table.names)} columns")
    pairs, labels, left_out = [], [], []
    can_be_classes = () if label is None else _class_counts(table, label)
    for line, row in zip(table.lines, table.rows):
        try:
            if line in table.misfits:
                raise ValueError(table.misfits[line])
            pair = [_coordinate(table, row, k) for k in (x, y)]
            if label is not None:
                cell = row[label]
                if is_missing(cell) and _class(cell, table.decimal) not in can_be_classes:
                    raise ValueError(_missing(table.names[label], cell))
                labels.append(cell)
            pairs.append(pair)
        except ValueError as reason:
            left_out.append((line, str(reason)))
    if not pairs:
        raise ValueError("no row gives a point. In row {}, {}".format(*left_out[0]))
    if len(pairs) > MAX_POINTS:
        raise ValueError(f"the table has {len(pairs):,} points, and the limit is {MAX_POINTS:,}")
    values, axes = np.array(pairs), (table.names[x], table.names[y])
    if label is None:
        return Points(values[:, :1], values[:, 1], (), axes, left_out)
    return Points(values, *_numbered(labels, table.names[label], table.decimal), axes, left_out)


def _missing(name: str, cell: str) -> str:
    return f"{name} is missing ({cell})" if cell else f"{name} is empty"


def _coordinate(table: Table, row: list[str], column: int) -> float:
    name, cell = table.names[column], row[column]
    value = number(cell, table.decimal)
    if value is not None and abs(value) <= LARGEST:
        return value
    if is_missing(cell):
        raise ValueError(_missing(name, cell))
    if value is not None:
        raise ValueError(f"{name} is {shown(cell)}, which is too large")
    fault = "has the other decimal mark" if marks(cell) else "is not a number"
    raise ValueError(f"{name} is “{shown(cell)}”, which {fault}")


def _numbered(labels: list[str], name: str, decimal: str) -> tuple[Array, tuple[str, ...]]:
    """Return each label's class, and the classes' names in sorted order. 1.0 is named 1."""
    classes = {cell: _class(cell, decimal) for cell in dict.fromkeys(labels)}
    spellings = {key: cell for cell, key in reversed(classes.items())}
    order = sorted(spellings)
    if not 2 <= len(order) <= MAX_CLASSES:
        raise ValueError(
            f"{name} has {len(order):,} different value{'s' * (len(order) != 1)}, and a class "
            f"column needs 2 to {MAX_CLASSES}. Choose another, or none for a curve"
        )
    names = []
    for key in order:
        cell = spellings[key]
        is_plain = not key[1] and not cell.strip("0123456789+-.,eE")
        names.append(f"{key[0]:.15g}" if is_plain else shown(cell))
    return np.array([order.index(classes[cell]) for cell in labels]), tuple(names)
