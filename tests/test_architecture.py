"""The table on the architecture page is true: imports point one way."""

import ast
import re

import pytest

from tests.projects import ROOT

PAGE = (ROOT / "docs/about/architecture.md").read_text("utf-8")
ROWS = re.findall(r"^\|[^|]+\|([^|]+)\|[^|]+\|$", PAGE, re.MULTILINE)
DEPTH = {name: k for k, row in enumerate(ROWS) for name in re.findall(r"`(\w+)/?`", row)}
FILES = sorted(path.relative_to(ROOT / "relusite") for path in ROOT.glob("relusite/**/*.py"))


def imported(path):
    """Yield the parts of the package that a file imports, other than to show a picture."""
    tree = ast.parse((ROOT / "relusite" / path).read_text("utf-8"))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == "_repr_svg_":
            node.body.clear()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("relusite"):
            yield from node.module.split(".")[1:2] or [alias.name for alias in node.names]


@pytest.mark.parametrize("path", [path for path in FILES if str(path) != "__init__.py"], ids=str)
def test_a_file_imports_nothing_from_a_row_above_its_own(path):
    own = DEPTH[path.parts[0].removesuffix(".py")]
    assert [part for part in imported(path) if DEPTH.get(part, own) < own] == []
