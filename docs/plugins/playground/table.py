"""Read a reader's file as a table. `columns` then makes points of it."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from docs.plugins.playground import table_rows
from docs.plugins.playground.table_cells import is_missing, marks, number, shown
from docs.plugins.playground.table_rows import SAMPLE, Row

SUMMARIES = {"total", "grand total", "sum", "mean", "average"}


@dataclass(frozen=True)
class Table:
    """Each of the `rows` has a cell for each of the `names`. `lines` are their numbers in the file.

    `header` says whether the names came from the file. `misfits` gives the reason for each line
    that no choice of columns can use. `notes` are sentences for the reader, about
    anything that was skipped or could be read another way.
    """

    names: tuple[str, ...]
    rows: list[list[str]]
    lines: list[int]
    header: bool
    decimal: str
    misfits: dict[int, str]
    notes: list[str]

    @cached_property
    def columns(self) -> list[tuple[str, ...]]:
        """Each column's cells, without the misfits."""
        rows = [row for row, line in zip(self.rows, self.lines) if line not in self.misfits]
        return list(zip(*rows)) or [()] * len(self.names)

    @cached_property
    def numeric(self) -> list[int]:
        """The columns in which at least half of the values are numbers, in an even sample."""
        found = []
        for index, column in enumerate(self.columns):
            values = [cell for cell in column if not is_missing(cell)]
            sample = values[:: len(values) // SAMPLE + 1]
            if 2 * sum(bool(marks(cell)) for cell in sample) >= len(sample) > 0:
                found.append(index)
        return found


def read(text: str, header: bool | None = None, decimal: str | None = None) -> Table:
    """Return the table in `text`. A `header` or `decimal` of `None` is worked out from it.

    >>> table = read("Birds\\n\\nbill;kind\\n1,5;wren\\n2;tit")
    >>> table.names, table.rows, table.lines, table.decimal
    (('bill', 'kind'), [['1,5', 'wren'], ['2', 'tit']], [4, 5], ',')
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"the decimal mark must be a point or a comma, not {decimal!r}")
    if "\0" in text:
        raise ValueError('this is not a text file. From a spreadsheet, save it as "CSV UTF-8"')
    separator, rows = table_rows.split(unicodedata.normalize("NFC", text.replace("\ufeff", "")))
    if all(row.is_comment for row in rows):
        raise ValueError("the file has no rows")
    notes = []
    if separator == "," and decimal != "." and header is not False and _may_be_one_column(rows):
        if decimal or _is_likely_one_column(rows):
            rows = [row._replace(cells=[",".join(row.cells)]) for row in rows]
        else:
            notes.append(
                "If the commas are decimal marks, there is one column, and two are needed."
            )
    titles, head, body = _parts(rows, separator, header)
    if not body:
        raise ValueError("the file has no rows below its header")

    names, misfits = _columns(head, body, separator)
    padded = [(row.cells + [""] * len(names))[: len(names)] for row in body]
    kept = [k for k, cells in enumerate(zip(names, *padded)) if any(cells)]
    mark, doubt = _decimal_mark(padded, separator)
    notes += _notes(text, titles, head, body, names)
    if doubt and decimal is None:
        other = number(doubt, "," if mark == "." else ".")
        notes.append(
            f"{doubt} is read as {number(doubt, mark):.15g}. "
            f"If it means {other:.15g}, switch the decimal mark."
        )
    return Table(
        names=tuple(shown(names[k]) or f"column {place}" for place, k in enumerate(kept, 1)),
        rows=[[cells[k] for k in kept] for cells in padded],
        lines=[row.line for row in body],
        header=head is not None,
        decimal=decimal or mark,
        misfits=misfits,
        notes=notes,
    )


def _may_be_one_column(rows: list[Row]) -> bool:
    """Say whether one name stands right above rows such as 1,5: numbers with a decimal comma."""
    head, *body = rows
    if len(head.cells) > 1 or head.is_comment or not body or body[0].line > head.line + 1:
        return False
    return all(re.fullmatch(r"-?\d+(,\d+)?", ",".join(row.cells)) for row in body)


def _is_likely_one_column(rows: list[Row]) -> bool:
    """Say whether the name is one word and so no title, or a row such as 3 or 1,05 is no pair."""
    head, *body = rows
    is_word = re.fullmatch(r"\S+(\s*[(\[].*)?", head.cells[0])
    return bool(is_word) or any(row.reach == 1 or re.match(r"0\d", row.cells[1]) for row in body)


def _parts(
    rows: list[Row], separator: str, header: bool | None
) -> tuple[list[Row], Row | None, list[Row]]:
    """Return the titles, the header and the rows of data. Comments are in none of them."""
    head = table_rows.find_header(rows, separator)
    rows = [row for row in rows if not row.is_comment]
    if head:
        start = head.line
    else:  # a title is then a lone cell of text
        start = next((row for row in rows if row.reach > 1 or marks(row.cells[0])), rows[0]).line
    titles, body = [r for r in rows if r.line < start], [r for r in rows if r.line >= start]
    if header and not head:
        head = body[0]
    if header is False or not head:
        return titles, None, body

    def is_repeat(row: Row) -> bool:
        same = [cell.lower() for cell in row.cells] == [cell.lower() for cell in head.cells]
        return same and not all(map(marks, row.cells))

    return titles, head, [row for row in body if row is not head and not is_repeat(row)]


def _columns(head: Row | None, body: list[Row], separator: str) -> tuple[list[str], dict[int, str]]:
    """Return the header's cell for each column, and why each row that does not fit them fails."""
    names = head.cells[: head.reach] if head else []
    voters = [head, *body] if head and len(body) > 1 else body  # the first wins a tie
    length, reach = _usual(len(row.cells) for row in voters), _usual(row.reach for row in voters)
    if head and len(head.cells) + 1 == reach and _is_counted(body):
        names = ["", *names]  # R leaves out the name of its row numbers
    reach = max(reach, len(names))
    width, misfits = max(length, reach), {}
    for row in body:
        too_long = len(row.cells) > width and row.reach > reach
        if too_long or (separator == " " and row.reach < reach):  # spaces cannot show a gap
            misfits[row.line] = f"it has {row.reach} cell(s), and the table has {reach} columns"
    firsts = {row.line: next(filter(None, row.cells)).lower().rstrip(":") for row in body}
    counts = Counter(firsts.values())  # a word that repeats is a class
    for line, word in firsts.items():
        if word in SUMMARIES and counts[word] == 1:
            misfits[line] = f"it is the {word} of other rows"
    return names + [""] * (width - len(names)), misfits


def _usual(counts: Iterable[int]) -> int:
    return Counter(counts).most_common(1)[0][0]


def _is_counted(body: list[Row]) -> bool:
    return all(row.cells[0] == str(k) for k, row in enumerate(body, 1))


def _decimal_mark(rows: list[list[str]], separator: str) -> tuple[str, str]:
    """Return the mark that suits most cells, and any cell, such as 1,234, still in doubt."""
    votes: Counter[str] = Counter()
    either = []
    # Equal cells have one vote, or labels such as 1.0 could outvote the measurements.
    for cell in dict.fromkeys(cell for row in rows for cell in row if "," in cell or "." in cell):
        votes[found := marks(cell)] += 1
        if found == ".,":
            either.append(cell)
        if abs(votes["."] - votes[","]) > SAMPLE:
            break
    lead = votes[","] - votes["."]
    doubt = either[0] if either and abs(lead) <= 2 else ""  # two labels prove nothing
    mark = "," if lead > 0 or (not lead and "," in doubt and separator == ";") else "."
    is_plain = mark == "." and "." in doubt and separator != ";"  # nobody doubts 1.234 there
    return mark, "" if is_plain else doubt


def _notes(
    text: str, titles: list[Row], head: Row | None, body: list[Row], names: list[str]
) -> list[str]:
    notes = []
    if "\ufffd" in text:
        notes.append('Some characters show as \ufffd. To keep them, save the file as "CSV UTF-8".')
    if titles:
        notes.append(f"What is above row {(head or body[0]).line} is skipped as a title.")
    if head and _usual(row.reach for row in body) > head.reach + (not names[0]):
        notes.append("The rows have more cells than the header: check that they line up.")
    if not head and body[0].cells == [str(k) for k in range(len(names))]:
        notes.append(f"Row {body[0].line} is read as data. If it is a header, switch that on.")
    if joined := next((row for row in body if row.last_line > row.line), None):
        notes.append(
            f"Rows {joined.line} to {joined.last_line} are read as one, "
            f"because a quote that opens in row {joined.line} does not close there."
        )
    return notes
