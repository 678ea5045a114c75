import pytest

from relusite import Network, random_network
from relusite.constructions import interpolate, polygon, unit
from relusite.exercises import EXERCISES, check
from relusite.interactive import console


@pytest.mark.parametrize(
    "name, net, message",
    [
        ("ramp", None, "Give the name net"),
        ("ramp", polygon(3), "1 input"),
        ("shifted", EXERCISES["bump"].target, "at most 2"),
        ("identity", random_network([1, 2, 1], activation="tanh"), "Use ReLU"),
        ("ramp", unit(3, -6.001), "it should give"),
        ("bump", interpolate(lambda x: x == 0, [-1, 0, 1]), "At x = 3 your network gives -2"),
        ("square", polygon(4, 1.001), "gives class 0, and it should give class 1"),
        ("square", polygon(4, 0.999), "gives class 1, and it should give class 0"),
        ("maximum", Network([([[1, 0]], [0])]), "At (-2, 2) your network gives -2"),
        ("round", polygon(8), "0.3132, for x and y from -2 to 2. Get below 0.04"),
    ],
)
def test_wrong_answers_are_explained(name, net, message):
    assert message in check(name, net).replace("−", "-")


def test_a_different_network_can_be_right():
    other = Network([([[-1, 1], [2, 0], [-1, 0]], [0, 0, 0]), ([[1, 0.5, -1]], [0])])
    assert check("maximum", other) == "Correct."


@pytest.mark.parametrize(
    "code, ending",
    [
        ("print('a')\n1 / 0", "ZeroDivisionError: division by zero\n"),
        ("1 +", "SyntaxError: invalid syntax\n"),
        ("raise SystemExit(3)", "SystemExit: 3\n"),
    ],
)
def test_errors_become_text(code, ending):
    result = console.run(code)
    assert not result["ok"] and result["text"].endswith(ending)
    assert "console.py" not in result["text"]


def test_output_is_bounded():
    text = console.run("for i in range(100_000): print(i)")["text"]
    assert len(text) < 21_000 and text.endswith("cut short)\n")


def test_an_earlier_net_is_not_mistaken_for_the_answer():
    earlier = ["from relusite.constructions import unit; net = unit(3, -6)"]
    assert "Give the name" in console.run("x = 1", earlier, "ramp")["text"]
