import re

import pytest

from docs.plugins.maths import typeset as maths
from docs.plugins.search.passages import mark_terms, opening, passages, term_anchors


@pytest.mark.parametrize(
    "tex, line",
    [
        (r"\tfrac14", "1/4"),
        (r"2\tfrac14", "2(1/4)"),
        (r"\tfrac12 x", "(1/2)x"),
        (r"\frac{a + b}{2n} - 1", "(a + b)/(2n) − 1"),
        (r"1/\frac{a}{b}", "1/(a/b)"),
        (r"\frac{a}{b}^2", "(a/b)²"),
        (r"\sqrt{2}\,s", "√2·s"),
        (r"4\sqrt{2}", "4√2"),
        (r"\sqrt{x^2 + 1}", "√(x² + 1)"),
        (r"\sqrt[3]{2x}", "(2x)^(1/3)"),
        (r"w_1^{n-1} < -3", "w₁ⁿ⁻¹ < −3"),
        (r"w^{[1]}x", "w^[1]x"),
        (r"2^{a + b^2} c", "2^(a + b²)c"),
        (r"\binom{n}{2}", "(n choose 2)"),
        (r"a \tan u + \relu(x, -y)", "a tan u + ReLU(x, −y)"),
    ],
)
def test_a_formula_stays_true_in_one_line(tex, line):
    assert opening(maths.typeset_dollars(f"<p>${tex.replace('<', '&lt;')}$</p>")) == line


def found(html):
    return [(each.url, each.title, each.text) for each in passages(html, "p/", "Page", "course")]


def test_each_section_is_a_passage_but_the_summary():
    html = (
        '<h1 id="t">Title</h1><p>One.</p><h2 id="a">A &amp; B</h2><ul><li>Two</li><li>3</li></ul>'
        '<h2 id="empty">Empty</h2><h2 id="summary">Summary</h2><p>Again.</p>'
    )
    assert found(html) == [("p/", "Title", "One."), ("p/#a", "A & B", "Two 3")]


def test_code_measurements_and_answers_are_left_out():
    html = (
        '<h1 id="t">T</h1><p>Kept</p><pre>code</pre><details class="success"><p>answer</p>'
        '</details><figure id="table-a"><table><td>0.5</td></table>Caption</figure>'
        "<tr><td>1</td><td>2</td></tr>"
    )
    assert found(html) == [("p/", "T", "Kept 1 · 2")]


def test_only_the_first_bold_use_of_a_term_defines_it():
    html = (
        "<p><strong>Case 1.</strong> First. A <strong>dead unit</strong> is off. Last.</p>"
        "<p><strong>Kink</strong> and <strong>Dead unit</strong>, <strong>12</strong></p>"
    )
    marked = mark_terms(html, {"kink"})
    assert term_anchors(marked) == ["term-dead-unit"]
    assert found(marked) == [("p/#term-dead-unit", "dead unit", "A dead unit is off.")]


def test_a_definition_that_points_back_has_the_sentence_before():
    html = mark_terms("<p>First. Add them. This is the <strong>sum</strong>. Last.</p>", set())
    assert found(html) == [("p/#term-sum", "sum", "Add them. This is the sum.")]


def test_a_definition_keeps_the_formula_that_it_leads_into():
    html = maths.typeset_dollars("<p>The <strong>gap</strong> is</p>\n$$a - b$$<p>Next.</p>")
    assert found(mark_terms(html, set())) == [("p/#term-gap", "gap", "The gap is a − b")]


def test_a_notebook_s_formulas_are_inline_or_displayed_as_marked():
    html = maths.typeset_dollars(r"$a$, $$b$$, \[c\] and \$1")
    assert re.findall(r'<(\w+) class="maths"', html) == ["span", "div", "div"]
    assert html.endswith("and $1")
