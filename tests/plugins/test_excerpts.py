import json
import re

import pytest

from docs.plugins.maths import typeset as maths
from docs.plugins.search import excerpts
from docs.plugins.search import index as search


@pytest.mark.parametrize(
    "tex, line",
    [
        (r"\tfrac14", "1/4"),
        (r"2\tfrac14", "2(1/4)"),
        (r"\tfrac12 x", "(1/2)x"),
        (r"\frac{a + b}{2n} - 1", "(a + b)/(2n) − 1"),
        (r"1/\frac{a}{b}", "1/(a/b)"),
        (r"\frac{a}{b}^2", "(a/b)<sup>2</sup>"),
        (r"\sqrt{2}\,s", "√2·s"),
        (r"4\sqrt{2}", "4√2"),
        (r"\sqrt{x^2 + 1}", "√(x<sup>2</sup> + 1)"),
        (r"\sqrt[3]{2x}", "(2x)<sup>1/3</sup>"),
        (r"w_1^{n-1} < -3", "w<sub>1</sub><sup>n − 1</sup> &lt; −3"),
        (r"\binom{n}{2}", "(n choose 2)"),
        (r"a \tan u + \relu(x, -y)", "a tan u + ReLU(x, −y)"),
    ],
)
def test_a_formula_stays_true_in_one_line(tex, line):
    assert excerpts.searchable(maths.typeset_dollars(f"${tex.replace('<', '&lt;')}$")) == line


def test_code_measurements_and_answers_are_left_out():
    html = (
        '<p>Kept</p><pre>code</pre><details class="success"><p>answer</p></details>'
        '<figure id="table-a"><table><td>0.5</td></table>Caption</figure>'
        "<tr><td>1</td><td>2</td></tr>"
    )
    kept = excerpts.searchable(html)
    assert all(word in kept for word in ("Kept", "1 · 2"))
    assert not any(word in kept for word in ("code", "answer", "0.5", "Caption"))


def test_only_the_first_bold_use_of_a_term_defines_it():
    html = (
        "<p><strong>Case 1.</strong> First. A <strong>dead unit</strong> is off. Last.</p>"
        "<p><strong>Kink</strong> and <strong>Dead unit</strong>, <strong>12</strong></p>"
    )
    marked = search.mark_terms(html, {"kink"})
    assert search.anchors(marked) == ["term-dead-unit"]
    assert search.with_terms(marked).removeprefix(marked) == (
        '<h2 id="term-dead-unit">dead unit</h2>'
        '<p>A <strong id="term-dead-unit">dead unit</strong> is off.</p>'
    )


def test_the_finished_index_favours_short_terms_and_keeps_the_api_brief(tmp_path):
    text = "<p>a</p>\n <p>b</p><p>c</p>"
    titles = {
        "l/#term-a": "loss",
        "l/#term-b": "dead unit",
        "reference/api/#f": "f",
        "l/#s": "Summary",
    }
    docs = [{"location": place, "title": title, "text": text} for place, title in titles.items()]
    path = tmp_path / "index.json"
    path.write_text(json.dumps({"config": {"fields": {"title": {"boost": 9}}}, "docs": docs}))
    search.finish_index(path)
    loss, dead, api = json.loads(path.read_text())["docs"]
    assert loss["boost"] > dead["boost"] > 1 and loss["plural"] == "losses"
    assert (loss["text"], api["text"]) == ("<p>a</p><p>b</p><p>c</p>", "<p>a</p><p>b</p>")


def test_a_notebook_s_formulas_are_inline_or_displayed_as_marked():
    html = maths.typeset_dollars(r"$a$, $$b$$, \[c\] and \$1")
    assert re.findall(r'<(\w+) class="maths"', html) == ["span", "div", "div"]
    assert html.endswith("and $1")
