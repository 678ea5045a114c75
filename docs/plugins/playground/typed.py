"""Numbers as readers type them."""

import math
import re


def number(text: str | float, name: str) -> float:
    """Read a number with either minus sign and either decimal mark, or a fraction.

    >>> [number(text, "it") for text in ("−1", "1/2", "0,5", " 2e3")]
    [-1.0, 0.5, 0.5, 2000.0]
    """
    plain = re.sub("[−–]", "-", str(text)).strip()
    if re.search(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)", plain):
        raise ValueError(
            f"{plain[:40]} could be {plain[:40].replace(',', '')} "
            f"or {plain[:40].replace(',', '.')}: type one of those"
        )
    top, slash, bottom = plain.replace(",", ".").partition("/")
    try:
        value = float(top) / (float(bottom) if slash else 1)
    except (ValueError, ZeroDivisionError):
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"{name} must be a number, such as −0.5 or 1/3, not {plain[:40]!r}")
    return value
