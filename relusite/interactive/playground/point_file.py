"""Reads a reader's points from a CSV file: x and y for a curve, or x, y and a class."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice, zip_longest

import numpy as np

from relusite.arrays import Array
from relusite.interactive.playground.state import MAX_POINTS

Row = tuple[int, list[str]]  # a row's number in the file, and its cells

SEPARATORS = "\t;| ,"  # a comma comes last, since it may be a decimal mark
CLASS_NAMES = {"class", "label", "target", "category", "group"}
MISSING = {"na", "n/a", "#n/a", "nan", "null", "none", "inf", "-inf", "?", "-"}
# A number for each decimal mark. The other mark, a space or an apostrophe may group thousands.
NUMBER = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)([1-9]\d{{0,2}}([{other}'’\s]\d{{3}})+|\d*)([{mark}]\d*)?(e[+-]?\d+)?",
        re.IGNORECASE,
    )
    for mark, other in (".,", ",.")
}


def read(content: bytes) -> tuple[Array, Array, tuple[str, ...]]:
    """Return the points, their targets and the names of the classes.

    >>> read(b"x;y;pet\\n1,5;2;dog\\n3;4;Cat")
    (array([[1.5, 2. ], [3. , 4. ]]), array([1, 0]), ('Cat', 'dog'))
    """
    try:
        text = unicodedata.normalize("NFC", content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError('the file is not UTF-8 text: save it as "CSV UTF-8"') from None
    separator = max(
        SEPARATORS, key=lambda each: sum(map(_is_data, islice(_named(_rows(text, each)), 200)))
    )
    header, rows = _table(list(_named(_rows(text, separator))))
    columns = _columns(header, rows)
    values = _numbers([(line, [cells[k] for k in columns[:2]]) for line, cells in rows], separator)
    if len(columns) == 2:
        return values[:, :1], values[:, 1], ("class 0", "class 1")
    return values, *_classes([(line, cells[columns[2]]) for line, cells in rows])


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Yield the rows that are neither empty nor comments."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for raw in reader:
            cells = [cell.strip().replace("−", "-") for cell in raw]
            if any(cells) and not re.match(r"#(\s|$)", cells[0]):
                yield reader.line_num, cells
    except csv.Error as error:
        raise ValueError(f"row {reader.line_num} cannot be read: {error}") from None


def _named(rows: Iterator[Row]) -> Iterator[Row]:
    """Below a header that names x, y and one class column, drop the other columns."""
    wanted: list[int] = []
    for line, cells in rows:
        if not wanted:
            names = [cell.lower() for cell in cells]
            found = [name for name in names if name in {"x", "y", *CLASS_NAMES}]
            if len(found) == 3 and found.count("x") == found.count("y") == 1:
                wanted = [names.index(name) for name in found]
        if wanted and len(cells) <= len(names):  # a longer row stays, and is reported
            cells = [cells[k] if k < len(cells) else "" for k in wanted]
        yield line, cells


def _is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in NUMBER.values())


def _is_data(row: Row) -> bool:
    numbers = sum(map(_is_number, row[1]))
    return numbers >= 2 and sum(map(bool, row[1])) - numbers <= max(1, numbers - 2)


def _table(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """Return the header, if any, and the rows of data. Titles above them are dropped."""
    first = next((k for k, row in enumerate(rows) if _is_data(row)), None)
    if first is None:
        raise ValueError("no row has two numbers and at most one label, as in x, y or x, y, class")
    # A faulty row at the top of the data is not a header. Keep it, so that it is reported.
    for k, (_, cells) in reversed(list(enumerate(rows[:first]))):
        if {"x", "y"} <= set(map(str.lower, cells)) and len(cells) == len(rows[first][1]):
            first = k + 1
            break
    while first and any(_is_number(c) or c.lower() in MISSING for c in rows[first - 1][1]):
        if len(rows[first - 1][1]) != len(rows[first][1]):
            break
        first -= 1
    header = [cell.lower() for cell in rows[first - 1][1]] if first else []
    data = [(line, cells) for line, cells in rows[first:] if [c.lower() for c in cells] != header]
    if len(data) > MAX_POINTS:
        raise ValueError(f"the file has {len(data):,} points, and the limit is {MAX_POINTS:,}")
    return header, data


def _columns(header: list[str], rows: list[Row]) -> list[int]:
    """Return which columns hold x, y and, if there is one, the class."""
    names = dict(enumerate(header))
    columns = [k for k, pair in enumerate(zip_longest(header, rows[0][1])) if any(pair)]
    counting = [cells[0] for _, cells in rows] == [str(k) for k in range(len(rows))]
    if len(columns) > 2 and (names.get(0) in ("id", "index") or (names.get(0) == "" and counting)):
        columns = [k for k in columns if k]  # row numbers
        rows = [(line, ["", *cells[1:]]) for line, cells in rows]
    if len(columns) > 3:
        raise ValueError(
            f"row {rows[0][0]} has {len(columns)} columns: keep two or three, "
            "or name the ones to use x, y and class in a header"
        )
    for line, cells in rows:
        filled = [k for k, cell in enumerate(cells) if cell]
        if filled != columns:
            k = min(set(filled) ^ set(columns))
            problem = "is empty" if k in columns else f"has a value, unlike row {rows[0][0]}"
            raise ValueError(f"row {line}: column {k + 1} {problem}")

    def like_a_class(k: int) -> tuple[bool, ...]:
        cells = {row[k] for _, row in rows}
        return not any(map(_is_number, cells)), names.get(k) in CLASS_NAMES, len(cells) <= 2

    if len(columns) == 3:
        columns.append(columns.pop(columns.index(max(reversed(columns), key=like_a_class))))
    if [names.get(k) for k in columns[:2]] == ["y", "x"]:
        columns[:2] = columns[1], columns[0]
    return columns


def _numbers(rows: list[Row], separator: str) -> Array:
    """Read the coordinates, with the one decimal mark that suits the whole file."""
    cells = [(line, cell) for line, pair in rows for cell in pair]
    marks = list(NUMBER)
    for line, cell in cells:
        if not _is_number(cell):
            raise ValueError(f"row {line}: {cell[:40]!r} is not a number")
        marks = [mark for mark in marks if NUMBER[mark].fullmatch(cell)]
        if not marks:
            raise ValueError(
                f"row {line}: {cell[:40]!r} has another decimal mark than the rows above"
            )
    for line, cell in cells:
        if len(marks) == 2 and ("," in cell or ("." in cell and separator == ";")):
            raise ValueError(
                f"row {line}: {cell!r} could have a decimal mark or a thousands mark; "
                "save the file with commas between columns and points as decimal marks"
            )
    values = [
        float(re.sub(rf"[^-+\deE{marks[0]}]", "", cell).replace(",", ".")) for _, cell in cells
    ]
    for (line, cell), value in zip(cells, values):
        if abs(value) > 1e100:
            raise ValueError(f"row {line}: {cell[:40]!r} is too large")
    return np.reshape(values, (-1, 2))


def _classes(cells: list[tuple[int, str]]) -> tuple[Array, tuple[str, ...]]:
    """Number the two labels in sorted order. Letter case does not matter, and 1.0 is 1."""
    names: dict[tuple[float, str], str] = {}
    keys = []
    for line, cell in cells:
        plain = re.fullmatch(r"[+-]?\d+([.,]\d*)?([eE][+-]?\d+)?", cell)
        keys.append((float(cell.replace(",", ".")), "") if plain else (np.inf, cell.casefold()))
        names.setdefault(keys[-1], cell[:40])
        if len(names) > 2:
            *known, new = map(repr, names.values())
            raise ValueError(f"row {line}: {new} is a third class, after {' and '.join(known)}")
    if len(names) < 2:
        raise ValueError(f"every row has the class {cells[0][1][:40]!r}; two classes are needed")
    order = sorted(names)
    return np.array([order.index(key) for key in keys]), tuple(names[key] for key in order)
