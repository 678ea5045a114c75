"""What the search index holds of each page: its words, and its formulas written in one line."""

import re
import unicodedata
from html import escape, unescape
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

LEFT_OUT = re.compile(r"<(pre|figure)\b.*?</\1>", re.DOTALL)
LOOSE = "=≠≈<>≤≥+−,;→∈"  # these bind less tightly than a fraction or a root


def searchable(html: str) -> str:
    """Return a page's HTML without its code, figures, numbered tables and answers."""
    html = re.sub(r'<details class="(tip|success)">.*?</details>', "", html, flags=re.DOTALL)
    html = re.sub(r'<div class="maths">.*?</div>', "<p>…</p>", html, flags=re.DOTALL)
    html = re.sub(r"<math\b.*?</math>", lambda m: one_line(m[0]), html, flags=re.DOTALL)
    html = re.sub(r"</t[dh]>\s*<t[dh]\b[^>]*>", " · ", LEFT_OUT.sub("", html))
    html = re.sub(r"<(/?)(tr|summary|li|dt|dd)\b[^>]*>", r"<\1p>", html)
    return re.sub(r"</?(code|ul|ol|span)\b[^>]*>", "", html)


def one_line(mathml: str) -> str:
    """Return a formula as text with <sub> and <sup>, and the brackets that keep it true.

    >>> one_line("<math><mn>3</mn><mfrac><mn>1</mn><mn>4</mn></mfrac></math>")
    '3(1/4)'
    """
    xml = re.sub(r"&\w+;", lambda entity: escape(unescape(entity[0])), mathml)
    line = _line(ElementTree.fromstring(xml))
    line = re.sub(r"\s*\u2061\s*(?=[(<\[])", "", line).replace("\u2061", " ")  # follows a function
    return re.sub(r"(?<=[(·]) ", "", " ".join(line.split()))


def _line(element: Element) -> str:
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
    return text if re.fullmatch(r"√?([\d.]+|\w|\([^()]*\))", _plain(text)) else f"({text})"


def _plain(text: str) -> str:
    """Return what sits on the line itself."""
    return unescape(re.sub(r"<(su[bp])>.*?</\1>", "", text)).strip()
