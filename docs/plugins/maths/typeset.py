"""Typesets TeX as MathML."""

import re
from html import unescape

from math_core import LatexError, LatexToMathML

from docs.plugins import PageError
from docs.plugins.maths import symbols

CONVERTER = LatexToMathML(macros={"relu": r"\operatorname{ReLU}"}, fancy_error=False)
MARKED = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>([.,:;?]?)', re.DOTALL)
DOLLARS = re.compile(
    r"<code\b.*?</code>|\\\$|\$\$(?P<a>.+?)\$\$|\\\[(?P<b>.+?)\\\]"
    r"|(?P<c>\\begin\{(?P<name>[\w*]+)\}.+?\\end\{(?P=name)\})"
    r"|\$(?P<inline_a>[^$<]+)\$|\\\((?P<inline_b>.+?)\\\)",
    re.DOTALL,
)


def typeset(html: str) -> str:
    """Convert the formulas that the arithmatex extension has marked, and mark units' symbols."""
    html = MARKED.sub(lambda match: _formula(*match.groups()), html)
    prose = re.sub(r"<(code|math)\b.*?</\1>", "", html, flags=re.DOTALL)
    if (at := prose.find("$")) >= 0:
        raise PageError(
            f"a formula was not closed, or not set apart, near {prose[max(at - 30, 0) : at + 30]!r}"
            r". Write a dollar sign as \$"
        )
    return symbols.mark(html)


def typeset_dollars(html: str) -> str:
    """Convert the formulas in a notebook's output, which are marked as Jupyter expects."""

    def convert(match: re.Match[str]) -> str:
        if not match.lastgroup:
            return "$" if match[0] == r"\$" else match[0]
        return _formula("span" if "inline" in match.lastgroup else "div", match[match.lastgroup])

    return DOLLARS.sub(convert, html)


def _formula(tag: str, escaped: str, stop: str = "") -> str:
    tex = unescape(escaped)
    try:
        mathml = CONVERTER.convert_with_local_state(tex, displaystyle=tag == "div")
    except LatexError as error:
        raise PageError(f"bad TeX in ${tex}$: {error}") from None
    return f'<{tag} class="maths">{mathml}{stop}</{tag}>'  # a full stop stays attached
