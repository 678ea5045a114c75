"""What one cell of a table holds: a number, a mark for a missing value, or text."""

import re

MISSING = {"", "na", "n/a", "#n/a", "nan", "<na>", "null", "?", "-", "–", "—", "."}
# A number for each decimal mark. The other mark, a space or an apostrophe may group thousands.
# U+FFFD is what a no-break space or a euro sign becomes in a file that is not UTF-8.
_NUMBER = {
    mark: re.compile(
        rf"(?:[$€£¥]\s*)?([-+]?)[$€£¥]?(?=[{mark}]?\d)"
        rf"([1-9]\d{{0,2}}(?:[{other}'’\s\ufffd]\d{{3}})+|\d*)(?:[{mark}](\d*))?(?<!,)"
        r"([eE][-+]?\d+)?(?:\s?[%$€£¥]|\s\ufffd)?"
    )
    for mark, other in (".,", ",.")
}
_SIGNS = str.maketrans("−–－＋．，", "---+.,")
_ACCOUNTING = re.compile(r"[$€£¥]?\s*\((.+)\)|(.+)-")  # accounts write −5 as (5) or 5-


def _plain(cell: str) -> str:
    cell = cell if cell.isascii() else cell.translate(_SIGNS)
    negative = _ACCOUNTING.fullmatch(cell) if cell.endswith((")", "-")) else None
    return f"-{negative[1] or negative[2]}" if negative else cell


def number(cell: str, decimal: str) -> float | None:
    """Return the number in a cell, given its decimal mark. Money and % signs are dropped.

    >>> number("$1,200.50", "."), number("1.200,5", ","), number("1,5", ".")
    (1200.5, 1200.5, None)
    """
    if not (match := _NUMBER[decimal].fullmatch(_plain(cell))):
        return None
    sign, whole, fraction, exponent = match.groups("")
    whole = whole if whole.isdigit() else re.sub(r"\D", "", whole)
    size = float(f"{whole}.{fraction}{exponent}")
    return size if sign in "+" else -size


def marks(cell: str) -> str:
    """Return the decimal marks with which a cell is a number.

    >>> marks("1.5"), marks("1,500"), marks("cat")
    ('.', '.,', '')
    """
    plain = _plain(cell)
    return "".join([mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(plain)])


def is_missing(cell: str) -> bool:
    """Say whether a cell is empty, or has one of the usual marks for no value.

    >>> is_missing("N/A"), is_missing("0")
    (True, False)
    """
    return cell.lower() in MISSING


def shown(cell: str) -> str:
    """Return text on one line, and short enough for a label or a message.

    >>> shown("bill\\n(mm)"), len(shown("long" * 99))
    ('bill (mm)', 40)
    """
    line = " ".join(cell.split())
    return line if len(line) <= 40 else f"{line[:24]}…{line[-15:]}"
