"""The blocks that become figures."""

import json
from html import escape
from typing import Any

from relusite.site import svg
from relusite.site.blocks import Block, Scope, evaluate
from relusite.site.markup import Markup


class Figure(Block):
    """The result is a list of panels."""

    kind = "figure"
    needs = ("caption", "alt")

    def run(self, scope: Scope) -> Any:
        evaluate(self.code, scope)
        return scope["_panels"].finish()

    def render(self, page: Markup) -> str:
        return figure(page, self, self.result)


class Slider(Figure):
    """The result is what `Panels.slider` returns."""

    kind = "slider"

    def run(self, scope: Scope) -> Any:
        return evaluate(self.code, scope)

    def render(self, page: Markup) -> str:
        frames = [
            [_inline(each["panels"], self.name), each["text"]] for each in self.result["frames"]
        ]
        url = page.add_file(f"{self.name}.json", json.dumps(frames))
        index, controls = 0, ""
        for label, values, first in self.result["controls"]:
            index = index * len(values) + first
            controls += (
                f'<label data-search-exclude><span>{escape(label)}</span><input type="range" '
                f'min="0" max="{len(values) - 1}" value="{first}" '
                f'data-values="{escape(json.dumps(values))}" autocomplete="off" disabled>'
                f"<b>{values[first]}</b></label>"
            )
        shown = self.result["frames"][index]
        slider = (
            f'<div class="slider" data-frames="{url}">{controls}'
            f"<output data-search-exclude>{escape(shown['text'])}</output></div>"
        )
        return figure(page, self, shown["panels"], slider)


def figure(page: Markup, block: Block, panels: list[str], below: str = "") -> str:
    """Return the panels as a numbered figure, with the block's notes and a file to download."""
    caption, alt = (page.render(block.notes[key]) for key in ("caption", "alt"))
    url = page.add_file(f"{block.name}.svg", svg.standalone(panels, alt))
    link = (
        f'<a class="download" href="{url}" download '
        f'aria-label="SVG of figure {page.next_number("Figure")}" data-search-exclude>SVG</a>'
    )
    picture = (
        f'<div class="panels" role="img" aria-label="{escape(alt)}">'
        f"{_inline(panels, block.name)}</div>{below}"
    )
    return page.framed("Figure", block.name, page.slot(picture), f"{caption} {link}")


def _inline(panels: list[str], name: str) -> str:
    return "".join(svg.inline(panel, f"svg-{name}-{k}") for k, panel in enumerate(panels))
