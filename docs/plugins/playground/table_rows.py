"""Split text into rows of cells, and find the header among them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from docs.plugins.playground.table_cells import SAMPLE, is_missing, is_value

MAX_ROWS = 100_000
# In a tie the first wins. The comma is last, since it may be a decimal mark.
SEPARATORS = {"\t": "Tab", ";": "Semicolon", "|": "Bar", " ": "Spaces or tabs", ",": "Comma"}


@dataclass(eq=False)
class Row:
    """The cells on the lines from `line` to `last_line`, counted from 1."""

    line: int
    last_line: int
    cells: list[str]
    is_comment: bool

    @cached_property
    def reach(self) -> int:
        """The number of cells up to the last that is filled."""
        return next((k for k in range(len(self.cells), 0, -1) if self.cells[k - 1]), 0)

    @cached_property
    def values(self) -> frozenset[int]:
        """The places of the cells that hold numbers or dates."""
        return frozenset(k for k, cell in enumerate(self.cells) if is_value(cell))


def split(text: str, separator: str) -> Iterator[Row]:
    """Yield the rows that are not empty.

    >>> [(row.line, row.cells) for row in split("\\n1,5;2", ";")]
    [(2, ['1,5', '2'])]
    """
    lines: Iterable[str] = io.StringIO(text, newline="")
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    last_line = 0
    try:
        for raw in reader:
            line, last_line = last_line + 1, reader.line_num
            if line > MAX_ROWS:
                raise ValueError(f"the file has more than {MAX_ROWS:,} rows")
            cells = [cell.strip() for cell in raw] or [""]
            is_comment = bool(re.match(r"#(\s|$)", cells[0]))
            if is_comment:
                cells = cells[1:] if separator == " " else [cells[0][1:].strip(), *cells[1:]]
            if any(cells):
                yield Row(line, last_line, cells, is_comment)
    except csv.Error:
        message = f"row {last_line + 1} has a very long cell: is a closing quote missing?"
        raise ValueError(message) from None


def agreement(text: str, separator: str) -> tuple[int, int]:
    """Score a separator by the rows that line up under it.

    Up to two values count in each, if the other rows have values there. In a tie, the separator
    that leaves less text wins.

    >>> agreement("1,5;2\\n3;4", ";"), agreement("1,5;2\\n3;4", ",")
    ((4, 0), (1, -3))
    """
    rows: list[Row] = []
    with suppress(ValueError):  # it is raised again later, if this separator is still the best
        rows.extend(islice((row for row in split(text, separator) if not row.is_comment), SAMPLE))
    rows = [row for row in rows if len(row.cells) > 1 and row.values]
    if not rows:
        return 0, 0
    usual, crooked = _usual_values(rows), misaligned(rows, None, separator)
    values = sum(min(len(row.values & usual), 2) for row in rows if row.line not in crooked)
    words = (cell for row in rows for k, cell in enumerate(row.cells) if k not in row.values)
    return values, -sum(map(len, words))


def misaligned(rows: list[Row], header: Row | None, separator: str) -> dict[int, str]:
    """Return the lines whose cells do not line up with the others, each with the reason."""
    if not rows:
        return {}
    voters = [header, *rows] if header and len(rows) > 1 else rows  # the first wins a tie
    length = Counter(len(row.cells) for row in voters).most_common(1)[0][0]
    reach = Counter(row.reach for row in voters).most_common(1)[0][0]
    if header:
        reach = max(reach, header.reach)
    return {
        row.line: f"it has {row.reach} cell(s), and the table has {reach} columns"
        for row in rows
        # A short row is taken to end in empty cells, but spaces cannot show where a gap is.
        if (len(row.cells) > length and row.reach > reach)
        or (separator == " " and row.reach < reach)
    }


def find_header(rows: list[Row], separator: str) -> Row | None:
    """Return the row that names the columns, if there is one above the first usual row of data.

    >>> find_header(list(split("Survey, June\\nu,v,kind\\n<1,2,a\\n3,4,b", ",")), ",").cells
    ['u', 'v', 'kind']
    """
    data = list(islice((row for row in rows if not row.is_comment), SAMPLE))
    usual = _usual_values(data)
    if not usual:
        return data[0]
    first = next(row for row in data if row.values >= usual)
    scores = {}
    for row in rows[: rows.index(first)]:
        if row.cells == ["", *map(str, range(len(first.cells) - 1))]:  # as pandas numbers them
            return row
        names = {k for k, cell in enumerate(row.cells[: len(first.cells)]) if _is_name(cell)}
        is_remark = row.is_comment and row.reach != first.reach
        is_sentence = separator == " " and row.reach > first.reach
        needed = 2 if row.values else 1  # "oops,2" is a row of data with a slip in it
        is_title = is_remark or is_sentence or row.reach < min(2, first.reach)
        if len(names & usual) >= needed and not is_title:
            has_axes = {"x", "y"} <= set(row.cells) and row.reach >= first.reach
            scores[row] = (has_axes, not row.is_comment, len(names), row.line)
    return max(scores, key=scores.__getitem__, default=None)


def has_numbers_for_names(rows: list[Row]) -> bool:
    """Say whether the first row holds years, or 0, 1, 2, …, over columns that hold no such thing.

    >>> has_numbers_for_names(list(split("2019,2020\\n6.5,7\\n5.5,8", ",")))
    True
    """
    first, *below = rows[:SAMPLE]
    counts = first.cells == [str(k) for k in range(len(first.cells))]
    # Whole numbers are nothing unusual at the top of a column of whole numbers.
    like_a_name = re.compile(r"\d+" if counts else r"(18|19|20)\d\d").fullmatch
    if len(first.values) < 2 or not all(like_a_name(first.cells[k]) for k in first.values):
        return False
    cells = [row.cells[k] for row in below for k in first.values & row.values]
    return 2 * sum(bool(like_a_name(cell)) for cell in cells) < len(cells)


def _usual_values(rows: list[Row]) -> frozenset[int]:
    """Return the places in which the rows most often have values. Two places beat one."""
    counts = Counter(row.values for row in reversed(rows))
    return max(counts, key=lambda places: (min(len(places), 2), counts[places]))


def _is_name(cell: str) -> bool:
    """Say whether a cell could name a column. "(cm)", "<150" and "NA" could not."""
    has_letter = bool(re.match(r"[^(\[<>]*?[^\W\d]", cell))
    is_blank = is_missing(cell) or cell.lower().lstrip("+-") in ("inf", "none")
    return has_letter and not is_blank and not is_value(cell)
