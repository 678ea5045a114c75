"""Every example in the pages and the README is a doctest."""

import doctest
from pathlib import Path

import pytest

from docs.plugins.notebooks.download import is_notebook
from docs.plugins.pages import parse
from relusite.exercises import verdict

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
LESSONS = sorted(DOCS.glob("lessons/*.md"))


def find(page, kind):
    notebook = is_notebook(f"{page.parent.name}/")
    return parse.find(page.read_text("utf-8"), kind, notebook)


@pytest.mark.parametrize("page", [p for p in PAGES if find(p, "example")], ids=lambda p: p.stem)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(block.code for block in find(page, "example"))
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), None)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.stem)
def test_exercises_have_a_hint_a_tested_solution_and_a_wrong_start(page):
    exercises = page.read_text("utf-8").split("## Exercises")[1].split("\n**")[1:]
    assert len(exercises) in (2, 3)
    for exercise in exercises:
        hint, solution = exercise.split('??? success "Solution"')
        assert '??? tip "Hint"' in hint and "```pycon" in solution
    assert find(page, "exercise")
    for block in find(page, "exercise"):
        scope = {}
        exec(block.code, scope)
        start = verdict(block.name, scope["net"])
        assert not start.correct and start.text.startswith(("At ", "Your network"))
