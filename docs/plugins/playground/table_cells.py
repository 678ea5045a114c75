"""What the cells of a table hold: numbers, dates, marks for missing values, or text."""

import re
from collections import Counter
from datetime import UTC, datetime
from functools import cached_property

SAMPLE = 200  # the rows that decide between readings

# The usual marks for no value, and a spreadsheet's errors, such as #DIV/0!, in any language.
_MISSING = re.compile(r"|n/?a|nan|<na>|null|[-–—?.]|#n/?[av]|#[\w/]+[!?]|err:\d+", re.IGNORECASE)

# A number for each decimal mark. The other mark, a space or an apostrophe may group thousands.
_NUMBER = {
    mark: re.compile(
        rf"(?:[$€£¥]\s*)?(?P<sign>[-+]?)[$€£¥]?(?=[{mark}]?\d)"
        rf"(?P<whole>[1-9]\d{{0,2}}(?:[{other}'’\s]\d{{3}})+|\d*)"
        rf"(?:[{mark}](?P<fraction>\d*))?(?<!,)(?P<exponent>[eE][-+]?\d+)?(?:\s?[%$€£¥])?"
    )
    for mark, other in (".,", ",.")
}
_SIGNS = str.maketrans("−–－＋．，", "---+.,")
_ACCOUNTING = re.compile(r"[$€£¥]?\s*\((.+)\)|(.+)-")  # accounts write −5 as (5) or 5-
_WITH_UNIT = re.compile(r"(.*\d)\s?(°|°?[^\W\d][\w/]*)")

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_ENDINGS = r"uary|ruary|ch|il|e|y|ust|t|tember|ober|ember"
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)", r"(?P<month>\d\d?)", r"(?P<year>\d{4}|\d\d)"
_NAME = rf"(?P<month>{'|'.join(_MONTHS)})(?:{_ENDINGS})?\.?"
_TIME = r"(?:[T ](?P<hour>\d\d?)(?P<rest>:[\d:.]+(?:Z|[-+][\d:]+)?) ?(?P<half>[AP]M)?)?"
_DATES = {
    day_first: [
        re.compile(pattern + _TIME, re.IGNORECASE)
        for pattern in (
            rf"(?P<year>\d{{4}})[-/.]{_MONTH}[-/.]{_DAY}",
            rf"(?P<year>\d{{4}})[-/]{_MONTH}",
            rf"{_MONTH}[-/](?P<year>\d{{4}})",
            rf"{_NAME}(?:-| (?=\d{{4}})){_YEAR}",  # Jan-24 is Excel's, but Jan 24 may be a day
            rf"{_DAY}\.?[- ]{_NAME}[- ]{_YEAR}",
            rf"{_NAME} {_DAY},? {_YEAR}",
            rf"{first}[-/.]{second}[-/.]{_YEAR}",
        )
    ]
    for day_first, first, second in ((True, _DAY, _MONTH), (False, _MONTH, _DAY))
}


class Column:
    """One column's cells, read as numbers or as dates.

    It `is_numeric` if at least half of the cells that are not missing give a value. `share` is
    the part of all its cells that do. `unit` is what follows the number in most of them.

    >>> column = Column("wing", ["11 cm", "", "9 cm", "8 mm"], ".", day_first=True)
    >>> column.values, column.unit, column.share
    ([11.0, None, 9.0, None], 'cm', 0.5)
    """

    def __init__(self, name: str, cells: list[str], decimal: str, day_first: bool) -> None:
        self.name, self.cells, self.decimal, self.day_first = name, cells, decimal, day_first
        sample = cells[:: len(cells) // SAMPLE + 1]
        known = [cell for cell in sample if not is_missing(cell)]
        units = Counter(split_unit(cell)[1] for cell in known)
        self.unit = next((unit for unit, count in units.items() if 2 * count > len(known)), "")
        self.is_date = 2 * sum(bool(date(cell, day_first)) for cell in known) > len(known)
        found = sum(self.value(cell) is not None for cell in known)
        self.is_numeric = 2 * found >= len(known) > 0
        self.share = found / max(len(sample), 1)

    def value(self, cell: str) -> float | None:
        """Return a cell's number without the column's unit, or its date in days since 1970."""
        if not self.is_date:
            return number(cell.removesuffix(self.unit).rstrip(), self.decimal)
        found = date(cell, self.day_first)
        return found.timestamp() / (24 * 60 * 60) if found else None

    @cached_property
    def values(self) -> list[float | None]:
        return [self.value(cell) for cell in self.cells]


def number(cell: str, decimal: str) -> float | None:
    """Return the number in a cell, given its decimal mark. Money and % signs are dropped.

    >>> number("$1,200.50", "."), number("1.200,5", ","), number("1,5", ".")
    (1200.5, 1200.5, None)
    """
    if not cell.isascii():
        cell = cell.translate(_SIGNS)
    if cell.endswith((")", "-")) and (negative := _ACCOUNTING.fullmatch(cell)):
        cell = f"-{negative[1] or negative[2]}"
    if not (match := _NUMBER[decimal].fullmatch(cell)):
        return None
    sign, whole, fraction, exponent = match.groups("")
    if not whole.isdigit():
        whole = re.sub(r"\D", "", whole)
    return float(f"{sign}{whole}.{fraction}{exponent}")


def split_unit(cell: str) -> tuple[str, str]:
    """Return what comes before a cell's unit, and the unit.

    >>> split_unit("11 cm"), split_unit("1e3")
    (('11', 'cm'), ('1e3', ''))
    """
    match = _WITH_UNIT.fullmatch(cell)
    return (match[1], match[2]) if match and not cell[-1].isdecimal() else (cell, "")


def date(cell: str, day_first: bool) -> datetime | None:
    """Return the date in a cell. A month stands for its first day, and times are in UTC.

    >>> print(date("01/02/2024", day_first=True), date("Mar 2020", day_first=True))
    2024-02-01 00:00:00+00:00 2020-03-01 00:00:00+00:00
    """
    match = next(filter(None, (pattern.fullmatch(cell) for pattern in _DATES[day_first])), None)
    if not match:
        return None
    year, month = int(match["year"]), match["month"].lower()
    if year < 100:
        year += 2000 if year < 69 else 1900  # as POSIX has it
    month_number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
    day, hour = int(match.groupdict().get("day") or 1), int(match["hour"] or 0)
    if match["half"]:
        hour = hour % 12 + (12 if match["half"].upper() == "PM" else 0)
    try:
        time = f"{hour:02}{match['rest'] or ''}"
        found = datetime.fromisoformat(f"{year:04}-{month_number:02}-{day:02}T{time}")
    except ValueError:
        return None
    return found if found.tzinfo else found.replace(tzinfo=UTC)


def is_value(cell: str) -> bool:
    """Say whether there is any way to read a cell as a number or a date."""
    amount, _ = split_unit(cell)
    is_number = any(number(amount, decimal) is not None for decimal in ".,")
    return is_number or any(date(cell, day_first) for day_first in (True, False))


def is_missing(cell: str) -> bool:
    """Say whether a cell is empty, or has a mark for no value, such as N/A."""
    return bool(_MISSING.fullmatch(cell))


def shown(cell: str) -> str:
    """Return text on one line, and short enough for a label or a message.

    >>> shown("bill\\n(mm)"), len(shown("long" * 99))
    ('bill (mm)', 40)
    """
    line = " ".join(cell.split())
    return line if len(line) <= 40 else f"{line[:24]}…{line[-15:]}"
