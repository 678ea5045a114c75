import re

import numpy as np
import pytest
from pytest import approx

from relusite import Network, formula, leaky_relu, random_network, relu


@pytest.mark.parametrize("scale", [1, 1e-7])
def test_the_latex_computes_the_network(scale):
    net = Network([(w * scale, b) for w, b in random_network([2, 6, 3, 1], seed=1).layers])
    code = formula.latex(net, digits=17)
    for pattern, replacement in [
        (r"\\(begin|end){aligned} ?|\\\\ &\\quad|&|\\operatorname|[{}]", ""),
        (r" \\cdot 10\^", "e"),
        (r"_(\d)\^\[(\d)\]", r"\1_\2"),
        (r"(\d) ([hxy])", r"\1 * \2"),
        (r"\\\\", ";"),
    ]:
        code = re.sub(pattern, replacement, code)
    scope = {"x": 0.3, "y": -0.8, "ReLU": relu}
    exec(code, scope)
    assert scope["f"] == approx(net([[0.3, -0.8]]).item(), rel=1e-12)


@pytest.mark.parametrize(
    "leak, text, latex",
    [(0.3, "0.3", "0.3"), (-2, "−2", "-2"), (0, "0", "0"), (2e-7, "2×10⁻⁷", r"2 \cdot 10^{-7}")],
)
def test_a_leak_is_shown(leak, text, latex):
    net = Network([([[1]], [0]), ([[2]], [0])], activation=leaky_relu(leak=leak))
    assert formula.text(net) == f"h₁ = leaky[{text}](x)\ny = 2 h₁"
    assert rf"\operatorname{{leaky}}_{{{latex}}}(x)" in formula.latex(net)


@pytest.mark.parametrize(
    "weights, bias, options, text",
    [
        ([-1, 0.5], -3, {}, "−a + 0.5 b − 3"),
        ([0, 0], 0, {}, "0"),
        ([0, 0], 1, {}, "1"),
        ([1 / 3, 0], 0, {"digits": 2}, "0.33 a"),
        ([1, 5e-17], 0, {}, "a + 5×10⁻¹⁷ b"),
        ([1, 5e-17], -1e-16, {"reach": 2}, "a"),
        ([1, 5e-17], 0, {"reach": [1, 1e16]}, "a + 5×10⁻¹⁷ b"),  # small because b is large
        ([1, 1e-9], 0, {"reach": 1}, "a + 1×10⁻⁹ b"),
        ([0, 5e-17], 0, {"reach": 1}, "5×10⁻¹⁷ b"),
        ([0, 5e-17], 0, {"reach": 1, "beside": 1}, "0"),
    ],
)
def test_an_affine_function(weights, bias, options, text):
    assert formula.affine(weights, bias, ["a", "b"], **options) == text


def test_rounding_is_judged_by_how_large_each_unit_gets():
    net = Network([([[1e15], [1]], [0, 1e-16]), ([[1e-15, 1]], [1e-16])])
    assert formula.text(net, reach=np.array([1.0])).splitlines()[1:] == [
        "h₂ = ReLU(x)",
        "y = 1×10⁻¹⁵ h₁ + h₂",
    ]


def test_units_of_a_deep_network_have_names_of_their_own():
    assert formula.names(random_network([3, 1, 2, 2])) == [
        ["x₁", "x₂", "x₃"],
        ["h₁⁽¹⁾"],
        ["h₁⁽²⁾", "h₂⁽²⁾"],
        ["f₁", "f₂"],
    ]
