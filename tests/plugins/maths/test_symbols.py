import re

import pytest

from docs.plugins.maths.typeset import typeset


def units(html):
    return [int(unit) for unit in re.findall(r'data-unit="(\d+)"', typeset(html))]


@pytest.mark.parametrize(
    "tex, expected",
    [("h_1 + 2h_2", [1, 2]), ("h_{3}^{[2]}", [3]), ("h_{12}", [6]), ("h_k + w_1 + h", [])],
)
def test_a_units_symbol_is_marked_in_a_formula(tex, expected):
    assert units(rf'<span class="arithmatex">\({tex}\)</span>') == expected


def test_it_is_marked_in_prose_but_not_in_code_or_in_a_longer_word():
    assert units('<p title="h₁">h₂, 2h₃, width₁ <code>h₄</code></p>') == [2, 3]
