"""Whatever a page tells its readers to take from relusite is on the API page."""

import ast
import doctest
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

from docs.plugins import execute
from docs.plugins.notebooks.download import is_notebook
from docs.plugins.pages import parse
from docs.reference import docstrings as api

ROOT = Path(__file__).parents[1]
API = (ROOT / "docs/reference/api.md").read_text("utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.fixture(scope="module")
def listed():
    """The functions and classes that get a section."""
    things, scope = [], execute.new_scope()
    for block in parse.find(API, "setup") + parse.find(API, "markdown"):
        exec(block.code, scope)
        scope["reference"] = lambda *given, **options: things.extend(given)
    return things


def shown_code(text, notebook=False):
    """The code that a reader sees: examples, exercises, cells, and imports in the prose."""
    examples = "\n".join(block.code for block in parse.find(text, "example", notebook))
    steps = [step.source for step in doctest.DocTestParser().get_examples(examples)]
    blocks = [b.code for kind in ("exercise", "cell") for b in parse.find(text, kind, notebook)]
    return "\n".join([*steps, *blocks, *re.findall(r"`(from relusite\S* import [\w, ]+)`", text)])


def taken(code):
    """The full names that the code imports from relusite, or reads from one of its modules."""
    nodes, names = list(ast.walk(ast.parse(code))), {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            home = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names |= {alias.asname or alias.name: home + alias.name for alias in node.names}
    names = {short: full for short, full in names.items() if full.split(".")[0] == "relusite"}
    found = set(names.values())
    for node in nodes:
        owner = names.get(ast.unparse(node.value)) if isinstance(node, ast.Attribute) else None
        if owner and inspect.ismodule(pkgutil.resolve_name(owner)):
            found.add(f"{owner}.{node.attr}")
    return found


def missing(code, listed):
    def on_the_page(name):
        thing = pkgutil.resolve_name(name)
        constant = f"`{name.removeprefix('relusite.')}`"
        return inspect.ismodule(thing) or (thing in listed if callable(thing) else constant in API)

    return sorted(name for name in taken(code) if not on_the_page(name))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_name_that_a_page_imports_is_on_the_api_page(page, listed):
    code = shown_code(page.read_text("utf-8"), is_notebook(f"{page.parent.name}/"))
    assert missing(code, listed) == []


def test_every_name_that_the_api_pages_own_examples_import_is_on_it(listed):
    assert missing(shown_code(api.reference(*listed)), listed) == []


def test_every_export_is_on_the_api_page(listed):
    for module in ("relusite", "relusite.plot", "relusite.training"):
        names = ", ".join(pkgutil.resolve_name(module).__all__)
        assert missing(f"from {module} import {names}", listed) == []


def test_a_name_that_is_not_on_the_page_is_noticed(listed):
    page = """Write `from relusite.layers import forward`.

```pycon
>>> from relusite import Network, arrays as a
>>> from relusite.exchange.saved import FORMAT
>>> a.finite, Network.load
```
"""
    assert missing(shown_code(page), listed) == [
        "relusite.arrays.finite",
        "relusite.exchange.saved.FORMAT",
        "relusite.layers.forward",
    ]
