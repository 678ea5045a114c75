"""The examples of "Writing pages" are one lesson that builds, and cover every kind of block."""

import re

import pytest

from docs.plugins import lint
from docs.plugins.kinds import KINDS
from docs.plugins.pages.blocks import walk
from docs.plugins.pages.parse import parse
from tests.projects import ROOT, Project

GUIDE = (ROOT / "docs/about/pages.md").read_text("utf-8")
LESSON = "\n".join(re.findall(r"^````markdown\n(.*?)^````$", GUIDE, re.MULTILINE | re.DOTALL))


def kinds_in(text):
    return {block.kind for block in walk(parse(text))}


def test_every_kind_has_an_example_here_or_in_the_page_that_is_named():
    elsewhere = dict(re.findall(r"^\| `python (\w+)` \| `([\w/.-]+\.md)` \|", GUIDE, re.MULTILINE))
    assert kinds_in(LESSON) | set(elsewhere) | {"cell"} == set(KINDS)
    for kind, page in elsewhere.items():
        assert kind in kinds_in((ROOT / "docs" / page).read_text("utf-8"))


@pytest.mark.slow
def test_the_lesson_builds_and_passes_the_checks_of_any_other(tmp_path):
    project = Project.tiny(tmp_path, "# Home\n")
    project.write("docs/playground.md", "# Playground\n")
    project.write("docs/lessons/15-ramp.md", LESSON)
    project.edit("mkdocs.yml", "[index.md]", "[index.md, playground.md, lessons/15-ramp.md]")
    project.build()
    html = (project.site / "lessons/15-ramp/index.html").read_text("utf-8")
    assert "gives 5 at" in html and html.count("<figure") == 5
    assert list(lint.faults(tmp_path / "docs/lessons/15-ramp.md")) == []
    tests = "tests/test_pages.py::test_examples", "tests/plugins/examples/test_exercise_blocks.py"
    assert "2 passed" in project.run("pytest", *tests, "-k", "15-ramp")
