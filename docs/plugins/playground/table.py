"""Read a reader's file as a table. `columns` then makes points of it.

Where a file can be read in several ways, each is scored by how well the rows then agree. The
best is used, a note says what is in doubt, and a `Switch` lets the reader choose another.
"""

import math
import re
import unicodedata
from collections import Counter
from itertools import islice
from typing import Any, NamedTuple

from docs.plugins.playground import table_rows
from docs.plugins.playground.table_cells import Column, date, number, shown, split_unit
from docs.plugins.playground.table_rows import SEPARATORS, Row

MAX_COLUMNS = 1000
SUMMARY = re.compile(r"(grand |sub)?totals?|sum|mean|average")
SETTINGS: dict[str, tuple[str, dict[Any, str]]] = {
    "separator": ("Separator", SEPARATORS),
    "header": ("First row", {True: "Names", False: "Data"}),
    "decimal": ("Decimals", {".": "1.5", ",": "1,5"}),
    "day_first": ("Dates", {True: "Day first", False: "Month first"}),
    "keep_totals": ("Totals", {False: "Leave out", True: "Keep"}),
    "merge_classes": ("Similar classes", {True: "Merge", False: "Keep apart"}),
}


class Switch(NamedTuple):
    """A control for one of the `SETTINGS`: its present value, and each option with its text."""

    name: str
    label: str
    value: Any
    options: list[tuple[Any, str]]


def decode(data: bytes) -> str:
    """Return the text of a file in UTF-8, UTF-16, or Windows-1252 as in Excel's plain CSV."""
    from charset_normalizer import from_bytes  # the browser fetches it on first use

    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
    # They come best first, but bytes are almost never valid UTF-8 by chance.
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if best is None or "\0" in str(best):
        raise ValueError('this is not a text file. From a spreadsheet, save it as "CSV UTF-8"')
    return str(best)


class Table:
    """The table in `text`. Any of the `SETTINGS` that is not given is worked out from it.

    Each of the `rows` has a cell for each of the `names`, and `lines` are their numbers in the
    file. `left_out` gives the reason for each line that no choice of columns can use. `notes`
    are sentences about anything that was skipped or could be read another way.

    >>> table = Table("Birds\\n\\nbill;kind\\n1,5;wren\\n2;tit")
    >>> table.names, table.rows, table.lines, table.decimal
    (('bill', 'kind'), [['1,5', 'wren'], ['2', 'tit']], [4, 5], ',')
    """

    def __init__(self, text: str, **settings: Any) -> None:
        self.settings = {name: value for name, value in settings.items() if value is not None}
        for name, value in self.settings.items():
            if name not in SETTINGS or value not in SETTINGS[name][1]:
                raise ValueError(f"a table cannot be read with {name}={value!r}")
        self.notes: list[str] = []
        self.switches: list[Switch] = []
        text = unicodedata.normalize("NFC", text.replace("\ufeff", ""))
        best = max(SEPARATORS, key=lambda each: table_rows.agreement(text[:100_000], each))
        self.separator = self._choose("separator", best)
        head, body = self._header_and_body(list(table_rows.split(text, self.separator)))
        self.header = head is not None
        self.left_out = table_rows.misaligned(body, head, self.separator)
        body = [row for row in body if row.line not in self.left_out]
        if not body:
            raise ValueError("the file has no rows below its header that fit it")
        self.lines = [row.line for row in body]
        self.names, self.rows = self._names_and_cells(head, body)
        self.decimal, self.day_first = self._decimal_mark(), self._date_order()
        self._make_columns()
        totals = self._totals()
        if totals and not self._choose("keep_totals", False):
            self.left_out |= totals
            self.rows = [row for row, line in zip(self.rows, self.lines) if line not in totals]
            self.lines = [line for line in self.lines if line not in totals]
            self._make_columns()

    def switch(self, name: str, best: Any) -> Switch:
        """Return the control for a setting. Its value is the reader's choice, or else `best`."""
        label, options = SETTINGS[name]
        return Switch(name, label, self.settings.get(name, best), list(options.items()))

    def _choose(self, name: str, best: Any, doubt: str = "") -> Any:
        """Return a setting's value, and offer its switch. Note a `doubt` if it was not given."""
        self.switches.append(self.switch(name, best))
        if doubt and name not in self.settings:
            self.notes.append(doubt)
        return self.switches[-1].value

    def _make_columns(self) -> None:
        self.columns = [
            Column(name, [row[k] for row in self.rows], self.decimal, self.day_first)
            for k, name in enumerate(self.names)
        ]
        self.numeric = [k for k, column in enumerate(self.columns) if column.is_numeric]

    def _header_and_body(self, rows: list[Row]) -> tuple[Row | None, list[Row]]:
        """Return the header and the rows of data, without titles, comments or repeated headers."""
        data = [row for row in rows if not row.is_comment]
        if not data:
            raise ValueError("the file has no rows")
        if any(len(row.cells) > MAX_COLUMNS for row in rows):
            raise ValueError(f"the file has more than {MAX_COLUMNS:,} columns")
        head = table_rows.find_header(rows, self.separator)
        # With no header, a title is a lone cell of text.
        first = head or next((row for row in data if row.reach > 1 or row.values), data[0])
        if data[0].line < first.line:
            self.notes.append(f"What is above row {first.line} is skipped as a title.")
        body = [row for row in data if row.line >= first.line]
        is_odd = not head and table_rows.has_numbers_for_names(body)
        doubt = f"Row {first.line} is read as names, as it is unlike the rest." if is_odd else ""
        if not self._choose("header", bool(head) or is_odd, doubt):
            return None, body
        names = [cell.lower() for cell in first.cells]
        body = [row for row in body if row is not first]
        return first, [r for r in body if not head or [c.lower() for c in r.cells] != names]

    def _names_and_cells(
        self, head: Row | None, body: list[Row]
    ) -> tuple[tuple[str, ...], list[list[str]]]:
        """Return the name of each column that is not empty, and each row's cells in those."""
        names = head.cells if head else []
        if head and 2 * sum(row.reach > len(names) for row in body) > len(body):
            if all(row.cells[0] == str(k) for k, row in enumerate(body, 1)):
                names = ["", *names]  # R leaves out the name of its row numbers
            else:
                self.notes.append(
                    "The rows have more cells than the header: check that they line up."
                )
        if joined := next((row for row in body if row.last_line > row.line), None):
            self.notes.append(
                f"Rows {joined.line} to {joined.last_line} are read as one, "
                f"because a quote that opens in row {joined.line} does not close there."
            )
        grid = [names, *(row.cells for row in body)]
        width = max(map(len, grid))
        grid = [cells + [""] * (width - len(cells)) for cells in grid]
        filled = [k for k, column in enumerate(zip(*grid)) if any(column)]
        names, *rows = ([cells[k] for k in filled] for cells in grid)
        return tuple(shown(name) or f"column {k}" for k, name in enumerate(names, 1)), rows

    def _cells_with(self, marks: str) -> list[str]:
        """Return cells with any of these marks, each once, so that labels have few votes."""
        has_mark = re.compile(f"[{marks}]").search
        cells = (cell for row in self.rows for cell in row if has_mark(cell))
        return list(dict.fromkeys(islice(cells, 10_000)))

    def _decimal_mark(self) -> str:
        """Choose the mark with which more cells are numbers."""
        cells = [split_unit(cell)[0] for cell in self._cells_with(".,")]
        fits = {mark: [c for c in cells if number(c, mark) is not None] for mark in ".,"}
        either = next((cell for cell in fits[","] if number(cell, ".") is not None), "")
        lead = len(fits[","]) - len(fits["."])
        is_comma = lead > 0 or (lead == 0 and "," in either and self.separator == ";")
        best, other = (",", ".") if is_comma else (".", ",")
        is_usual = best == "." and "." in either and self.separator == ","  # as 1.234 is in a CSV
        if not either or is_usual or abs(lead) > 2:  # two cells might only be labels
            return self._choose("decimal", best)
        doubt = (
            f"{either} is read as {number(either, best):.15g}. "
            f"If it means {number(either, other):.15g}, switch the decimals."
        )
        return self._choose("decimal", best, doubt)

    def _date_order(self) -> bool:
        """Choose the order of day and month with which more cells are dates."""
        cells = [c for c in self._cells_with("-/.") if date(c, True) != date(c, False)]
        if not cells:
            return True
        lead = sum(bool(date(cell, True)) - bool(date(cell, False)) for cell in cells)
        either = next((cell for cell in cells if date(cell, True) and date(cell, False)), "")
        best, doubt = lead >= 0, ""
        if abs(lead) <= 2 and (day := date(either, best)):
            doubt = (
                f"{either} is read as {day.day} {day:%B %Y}. If that is wrong, switch the dates."
            )
        return self._choose("day_first", best, doubt)

    def _totals(self) -> dict[int, str]:
        """Find the rows that sum up others, by their name or by their numbers.

        The numbers must be the sums of the rows since the last total, of all the rows above, or of
        all the others. The row's words must be new too, since plain data can add up by chance.
        """
        numeric = [self.columns[k] for k in self.numeric[:6]]
        numbers = list(zip(*([value or 0.0 for value in column.values] for column in numeric)))
        texts = [k for k in range(len(self.names)) if k not in self.numeric]
        firsts = [next(filter(None, row)).lower().rstrip(":") for row in self.rows]
        counts = Counter(firsts)  # a word that repeats is a class
        everything = [sum(column) for column in zip(*numbers)]
        above = block = [0.0] * len(numeric)
        totals: dict[int, str] = {}
        seen, size = set(), 0  # the words of the rows so far, and the rows in the block
        for line, row, first, own in zip(self.lines, self.rows, firsts, numbers):
            words = [row[k] for k in texts] if texts else re.findall(r"^[^\W\d]+", first)
            sums = [block] if size > 2 or "total" in first else []
            if len(self.rows) > 3 and (totals or not size):
                sums += [above, [whole - part for whole, part in zip(everything, own)]]
            is_named = SUMMARY.fullmatch(first) and counts[first] == 1
            if is_named or (
                words and tuple(words) not in seen and any(_agree(own, s) for s in sums)
            ):
                totals[line] = "it sums up other rows"
                block, size = [0.0] * len(numeric), 0
            else:
                above = [total + part for total, part in zip(above, own)]
                block, size = [total + part for total, part in zip(block, own)], size + 1
                seen.add(tuple(words))
        return totals


def _agree(numbers: tuple[float, ...], sums: list[float]) -> bool:
    """Say whether two numbers or more, and most of them, are these sums but for rounding."""
    same = sum(a != 0 and math.isclose(a, b, rel_tol=1e-3) for a, b in zip(numbers, sums))
    return same >= 2 and 2 * same >= sum(each != 0 for each in numbers)
