"""Marks the symbols of hidden units, such as h₁, so that a page can show each in its colour.

A marked element has `data-unit`, from 1 to 6. Like the colours, the numbers then start again.
"""

import re

from relusite.drawing.palette import UNITS
from relusite.formula import LOW

SYMBOL = re.compile(r"(?<![^\W\d])h([₀-₉]+)")
IN_MATHML = re.compile(r"<(msub|msubsup)>(?=<mi>h</mi><mn>(\d+)</mn>)")
# Whatever is not running text comes first, so that a symbol inside it is passed over.
IN_PROSE = re.compile(rf"<(code|math)\b.*?</\1>|<[^>]*>|{SYMBOL.pattern}", re.DOTALL)
DIGITS = {low: digit for digit, low in LOW.items()}


def unit_in(text: str) -> int | None:
    """Return the number of the unit that a label names, if it names just one.

    >>> unit_in("2 × h₃"), unit_in("h₇"), unit_in("h₁ + h₂"), unit_in("width₁")
    (3, 1, None, None)
    """
    numbers = {_wrapped(found) for found in SYMBOL.findall(text)}
    return numbers.pop() if len(numbers) == 1 else None


def mark(html: str) -> str:
    """Mark each symbol in the formulas and in the running text.

    >>> mark('<p title="h₁">h₂</p>')
    '<p title="h₁"><span data-unit="2">h₂</span></p>'
    """

    def in_prose(match: re.Match[str]) -> str:
        if not match[2]:
            return match[0]
        return f'<span data-unit="{_wrapped(match[2])}">{match[0]}</span>'

    html = IN_MATHML.sub(lambda match: f'<{match[1]} data-unit="{_wrapped(match[2])}">', html)
    return IN_PROSE.sub(in_prose, html)


def _wrapped(digits: str) -> int:
    return (int(digits.translate(DIGITS)) - 1) % len(UNITS) + 1
