"""Makes matplotlib's SVG small, fit to inline, and right in light and dark."""

import re
from html import escape
from xml.etree import ElementTree

from docs.plugins.maths.symbols import unit_in
from relusite.drawing.palette import COLOURS, PAPER

NAMES = {light: name for name, (light, _) in COLOURS.items()}
COLOUR = re.compile(r"(?<=[:]) ?(#[0-9a-f]{6})")
FONT = "system-ui,Helvetica,Arial,sans-serif"
MARGIN = 14.0  # points. A label may stand out of its panel by this much.
# matplotlib 3.9 writes "font: italic 700 9px 'DejaVu Sans'", and later ones each part by name.
SHORTHAND = re.compile(r"font: ([^;]*?)([\d.]+px)[^;]*")


def tidy(document: str) -> str:
    """Return just the drawing, with short numbers and short ids. Colours must be the palette's."""
    root = ElementTree.fromstring(document.replace("xlink:href", "href"))
    used = dict.fromkeys(re.findall(r'(?:url\(|href=")#([^)"]+)', document))
    ids = {old: f"id-{number}" for number, old in enumerate(used)}

    def write(element: ElementTree.Element) -> str:
        tag, attributes = element.tag.partition("}")[2], element.attrib
        if tag in ("metadata", "style") or attributes.get("style") == "fill: none":
            return ""
        gid = attributes.pop("id", "") if attributes.get("id") not in ids else ""
        if gid.startswith("data-"):
            attributes.update(re.findall(r"(\S+)=(\S+)", gid))  # set by a live figure
        if tag == "text" and (unit := unit_in(element.text or "")):
            attributes["data-unit"] = str(unit)
        inner = escape((element.text or "").strip(), quote=False) + "".join(map(write, element))
        if (tag == "g" and not attributes) or (tag in ("g", "defs") and not inner):
            return inner
        pairs = "".join(f' {key}="{_short(value, ids)}"' for key, value in attributes.items())
        return f"<{tag}{pairs}>{inner}</{tag}>" if inner else f"<{tag}{pairs}/>"

    body = "".join(map(write, root))
    if strange := set(COLOUR.findall(body)) - set(NAMES):
        raise ValueError(f"{min(strange)} is not in the palette, so it has no dark version")
    return f'<svg viewBox="{_short(root.attrib["viewBox"], ids)}">{body}</svg>'


def between(panel: str, under: str, over: str) -> str:
    """Return the panel with more elements under and over its own."""
    return panel.removesuffix("</svg>").replace(">", f">{under}", 1) + f"{over}</svg>"


def size(panel: str) -> tuple[float, float]:
    """Return a panel's width and height, from the viewBox that is its first attribute."""
    width, height = panel.split('"')[1].split()[2:]
    return float(width), float(height)


def inline(panel: str, prefix: str) -> str:
    """Return a panel for a page: colours from the theme, and ids that no other panel has."""
    panel = COLOUR.sub(lambda match: f"var(--{NAMES[match[1]]})", panel)
    panel = re.sub(r'(id="|#)id-', rf"\1{prefix}-", panel)
    width, height = size(panel)
    kind = "small" if width < 150 else "wide"
    style = f"--width:{width:g};--height:{height:g}"
    return panel.replace("<svg", f'<svg class="{kind}" aria-hidden="true" style="{style}"', 1)


def standalone(panels: list[str], title: str) -> str:
    """Return the panels side by side, as a file for slides."""
    parts, left = [], MARGIN
    for number, panel in enumerate(panels):
        width, height = size(panel)
        place = (
            f'<svg x="{left:g}" y="{MARGIN}" width="{width:g}" height="{height:g}" '
            'overflow="visible"'
        )
        panel = re.sub(r"var\(--(\w+)\)", lambda match: COLOURS[match[1]][0], panel)
        parts.append(re.sub(r'(id="|#)id-', rf"\1p{number}-", panel).replace("<svg", place, 1))
        left += width + MARGIN
    height = max(size(panel)[1] for panel in panels) + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left:g}pt" height="{height:g}pt" '
        f'viewBox="0 0 {left:g} {height:g}" font-family="{FONT}" stroke-linejoin="round">'
        f'<title>{escape(title)}</title><rect width="100%" height="100%" fill="{PAPER}"/>'
        f"{''.join(parts)}</svg>\n"
    )


def _short(value: str, ids: dict[str, str]) -> str:
    """Return an attribute's value with short ids and numbers, and no needless spaces or fonts."""
    if (name := value.removeprefix("url(").strip("#)")) in ids:
        return value.replace(name, ids[name])
    value = SHORTHAND.sub(_font_by_parts, value)
    value = re.sub(r"; font-family: [^;]*", "", value)
    value = re.sub(r"-?\d+\.\d{3,}", lambda match: f"{round(float(match[0]), 2) + 0:g}", value)
    value = re.sub(r"\s*([;:])\s*", r"\1", " ".join(value.split()))
    return escape(re.sub(r" ?\b([MLCz]) ", r"\1", value))


def _font_by_parts(match: re.Match[str]) -> str:
    parts = [f"font-{'weight' if w.isdigit() else 'style'}: {w}" for w in match[1].split()]
    return "; ".join([*parts, f"font-size: {match[2]}"])
