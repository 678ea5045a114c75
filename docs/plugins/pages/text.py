"""The blocks that become text: tables and Markdown. A setup block becomes nothing."""

from typing import Any

from docs.plugins import PageError
from docs.plugins.pages.blocks import Block, Markup, Scope, evaluate, walk
from docs.plugins.pages.parse import parse
from relusite import tables


class Setup(Block):
    kind, named = "setup", False

    def run(self, scope: Scope) -> str:
        evaluate(self.code, scope)
        return ""


class TableBlock(Block):
    kind, needs = "table", ("caption",)

    def run(self, scope: Scope) -> str:
        rows: Any = evaluate(self.code, scope)
        return rows if isinstance(rows, str) else tables.markdown(rows)

    def render(self, page: Markup) -> str:
        return page.framed("Table", self.name, self.result, page.render(self.notes["caption"]))


class Markdown(Block):
    kind, named = "markdown", False

    def render(self, page: Markup) -> str:
        if not isinstance(self.result, str):
            raise PageError(f"the last line of a markdown block gave {self.result!r}, not text")
        parts = parse(self.result)
        if late := [block.kind for block in walk(parts) if block.runs]:
            raise PageError(f"a markdown block wrote a {late[0]}, which is too late to run")
        return page.render(parts)
