"""The blocks that become figures."""

import json
import reprlib
from html import escape
from typing import Any

from docs.plugins.figures import controls, svg
from docs.plugins.pages.blocks import Block, Markup, Scope, evaluate


class Figure(Block):
    """A still figure. The result is a list of panels."""

    kind = "figure"
    needs = ("caption", "alt")

    def run(self, scope: Scope) -> Any:
        from docs.plugins.figures import panels  # loads matplotlib

        evaluate(self.code, scope)
        return panels.finish()

    def render(self, page: Markup) -> str:
        return figure(page, self, self.result)


class Slider(Figure):
    """A figure that moves. The result is what `slider`, `probe` or `motion` returns."""

    kind = "slider"

    def run(self, scope: Scope) -> Any:
        result = evaluate(self.code, scope)
        if not (isinstance(result, dict) and "controls" in result):
            raise TypeError(
                "a slider block must end in slider(…), motion(…) or probe(…), "
                f"not in {reprlib.repr(result)}"
            )
        return result

    def render(self, page: Markup) -> str:
        data = dict(self.result["data"])
        if frames := data.pop("frames", None):  # these are large, so they wait until needed
            inline = [[_inline(panels, self.name), text] for panels, text in frames]
            data["url"] = page.add_file(f"{self.name}.json", json.dumps(inline))
        script = json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", r"\u003c")
        parts = [controls.to_html(**each) for each in self.result["controls"]]
        if data.get("play"):
            parts.append('<span class="tools play"><button type="button">Play</button></span>')
        below = (
            f'<div class="slider {data.get("script", "frames")}">{"".join(parts)}'
            f"<output>{escape(self.result['text'])}</output>"
            f'<script type="application/json">{script}</script></div>'
        )
        return figure(page, self, self.result["panels"], below, self.result.get("turns", False))


def figure(
    page: Markup, block: Block, panels: list[str], below: str = "", turns: bool = False
) -> str:
    """Return the panels as a numbered figure, with the block's notes and a file to download.

    `below` is HTML to put under them. A figure that `turns` can be reached by the keyboard.
    """
    caption, alt = (page.render(block.notes[key]) for key in ("caption", "alt"))
    page.use("figures/figures.css", "figures/figures.js")
    url = page.add_file(f"{block.name}.svg", svg.standalone(panels, alt))
    title = f"figure {page.next_number('Figure')}"
    links = (
        f'<span class="extras"><a class="download" href="{url}" download '
        f'aria-label="SVG of {title}">SVG</a><a class="link" href="#figure-{block.name}" '
        f'aria-label="Link to {title}">Link</a></span>'
    )
    focusable = ' tabindex="0"' if turns else ""
    feature = type(block).__module__.split(".")[-2]  # an embed loads that folder's scripts too
    picture = (
        f'<div class="panels" role="img" aria-label="{escape(alt)}"{focusable} '
        f'data-feature="{feature}">'
        f"{_inline(panels, block.name)}</div>{below}"
    )
    return page.framed("Figure", block.name, page.slot(picture), f"{caption} {links}")


def _inline(panels: list[str], name: str) -> str:
    return "".join(svg.inline(panel, f"svg-{name}-{k}") for k, panel in enumerate(panels))
