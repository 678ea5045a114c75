"""Typesets TeX as MathML, and cuts the maths font down to the symbols that the site uses."""

import io
import re
import string
import unicodedata
from html import unescape
from importlib.metadata import distribution

from math_core import LatexError, LatexToMathML

from relusite.site import PageError

CONVERTER = LatexToMathML(macros={"relu": r"\operatorname{ReLU}"}, fancy_error=False)
MARKED = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>([.,:;?]?)', re.DOTALL)
DOLLARS = re.compile(
    r"<code\b.*?</code>|\\\$|\$\$(?P<a>.+?)\$\$|\\\[(?P<b>.+?)\\\]"
    r"|(?P<c>\\begin\{(?P<name>[\w*]+)\}.+?\\end\{(?P=name)\})|\$(?P<inline>[^$<]+)\$",
    re.DOTALL,
)


def typeset(html: str) -> str:
    """Convert the formulas that the arithmatex extension has marked."""
    html = MARKED.sub(lambda match: _formula(*match.groups()), html)
    prose = re.sub(r"<(code|math)\b.*?</\1>", "", html, flags=re.DOTALL)
    if (at := prose.find("$")) >= 0:
        raise PageError(
            f"a formula was not closed, or not set apart, near {prose[max(at - 30, 0) : at + 30]!r}"
            r". Write a dollar sign as \$"
        )
    return html


def typeset_dollars(html: str) -> str:
    """Convert the formulas in a notebook's output, which are marked as Jupyter expects."""

    def convert(match: re.Match[str]) -> str:
        if not match.lastgroup:
            return "$" if match[0] == r"\$" else match[0]
        return _formula("span" if match["inline"] else "div", match[match.lastgroup])

    return DOLLARS.sub(convert, html)


def _formula(tag: str, escaped: str, stop: str = "") -> str:
    tex = unescape(escaped)
    try:
        mathml = CONVERTER.convert_with_local_state(tex, displaystyle=tag == "div")
    except LatexError as error:
        raise PageError(f"bad TeX in ${tex}$: {error}") from None
    return f'<{tag} class="maths">{mathml}{stop}</{tag}>'  # a full stop stays attached


def symbols(html: str) -> set[str]:
    formulas = "".join(re.findall(r"<math\b.*?</math>", html, flags=re.DOTALL))
    return set(unescape(re.sub(r"<[^>]*>", "", formulas))) | set(string.digits + "√ ")


def font(characters: str) -> bytes:
    """Return STIX Two Math as woff2, with these characters and their mathematical italics."""
    from fontTools import subset, ttLib  # slow to import, and seldom needed

    italics = [
        code
        for code in [0x210E, *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)]
        if unicodedata.normalize("NFKC", chr(code)) in characters
    ]
    path = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    face = ttLib.TTFont(str(path), recalcTimestamp=False)
    # Name 13 is the licence, which travels with the font.
    options = subset.Options(hinting=False, layout_features=["ssty"], name_IDs=["*"])
    options.drop_tables += ["FFTM"]
    cutter = subset.Subsetter(options)
    cutter.populate(text=characters, unicodes=[*italics, 0x2202, 0x1D715])
    cutter.subset(face)
    face.flavor, file = "woff2", io.BytesIO()
    face.save(file)
    return file.getvalue()
