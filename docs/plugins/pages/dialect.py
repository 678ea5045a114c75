"""Two changes to Markdown itself."""

import re
from typing import Any

from markdown import Extension, Markdown
from markdown.blockprocessors import CodeBlockProcessor
from markdown.inlinepatterns import InlineProcessor

from docs.plugins import PageError


class Dollar(InlineProcessor):
    r"""Writes \$ as an entity, so that any $ left in the HTML is a formula gone wrong."""

    def handleMatch(self, m: re.Match[str], data: str) -> Any:
        return self.md.htmlStash.store("&#36;"), m.start(), m.end()


class NoIndentedCode(CodeBlockProcessor):
    """Refuses code that has no fence to say what it is."""

    def run(self, parent: Any, blocks: list[str]) -> None:
        raise PageError(f"no test will run the indented code {blocks[0][:40]!r}. Put it in a fence")


class Dialect(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        # A higher priority goes first: after code spans and formulas, and before other escapes.
        md.inlinePatterns.register(Dollar(r"\\\$", md), "dollar", 185)
        md.parser.blockprocessors.register(NoIndentedCode(md.parser), "no-indented-code", 85)
