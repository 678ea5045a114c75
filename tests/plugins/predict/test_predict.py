import pytest

from docs.plugins import PageError
from docs.plugins.figures import controls
from docs.plugins.pages.blocks import Markup
from docs.plugins.predict.blocks import Predict, check, predict

CHOICES = {"Up": "It rises.", "Down": "It does not fall."}
SLIDER = controls.to_html(**controls.describe(("Bend", [0, 0.5, 1], 1)))
FIGURE = f'<figure id="figure-bend"><svg style="--width:9"></svg>{SLIDER}</figure>'


def question(**options):
    result = predict("Which way?", CHOICES, answer="Up", **options)
    return Predict("", "bend", result=result).render(Markup("index.md", str))


@pytest.mark.parametrize(
    "choices, answer, message",
    [
        (["Up", "Down"], "Up", "give 2 to 6 choices"),
        ({"Up": "Yes."}, "Up", "give 2 to 6 choices"),
        ({"Up": "Yes.", "Down": ""}, "Up", "each reason"),
        (CHOICES, "up", "not one of the choices"),
    ],
)
def test_a_wrong_question_is_explained(choices, answer, message):
    with pytest.raises(ValueError, match=message):
        predict("Which way?", choices, answer=answer)


@pytest.mark.parametrize("after", ["", f"<p>Words</p>{FIGURE}", FIGURE.replace("bend", "bends")])
def test_a_question_stands_right_before_its_figure(after):
    with pytest.raises(PageError, match="right before the figure called bend"):
        check(question() + after)


@pytest.mark.parametrize("options", [{"start": 0.3}, {"end": (0, 1)}, {"show": [1]}])
def test_a_question_asks_only_for_what_its_figure_has(options):
    check(question(start=0.5, end=1.0, show=[0]) + FIGURE)
    with pytest.raises(PageError, match="predict bend"):
        check(question(**options) + FIGURE)
