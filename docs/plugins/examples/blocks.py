"""The blocks that the reader runs. tests/test_pages.py runs them too."""

import ast
import doctest
import re
from html import escape

from docs.plugins import PageError
from docs.plugins.examples.prompt import judge_of
from docs.plugins.pages.blocks import Block, Markup, Parts, Scope, fenced
from relusite.exercises import EXERCISES

NOT_IN_BROWSER = re.compile(
    r"^(?:[>.]{3})? *(import|from) .*\b(docs|matplotlib|pandas|plot|sklearn|torch)\b", re.MULTILINE
)
SOLUTION = re.compile(r"(\?\?\?\+?|!!!) success\b")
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


class Judge(Block):
    """Code that ends in a `relusite.exercises` kind, for the exercise of the same name below."""

    kind = "judge"

    def run(self, scope: Scope) -> None:
        if self.name in EXERCISES:
            raise ValueError(f"relusite already has an exercise {self.name}; choose another name")
        if NOT_IN_BROWSER.search(self.code):
            raise ValueError(
                "a judge runs in the browser, so it can import only NumPy and relusite"
            )
        judge_of(self.name, self.code)

    def render(self, page: Markup) -> str:
        _claim(page, "judge", self.name)
        return page.slot(f'<template id="judge-{self.name}">{escape(self.code)}</template>')


class StartingCode(Block):
    """The code of an exercise, which the reader edits until Check accepts its `net`."""

    kind, runs = "exercise", False

    def render(self, page: Markup) -> str:
        if self.name not in EXERCISES and self.name not in page.names["judge"]:
            raise PageError(
                f"the exercise {self.name} has no judge. Put a ```python judge {self.name} above it"
            )
        _claim(page, "exercise", self.name)
        page.use(*ASSETS)
        return fenced(f"{{.python .exercise #exercise-{self.name}}}", self.code)


def _claim(page: Markup, kind: str, name: str) -> None:
    if name in page.names[kind]:
        raise PageError(f"two {kind}s are called {name}")
    page.names[kind].append(name)


def solutions(parts: Parts) -> list[Block]:
    """Return the examples that are inside a `??? success` box. Each of them runs by itself."""
    found: list[Block] = []
    inside = False
    for part in parts:
        if isinstance(part, str):
            # Only a line at the margin can open or close a box. It follows a line break.
            for line in part.split("\n")[1:]:
                if line[:1].strip():
                    inside = bool(SOLUTION.match(line))
        elif inside and part.margin and isinstance(part, Example):
            found.append(part)
    return found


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
