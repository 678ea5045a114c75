"""The blocks that become figures."""

import json
from html import escape
from typing import Any

from docs.plugins.figures import svg
from docs.plugins.pages.blocks import Block, Markup, Scope, evaluate


class Figure(Block):
    """The result is a list of panels."""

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
        return evaluate(self.code, scope)

    def render(self, page: Markup) -> str:
        data = dict(self.result["data"])
        if frames := data.pop("frames", None):  # these are large, so they wait until needed
            inline = [[_inline(panels, self.name), text] for panels, text in frames]
            data["url"] = page.add_file(f"{self.name}.json", json.dumps(inline))
        script = json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", r"\u003c")
        below = (
            f'<div class="slider {data["script"]}">'
            f"{''.join(_control(**each) for each in self.result['controls'])}"
            + '<span class="tools play"></span>' * bool(data.get("play"))
            + f"<output>{escape(self.result['text'])}</output>"
            + f'<script type="application/json">{script}</script></div>'
        )
        return figure(page, self, self.result["panels"], below)


def figure(page: Markup, block: Block, panels: list[str], below: str = "") -> str:
    """Return the panels as a numbered figure, with the block's notes and a file to download."""
    caption, alt = (page.render(block.notes[key]) for key in ("caption", "alt"))
    page.use("figures/figures.css", "figures/figures.js")
    url = page.add_file(f"{block.name}.svg", svg.standalone(panels, alt))
    title = f"figure {page.next_number('Figure')}"
    link = (
        f'<span class="extras"><a class="download" href="{url}" download '
        f'aria-label="SVG of {title}">SVG</a><a href="#figure-{block.name}" '
        f'aria-label="Link to {title}">Link</a></span>'
    )
    picture = (
        f'<div class="panels" role="img" aria-label="{escape(alt)}">'
        f"{_inline(panels, block.name)}</div>{below}"
    )
    return page.framed("Figure", block.name, page.slot(picture), f"{caption} {link}")


def _inline(panels: list[str], name: str) -> str:
    return "".join(svg.inline(panel, f"svg-{name}-{k}") for k, panel in enumerate(panels))


def _control(label: str, shown: str, values: list[str] | None = None, **settings: Any) -> str:
    """Return a slider. One that runs through a list of `values` counts their places."""
    if values:
        settings["data-values"] = json.dumps(values)
    attributes = "".join(f' {key}="{escape(str(value))}"' for key, value in settings.items())
    return (
        f'<label><span>{escape(label)}</span><input type="range"{attributes} autocomplete="off">'
        f'<b aria-hidden="true">{escape(shown)}</b></label>'
    )
