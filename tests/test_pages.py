"""Every example in the pages and the README is a doctest."""

import doctest
import re
from pathlib import Path

import pytest

from docs.plugins.examples.blocks import solutions
from docs.plugins.notebooks.download import is_notebook
from docs.plugins.pages import parse
from docs.plugins.pages.blocks import walk

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
LESSONS = sorted(DOCS.glob("lessons/*.md"))


def find(page, kind):
    notebook = is_notebook(f"{page.parent.name}/")
    return parse.find(page.read_text("utf-8"), kind, notebook)


def shared_examples(page):
    """The examples that share a scope. Each solution has a test of its own."""
    parts = parse.parse(page.read_text("utf-8"), is_notebook(f"{page.parent.name}/"))
    alone = {id(block) for block in solutions(parts)}
    return [block for block in walk(parts) if block.kind == "example" and id(block) not in alone]


@pytest.mark.parametrize("page", list(filter(shared_examples, PAGES)), ids=lambda page: page.stem)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(block.code for block in shared_examples(page))
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), None)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


def exercises(page):
    return page.read_text("utf-8").split("## Exercises")[1].split("\n**")[1:]


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.stem)
def test_a_lesson_has_a_prediction_and_exercises_with_hints_and_tested_solutions(page):
    assert len(find(page, "predict")) == 1 and find(page, "exercise")
    assert len(exercises(page)) in (2, 3)
    for exercise in exercises(page):
        if "```python puzzle" not in exercise:  # whose solution the build checks
            hint, solution = exercise.split('??? success "Solution"')
            assert '??? tip "Hint"' in hint and "```pycon" in solution


def test_the_first_lessons_start_with_no_code_and_most_have_a_puzzle():
    assert all("```python puzzle" in exercises(page)[0] for page in LESSONS[:3])
    assert sum(bool(find(page, "puzzle")) for page in LESSONS) >= 9


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.stem)
def test_a_problem_does_not_lean_on_its_lesson(page):
    for exercise in exercises(page):
        problem = re.split(r"```|\?\?\?", exercise)[0]
        assert not re.search(r"[Ll]esson|the proof|[Ff]igure|[Tt]able|example above", problem)
