"""Check, on the lessons' own exercises."""

from urllib.parse import unquote

import pytest

from docs.plugins.pages import parse
from tests.browser.examples import run
from tests.drawing.reading import Picture
from tests.projects import PAGES, ROOT, address

pytestmark = pytest.mark.usefixtures("runtime")
EXERCISES = {
    page: parse.find((ROOT / "docs" / page).read_text("utf-8"), "exercise")
    for page in PAGES
    if page.startswith("lessons/")
}


def picture(block):
    image = block.locator(".judged img")
    assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 200
    return Picture(unquote(image.get_attribute("src").partition(",")[2]))


def answer(layers):
    return f"from relusite import Network\nnet = Network({layers})"


@pytest.mark.parametrize("name", [name for name in EXERCISES if EXERCISES[name]])
def test_every_exercises_start_is_drawn_as_wrong(visit, name):
    page = visit(address(name), 360)
    for exercise in EXERCISES[name]:
        block = page.locator(f"#exercise-{exercise.name}")
        assert run(block).startswith(("At ", "Your network"))
        assert "wrong" in picture(block).words
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_answer_that_is_wrong_only_far_out_is_marked_there(visit):
    block = visit("lessons/06-regions/").locator("#exercise-maximum")
    text = run(block, answer("[([[1,-1],[0,1],[0,-1]],[0,5,0]), ([[1,1,0]],[-5])]"))
    assert text.startswith("At (−5, −8) your network gives −2, and it should give −5.")
    assert picture(block).covers("wrong", [(-9, -8), (0, 0)]).tolist() == [True, False]


def test_the_quoted_point_is_wrong_as_printed(visit):
    block = visit("lessons/03-circle/").locator("#exercise-square")
    text = run(block, answer("[([[1,0],[0,1],[-1,0],[0,-1]], [-1.00001]*4), ([[1]*4], [0])]"))
    point = text.split("(")[1].split(")")[0].replace("−", "-").split(",")
    assert 1 < max(abs(float(each)) for each in point) < 1.00001


def test_a_remedy_for_overfitting_passes_with_the_browsers_own_arithmetic(visit):
    block = visit("lessons/09-overfitting/").locator("#exercise-tame")
    start = block.locator("pre code").text_content()
    assert run(block, start.replace("run.network", "run.best")).startswith("Correct.")
