"""Picks the picture that stands for a page."""

import re

from docs.plugins import PageError
from docs.plugins.figures import svg
from docs.plugins.figures.blocks import Figure
from docs.plugins.source import Source


def lead_panel(page: Source) -> str:
    """Return the last panel of a page's first figure as SVG with no labels, or "" if it has none.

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
        panel = figures[name][int(number or 0) - 1]
    except (KeyError, IndexError, ValueError):
        raise PageError(
            f"there is no picture {choice!r}. Name one of {list(figures)}, and perhaps a panel"
        ) from None
    # The data attributes are for the script that moves the figure.
    return re.sub(r'<text\b.*?</text>| data-[\w-]+="[^"]*"', "", panel, flags=re.DOTALL)


def thumbnail(panel: str, uri: str) -> str:
    """Return a panel for a card, which may share a page with any other."""
    if not panel:
        return ""
    inline = svg.inline(panel, "card-" + re.sub(r"\W", "-", uri.removesuffix(".md")))
    return re.sub(r'^<svg class="[^"]*"', "<svg", inline)
