"""Split text into rows of cells, and find the header among them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from docs.plugins.playground.table_cells import is_missing, marks

MAX_ROWS = 50_000
MAX_COLUMNS = 1000
SEPARATORS = "\t;| ,"  # in a tie the comma loses, since it may be a decimal mark
SAMPLE = 200  # the rows that decide the layout
SAMPLE_SIZE = 200_000  # and the most characters that decide the separator


class Row(NamedTuple):
    """The cells on the lines from `line` to `last_line`, counted from 1."""

    line: int
    last_line: int
    cells: list[str]
    is_comment: bool

    @property
    def reach(self) -> int:
        """The number of cells up to the last that is filled."""
        return next((k for k in range(len(self.cells), 0, -1) if self.cells[k - 1]), 0)


def split(text: str) -> tuple[str, list[Row]]:
    """Return the separator that best sets numbers apart, and the rows that are not empty.

    >>> separator, rows = split("\\n1,5;2")
    >>> separator, rows[0].line, rows[0].cells
    (';', 2, ['1,5', '2'])
    """
    separator = max(SEPARATORS, key=lambda each: _fit(text[:SAMPLE_SIZE], each))
    rows = list(islice(_rows(text, separator), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise ValueError(f"the file has more than {MAX_ROWS:,} rows")
    if any(len(row.cells) > MAX_COLUMNS for row in rows):
        raise ValueError(f"the file has more than {MAX_COLUMNS:,} columns")
    return separator, rows


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    last_line = 0
    try:
        for raw in reader:
            line, last_line = last_line + 1, reader.line_num
            if not any(raw):
                continue
            cells = [cell.strip() for cell in raw]
            is_comment = bool(re.match(r"#(\s|$)", cells[0]))
            if is_comment:
                cells[0] = cells[0][1:].strip()
            if separator == " ":  # spaces at either end of a line make no column
                cells = cells[is_comment : len(cells) - (cells[-1:] == [""])]
            if any(cells):
                yield Row(line, last_line, cells, is_comment)
    except csv.Error:
        message = f"row {last_line + 1} has a very long cell: is a closing quote missing?"
        raise ValueError(message) from None


def _fit(text: str, separator: str) -> tuple[int, int]:
    """Score a separator: up to two numbers count in each row, and in a tie less text is better."""
    numbers = letters = 0
    try:
        for row in islice((row for row in _rows(text, separator) if not row.is_comment), SAMPLE):
            cells = [cell for cell in row.cells[:MAX_COLUMNS] if cell]
            words = [cell for cell in cells if not marks(cell)]
            if len(words) < len(cells) and len(row.cells) > 1:
                numbers += min(len(cells) - len(words), 2)
                letters += sum(map(len, words))
    except ValueError:
        pass  # `split` reports it, if this separator is still the best
    return numbers, -letters


def find_header(rows: list[Row], separator: str) -> Row | None:
    """Return the row that names the columns, if there is one above the first usual row of data.

    >>> find_header(split("Survey, June\\nu,v,kind\\n<1,2,a\\n3,4,b")[1], ",").cells
    ['u', 'v', 'kind']
    """
    data = list(islice((row for row in rows if not row.is_comment), SAMPLE))
    patterns = [frozenset(k for k, cell in enumerate(row.cells) if marks(cell)) for row in data]
    counts = Counter(patterns)
    numeric = max(reversed(counts), key=lambda each: (min(len(each), 2), counts[each]))
    if not numeric:
        return data[0]
    first = next(row for row, pattern in zip(data, patterns) if pattern >= numeric)

    def names(row: Row) -> set[int]:
        return {k for k, cell in enumerate(row.cells[: len(first.cells)]) if _is_name(cell)}

    def could_be(row: Row) -> bool:
        if row.cells == ["", *map(str, range(len(first.cells) - 1))]:  # as pandas numbers them
            return True
        if row.is_comment and row.reach != first.reach:
            return False
        if separator == " " and row.reach > first.reach:  # a sentence
            return False
        named = names(row) & numeric
        has_numbers = any(map(marks, row.cells))
        return len(named) > has_numbers and row.reach >= min(2, first.reach)

    def merit(row: Row) -> tuple[int, ...]:
        has_axes = {"x", "y"} <= {cell.lower() for cell in row.cells} and row.reach >= first.reach
        return has_axes, not row.is_comment, len(names(row)), row.line

    return max(filter(could_be, rows[: rows.index(first)]), key=merit, default=None)


def _is_name(cell: str) -> bool:
    """Say whether a cell could name a column. "(cm)", "<150" and "NA" could not."""
    has_letter = bool(re.match(r"[^(\[<>]*?[^\W\d]", cell))
    is_value = is_missing(cell) or marks(cell) or cell.lower().lstrip("+-") in ("inf", "none")
    return has_letter and not is_value
