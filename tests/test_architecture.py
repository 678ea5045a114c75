"""The table on the architecture page is true: imports point one way."""

import ast
import re
from collections import Counter
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.projects import ROOT

PAGE = (ROOT / "docs/about/architecture.md").read_text("utf-8")
ROWS = re.findall(r"^\|[^|\n]+\|([^|\n]+)\|[^|\n]+\|$", PAGE, re.MULTILINE)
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


def modules_imported(path):
    """Return every module that a file may import, at its top or in a function."""
    found = set()
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            found |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return found


def test_the_library_imports_nothing_of_the_site():
    names = {name for path in FILES for name in modules_imported(ROOT / "relusite" / path)}
    assert "numpy" in names and not [name for name in names if re.match(r"docs|mkdocs", name)]


def test_the_site_s_modules_import_each_other_in_no_circle():
    graph = {}
    for path in ROOT.glob("docs/plugins/**/*.py"):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        graph[name] = modules_imported(path) - {name}
    TopologicalSorter(graph).prepare()
    graph["docs.plugins.pages.blocks"].add("docs.plugins.build")
    with pytest.raises(CycleError):
        TopologicalSorter(graph).prepare()


def test_the_page_names_every_feature():
    features = {path.parent.name for path in ROOT.glob("docs/plugins/*/__init__.py")}
    assert features == set(re.findall(r"`(\w+)/`", PAGE.split("## The site")[1].split("###")[0]))


def test_no_two_classes_share_a_name():
    paths = [*ROOT.glob("relusite/**/*.py"), *ROOT.glob("docs/**/*.py")]
    texts = [path.read_text("utf-8") for path in paths]
    counts = Counter(name for text in texts for name in re.findall(r"^class (\w+)", text, re.M))
    assert counts["Network"] == 1 and [name for name in counts if counts[name] > 1] == []
