"""Writes a formula as one line of plain text, for search."""

import re
import unicodedata
from html import escape, unescape
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

LOOSE = "=≠≈<>≤≥+−,;→∈"  # these bind less tightly than a fraction or a root
SCRIPT = re.compile(r"<(su[bp])>([^<]*)</\1>")  # one with no other inside it
SMALL = {
    "sub": dict(zip("0123456789+−ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙ")),
    "sup": dict(zip("0123456789+−ijkn′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱʲᵏⁿ′")),
}


def one_line(mathml: str) -> str:
    """Return a formula as escaped text, with the brackets that keep it true.

    >>> one_line("<math><mn>3</mn><mfrac><mn>1</mn><mn>4</mn></mfrac></math>")
    '3(1/4)'
    """
    xml = re.sub(r"&\w+;", lambda entity: escape(unescape(entity[0])), mathml)
    line = _line(ElementTree.fromstring(xml))
    while SCRIPT.search(line):
        line = SCRIPT.sub(_script_as_text, line)
    line = re.sub(r"\s*\u2061\s*(?=[(\[])", "", line).replace("\u2061", " ")  # follows a function
    return re.sub(r"(?<=[(·]) ", "", " ".join(line.split()))


def _script_as_text(match: re.Match[str]) -> str:
    """Write a subscript or superscript in small characters, or else after _ or ^."""
    tag, text = match.groups()
    characters = text.replace(" ", "")
    if all(character in SMALL[tag] for character in characters):
        return "".join(SMALL[tag][character] for character in characters)
    sign = "_" if tag == "sub" else "^"
    return sign + (text if re.fullmatch(r"\[[^]]*\]", text) else f"({text})")


def _line(element: Element) -> str:
    """Return the element as text, with <sub> and <sup> tags."""
    parts = [_line(child) for child in element]
    match element.tag:
        case "mspace":
            return " "
        case "mfrac" if element.get("linethickness", "1").startswith("0"):
            return " choose ".join(map(_grouped, parts))
        case "mfrac":
            return "/".join(map(_grouped, parts))
        case "msqrt":
            return "√" + _grouped(_row(element, parts))
        case "mroot":
            return f"{_grouped(parts[0])}<sup>1/{_grouped(parts[1])}</sup>"
        case "msub" | "munder" | "msup" | "mover" | "msubsup" | "munderover":
            tags = {"msup": ["sup"], "mover": ["sup"]}.get(element.tag, ["sub", "sup"])
            base = f"({parts[0]})" if _is_built(element[0]) else parts[0]
            return base + "".join(f"<{tag}>{part}</{tag}>" for tag, part in zip(tags, parts[1:]))
        case "mtable" | "mtr":
            return ("; " if element.tag == "mtable" else " ").join(parts)
    # From 𝐀 on, Unicode has the bold and italic letters of mathematics. Use the ordinary ones.
    letters = (unicodedata.normalize("NFKC", c) if c >= "𝐀" else c for c in element.text or "")
    return _row(element, parts) or escape("".join(letters), quote=False)


def _row(element: Element, parts: list[str]) -> str:
    """Join the parts of a row. A fraction or root must not run into its neighbours."""
    line = ""
    for k, (child, part) in enumerate(zip(element, parts)):
        before, after = _plain(line)[-1:], _plain("".join(parts[k + 1 :]))[:1]
        if _is_built(child):
            if "/" in part and not (before in LOOSE + "([" and after in LOOSE + ")]"):
                part = f"({part})"
            elif after.isalnum() or after in ("(", "√"):
                part += "·"
        elif part in (",", ";"):
            part += " "
        elif part and unescape(part) in LOOSE and before not in LOOSE + "([":  # not a sign
            part = f" {part} "
        elif child.tag == "mi" and len(part) > 1 and before.isalnum():  # a name, such as max
            part = f" {part}"
        line += part
    return line


def _is_built(element: Element) -> bool:
    """Say if this is a fraction or a root, perhaps wrapped in rows."""
    if element.tag in ("mrow", "mstyle") and len(element) == 1:
        return _is_built(element[0])
    return element.tag in ("mfrac", "msqrt")


def _grouped(text: str) -> str:
    """Put brackets round all but a single number, letter or bracket."""
    return text if re.fullmatch(r"√?([\d.]+|\w|\([^()]*\))", _plain(text)) else f"({text})"


def _plain(text: str) -> str:
    """Return what sits on the line itself."""
    return unescape(re.sub(r"<(su[bp])>.*?</\1>", "", text)).strip()
