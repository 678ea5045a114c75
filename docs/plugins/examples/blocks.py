"""The blocks that the reader runs. tests/test_pages.py runs them too."""

import ast
import doctest
import re

from docs.plugins import PageError
from docs.plugins.pages.blocks import Block, Markup, fenced

NOT_IN_BROWSER = re.compile(
    r"^[>.]{3} +(import|from) .*\b(matplotlib|pandas|plot|sklearn|torch)\b", re.MULTILINE
)
ASSETS = ("examples/examples.css", "examples/examples.js")
DIRECTIVE = re.compile(r" *# doctest: .*")  # it speaks to the tests, and not to the reader


class Example(Block):
    """A doctest. It gets a Run button if it needs NumPy alone."""

    kind, marked, runs = "example", False, False

    def render(self, page: Markup) -> str:
        needed, defined = names_in(self.code)
        shown = DIRECTIVE.sub("", self.code)
        if NOT_IN_BROWSER.search(self.code) or needed & page.unavailable:
            page.unavailable |= defined
            return fenced("{.pycon}", shown)
        page.unavailable -= defined
        page.use(*ASSETS)
        return fenced("{.pycon .runnable}", shown)


class Exercise(Block):
    kind, runs = "exercise", False

    def render(self, page: Markup) -> str:
        page.use(*ASSETS)
        return fenced(f"{{.python .exercise #exercise-{self.name}}}", self.code)


def names_in(example: str) -> tuple[set[str], set[str]]:
    """Return the names that an example needs from elsewhere, and the names that it defines."""
    try:
        code = "".join(step.source for step in doctest.DocTestParser().get_examples(example))
        nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError) as error:
        raise PageError(f"the example {example[:40]!r} is not a doctest: {error}") from None
    if not code:
        raise PageError(f"the example {example[:40]!r} has no >>>, so no test will run it")
    names = [node for node in nodes if isinstance(node, ast.Name)]
    defined = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    defined |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    defined |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    return {name.id for name in names} - defined, defined
