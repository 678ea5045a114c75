"""Picks the picture that stands for a page."""

import re
from xml.etree import ElementTree

from docs.plugins import PageError
from docs.plugins.figures import svg
from docs.plugins.figures.blocks import Figure
from docs.plugins.source import Source


def lead_panel(page: Source) -> str:
    """Return the last panel of a page's first figure as SVG, or "" if it has none.

    Front matter `picture: NAME` picks another figure, and `picture: NAME 2` its second panel.
    """
    figures = {
        block.name: block.result["panels"] if isinstance(block.result, dict) else block.result
        for block in page.blocks
        if isinstance(block, Figure)
    }
    choice = page.front_matter.get("picture") or next(iter(figures), "")
    if not choice:
        return ""
    name, _, number = choice.partition(" ")
    try:
        return figures[name][int(number or 0) - 1]
    except (KeyError, IndexError, ValueError):
        raise PageError(
            f"there is no picture {choice!r}. Name one of {list(figures)}, and perhaps a panel"
        ) from None


def thumbnail(panel: str, uri: str) -> str:
    """Return just what a panel draws inside its axes, with no labels, legend or margins.

    Its colours follow the theme, and its ids hold `uri`, so that it can be put on any page.
    """
    if not panel:
        return ""
    inline = svg.inline(panel, "card-" + re.sub(r"\W", "-", uri.removesuffix(".md")))
    # The data attributes are for the script that moves the figure.
    bare = re.sub(r'<text\b.*?</text>| data-[\w-]+(="[^"]*")?', "", inline, flags=re.DOTALL)
    root = ElementTree.fromstring(bare)
    root.attrib = {"viewBox": root.attrib["viewBox"], "aria-hidden": "true"}
    # matplotlib clips the data to its axes, and a moving figure has an <svg> in their place.
    frames = [*root.findall(".//clipPath/rect"), *root.findall("svg")]
    if frames:
        box = [frames[0].get(side, "0") for side in ("x", "y", "width", "height")]
        root.set("viewBox", " ".join(box))
        root[:] = [child for child in root if any(map(_is_inside_axes, child.iter()))]
    return ElementTree.tostring(root, encoding="unicode")


def _is_inside_axes(element: ElementTree.Element) -> bool:
    return element.tag in ("svg", "defs") or "clip-path" in element.attrib
