"""The `predict` block. It stands right before the figure that answers it, and shares its name."""

import json
import re
from collections.abc import Sequence
from html import escape, unescape
from string import ascii_uppercase
from typing import Any

from docs.plugins import PageError
from docs.plugins.figures.controls import stop_text
from docs.plugins.pages.blocks import Block, Markup, Scope, evaluate

QUESTION = re.compile(
    r'<section (?P<attributes>[^>]*\bid="predict-(?P<name>[^"]+)"[^>]*)>.*?</section>\s*'
    r'(?P<figure><figure [^>]*\bid="figure-(?P=name)".*?</figure>)?',
    re.DOTALL,
)


def predict(
    question: str,
    choices: dict[str, str],
    *,
    answer: str,
    start: Any = None,
    end: Any = None,
    show: Sequence[int] = (),
) -> dict[str, Any]:
    """Ask a question. `choices` maps each choice to why it is right or wrong. All are Markdown.

    The figure is hidden until the reader picks, and then plays. With `start`, a value of its
    slider or a tuple of them, its picture shows from the first at that setting, with no caption
    or readout. `end` is the setting that it plays to: by default, the figure's own first one.
    `show` lists the panels, counted from 0, that may be seen before the pick.
    """
    if not isinstance(choices, dict) or not 2 <= len(choices) <= 6:
        raise ValueError('give 2 to 6 choices, as in {"A line": "Why.", "A curve": "Why not."}')
    if not all(isinstance(text, str) and text for text in [question, *choices, *choices.values()]):
        raise ValueError("the question, each choice and each reason must be some text")
    if answer not in choices:
        raise ValueError(f"the answer {answer!r} is not one of the choices {list(choices)}")
    plan = {"answer": list(choices).index(answer), "show": list(show)}
    settings = {"start": _stops(start), "end": _stops(end)}
    return {"question": question, "choices": choices, "plan": plan | settings}


def _stops(setting: Any) -> list[str] | None:
    if setting is None:
        return None
    return [stop_text(value) for value in (setting if isinstance(setting, tuple) else [setting])]


class Predict(Block):
    kind = "predict"

    def run(self, scope: Scope) -> Any:
        result = evaluate(self.code, scope | {"predict": predict})
        if not (isinstance(result, dict) and "plan" in result):
            raise TypeError("a predict block must end in predict(question, choices, answer=…)")
        return result

    def render(self, page: Markup) -> str:
        page.use("figures/figures.css", "predict/predict.css", "predict/predict.js")
        plan, choices = self.result["plan"], self.result["choices"]
        buttons, reasons = [], []
        for k, (choice, reason) in enumerate(choices.items()):
            verdict = "Right." if k == plan["answer"] else "Not quite."
            label = f'<span class="letter">{ascii_uppercase[k]}</span> <span>{choice}</span>'
            buttons.append(f'<li markdown="span"><button type="button">{label}</button></li>')
            reasons.append(f'<p hidden="" markdown="span"><b>{verdict}</b> {reason}</p>')
        why = list(choices.values())[plan["answer"]]
        key = f"<b>The answer is {ascii_uppercase[plan['answer']]}.</b> {why}"
        teases = " teases" if plan["start"] or plan["show"] else ""
        lines = [
            f'<section class="predict card{teases}" id="predict-{self.name}" '
            f'data-plan="{escape(json.dumps(plan))}" data-pagefind-ignore="" markdown="1">',
            '<p class="eyebrow">Predict, then see</p>',
            f'<p class="question" markdown="span">{self.result["question"]}</p>',
            '<ol class="choices" markdown="1">',
            *buttons,
            "</ol>",
            '<div class="reasons" role="status" markdown="1">',
            *reasons,
            "</div>",
            '<details class="key" markdown="1"><summary>Show the answer</summary>',
            f'<p markdown="span">{key}</p></details>',
            f'<p class="printed-key" markdown="span">{key}</p>',
            '<p class="actions"><span class="extras"><button type="button" class="skip">Skip'
            f'</button></span><span class="extras"><a class="link" href="#predict-{self.name}" '
            'aria-label="Link to the question">Link</a></span></p>',
            "</section>\n",
        ]
        return "\n".join(lines)


def check(html: str) -> None:
    """Refuse a page on which a question lacks its figure, or asks for what the figure lacks."""
    for question in QUESTION.finditer(html):
        name, figure = question["name"], question["figure"]
        if not figure:
            raise PageError(f"predict {name} must stand right before the figure called {name}")
        [plan] = re.findall(r'data-plan="([^"]*)"', question["attributes"])
        plan = json.loads(unescape(plan))
        sliders = [json.loads(unescape(s)) for s in re.findall(r"data-stops='([^']*)'", figure)]
        for key in ("start", "end"):
            setting = plan[key]
            if setting and (
                len(setting) != len(sliders)
                or any(stop not in stops for stop, stops in zip(setting, sliders))
            ):
                raise PageError(
                    f"predict {name} has {key}={', '.join(setting)}, but it needs one value "
                    f"for each of the figure's sliders, which have {sliders}"
                )
        count = figure.count("--width:")
        if any(not 0 <= panel < count for panel in plan["show"]):
            raise PageError(f"predict {name} can show panels 0 to {count - 1}, not {plan['show']}")
