"""The blocks that show the playground, and that link a page to it."""

from html import escape
from pathlib import Path
from typing import Any

from docs.plugins.pages.blocks import Block, Markup, Scope, evaluate


class PlaygroundLinks(Block):
    """The last line is a dictionary from a title to a network, or to (network, points, targets)."""

    kind, named = "playground", False

    def run(self, scope: Scope) -> Any:
        from docs.plugins.playground.links import fragment

        return {
            title: fragment(*(work if isinstance(work, tuple) else [work]), title=title)
            for title, work in evaluate(self.code, scope).items()
        }

    def render(self, page: Markup) -> str:
        links = ", ".join(
            f'<a href="{page.url("playground/")}{fragment}">{escape(title)}</a>'
            for title, fragment in self.result.items()
        )
        return page.slot(f'<p class="onward">Open in the playground: {links}.</p>')


class App(Block):
    """The playground itself."""

    kind, named, runs = "app", False, False

    def render(self, page: Markup) -> str:
        styles = ("layout", "controls", "plot", "player", "diagram", "panels")
        page.use(*(f"playground/{name}.css" for name in styles), "playground/main.js")
        return page.slot(Path(__file__).with_name("app.html").read_text("utf-8"))
