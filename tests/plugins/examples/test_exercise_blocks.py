"""Exercises that a page defines, and the rule that exercises and solutions stand alone."""

import doctest

import pytest

from docs.plugins import PageError
from docs.plugins.examples.blocks import solutions
from docs.plugins.examples.prompt import judge_of
from docs.plugins.pages.blocks import Markup, walk
from docs.plugins.pages.parse import parse
from tests.projects import ROOT

PAGES = {path.stem: parse(path.read_text("utf-8")) for path in ROOT.glob("docs/lessons/*.md")}
WITH_SOLUTIONS = sorted(name for name, parts in PAGES.items() if solutions(parts))
JUDGE = """```python judge corners
from relusite.exercises import Classify

Classify([[0, 0], [1, 0], [0, 1], [1, 1]], [0, 1, 1, 0], units=2)  # 0 < 1
```
"""
START = "```python exercise corners\nnet = None\n```\n"


def blocks(parts, kind):
    return [block for block in walk(parts) if block.kind == kind]


def build(text):
    parts, page = parse(text), Markup("page.md", str)
    for block in blocks(parts, "judge"):
        block.run({"np": None})
    page.render(parts)
    return page


def test_a_page_carries_its_own_judge_as_text():
    (slot,) = build(JUDGE + START).slots
    assert slot.startswith('<template id="judge-corners">') and "0 &lt; 1" in slot


@pytest.mark.parametrize(
    "text, message",
    [
        (START, "corners has no judge"),
        (START + JUDGE, "corners has no judge"),
        (JUDGE + START + START, "two exercises are called corners"),
        (JUDGE + JUDGE, "two judges are called corners"),
        (JUDGE.replace("corners", "ramp"), "choose another name"),
        (JUDGE.replace("\nClassify", "\nx = Classify"), "last line must be an exercise"),
        (JUDGE.replace("units=2", "units=np.e"), "'np' is not defined"),
        (JUDGE.replace("\n\n", "\nfrom docs.lessons import circle\n"), "runs in the browser"),
    ],
)
def test_an_exercise_that_could_not_be_checked_fails_the_build(text, message):
    with pytest.raises((PageError, ValueError, NameError), match=message):
        build(text)


def test_a_solution_is_an_example_in_a_success_box():
    def example(number, margin=""):
        return f"{margin}```pycon\n{margin}>>> {number}\n{margin}```\n"

    text = f'{example(0)}\n??? tip "Hint"\n\n{example(1, "    ")}\n??? success "Solution"\n\n'
    text += f"    It is @{{1}}.\n\n{example(2, '    ')}\n{example(3)}\nText\n\n{example(4, '    ')}"
    assert [block.code for block in solutions(parse(text))] == [">>> 2\n"]


def test_no_two_pages_define_one_exercise():
    names = [block.name for parts in PAGES.values() for block in blocks(parts, "judge")]
    assert len(names) == len(set(names))


@pytest.mark.parametrize("name", WITH_SOLUTIONS)
def test_solutions_stand_alone_and_solve_the_pages_own_exercises(name):
    parts = PAGES[name]
    judges = {block.name: block.code for block in blocks(parts, "judge")}
    unsolved, current = set(judges), None
    for block in walk(parts):
        if block.kind == "exercise":
            current = block.name
            scope = {}
            exec(block.code, scope)
            start = judge_of(current, judges.get(current, "")).verdict(scope["net"])
            assert not start.correct and start.text.startswith(("At ", "Your network"))
        elif any(block is each for each in solutions(parts)):
            test = doctest.DocTestParser().get_doctest(block.code, {}, name, name, None)
            assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
            if current in unsolved:
                found = judge_of(current, judges[current]).verdict(test.globs.get("net"))
                assert found.correct, found.text
                unsolved.remove(current)
    assert not unsolved
