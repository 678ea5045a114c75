"""Picks the picture that stands for a page."""

import re
from xml.etree import ElementTree

from docs.plugins import PageError
from docs.plugins.figures import svg
from docs.plugins.figures.blocks import Figure
from docs.plugins.pages.blocks import Block
from docs.plugins.puzzles import stills
from docs.plugins.puzzles.blocks import PuzzleBlock
from docs.plugins.source import Source


def lead_panel(page: Source) -> str:
    """Return the last panel of a page's first figure or puzzle as SVG, or "" if it has none.

    Front matter `picture: NAME` picks another one, and `picture: NAME 2` its second panel.
    """
    drawn = [block for block in page.blocks if isinstance(block, Figure | PuzzleBlock)]
    if not drawn and "picture" not in page.front_matter:
        return ""
    choice = page.front_matter.get("picture") or drawn[0].name
    name, _, number = choice.partition(" ")
    try:
        block = next(block for block in drawn if block.name == name)
        return _panels(block)[int(number or 0) - 1]
    except StopIteration, IndexError, ValueError:
        names = ", ".join(block.name for block in drawn)
        raise PageError(f"there is no picture {choice!r}. This page draws: {names}") from None


def _panels(block: Block) -> list[str]:
    if isinstance(block, PuzzleBlock):
        return [panel.thumbnail() for panel in stills.panels(block.result)]
    return block.result["panels"] if isinstance(block.result, dict) else block.result


def thumbnail(panel: str, uri: str) -> str:
    """Return just what a panel draws inside its axes, with no labels, legend or margins.

    Its colours follow the theme, and its ids hold `uri`, so that it can be put on any page.
    """
    if not panel:
        return ""
    # The data attributes are for the script that moves the figure.
    bare = re.sub(r'<text\b.*?</text>| data-[\w-]+(="[^"]*")?', "", panel, flags=re.DOTALL)
    root = ElementTree.fromstring(bare)
    root.attrib = {"viewBox": root.attrib["viewBox"]}
    # matplotlib clips the data to its axes, and a moving figure has an <svg> in their place.
    frames = [*root.findall(".//clipPath/rect"), *root.findall("svg")]
    if frames:
        box = [frames[0].get(side, "0") for side in ("x", "y", "width", "height")]
        root.set("viewBox", " ".join(box))
        root[:] = [child for child in root if any(map(_is_inside_axes, child.iter()))]
    prefix = "card-" + re.sub(r"\W", "-", uri.removesuffix(".md"))
    return svg.inline(ElementTree.tostring(root, encoding="unicode"), prefix)


def _is_inside_axes(element: ElementTree.Element) -> bool:
    return element.tag in ("svg", "defs") or "clip-path" in element.attrib
