import re
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from relusite import Network, circle_error, digits, leaky_relu, random_network, train
from relusite.constructions import best_apothem, diamond, polygon, tent, unit
from relusite.exercises import EXERCISES, Classify, check, verdict
from relusite.exercises.kinds import SameClass, SameOutput
from tests.drawing.reading import Picture
from tests.geometry import rational

SIDES = [[1, 0], [0, 1], [-1, 0], [0, -1]]
SHORT_SIGHTED = Network([([[1, -1], [0, 1], [0, -1]], [0, 5, 0]), ([[1, 1, 0]], [-5])])


def shallow(weights, biases, outputs, bias=0):
    return Network([(np.reshape(weights, (len(biases), -1)), biases), ([outputs], [bias])])


def chain(w, b, length=10):
    layers = [([[w]], [0])] + [([[w]], [b])] * (length - 1)
    return Network(layers, activation="sigmoid", output_activation="sigmoid")


def exactly(net, point):
    values = point
    for (weights, biases), activation in zip(net.layers, net.activations):
        values = [
            sum(Fraction(w) * v for w, v in zip(row, values)) + Fraction(b)
            for row, b in zip(weights.tolist(), biases.tolist())
        ]
        values = [max(v, 0) for v in values] if activation.name == "relu" else values
    return values[0]


def assert_true_as_printed(text, net, target):
    """Work the sentence's own numbers through both networks, with no rounding."""
    plain = text.replace("×10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))
    numbers = re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", plain.split(" It must")[0])
    *point, got, wanted = map(Fraction, numbers)
    values = [exactly(each, point) for each in (net, target)]
    assert got != wanted
    if "class" in text:
        assert [got, wanted] == [value > 0 for value in values]
    else:
        assert [float(got), float(wanted)] == approx(list(map(float, values)), rel=1e-6, abs=1e-12)
        assert (got > wanted) == (values[0] > values[1])


@pytest.mark.parametrize(
    "name, net, message",
    [
        ("ramp", None, "Give the name net"),
        ("ramp", lambda x: x, "is a function, and Check needs to see its weights. Write net ="),
        ("ramp", [([[3]], [-6])], "of the type list, and not a Network. Write net ="),
        ("ramp", train([1, 1], [0, 2], [0, 0.5], steps=1), "Write .network after it"),
        (
            "step",
            shallow([0.36], [-0.12], [1], -0.2),
            "asks for the numbers. Look again at layer 1",
        ),
        ("step", shallow([1], [0], [1]), "At x = 3 your network gives 3,"),
        ("tame", shallow(SIDES[:2], [0, 0], [1, 1], 1), "class 1 everywhere, since its output is"),
        ("tame", shallow(SIDES, [0, 0, -5, -5], [1] * 4, 1), "Of its units, 2 are dead"),
        ("tame", shallow(SIDES[:3], [0, 0, -5], [-1] * 3), "three working units, and it has 2."),
        ("ramp", polygon(3), "needs 1 input and 1 output;"),
        ("ramp", random_network([1, 2]), "needs 1 input and 1 output;"),
        ("ramp", random_network([1, 2, 1]), "at most 1 hidden unit;"),
        ("shifted", EXERCISES["bump"].target, "at most 2 hidden units;"),
        ("identity", random_network([1, 2, 1], activation="tanh"), "Use ReLU"),
        ("leaky", Network([([[1]], [0])], output_activation=leaky_relu(0.1)), "output ReLU or no"),
        ("ramp", shallow([1e300], [0], [1e300]), "could not be checked"),
        ("bump", shallow([1, 1], [1, 0], [1, -2]), "At x = 3 your network gives −2,"),
        ("maximum", Network([([[1, 0]], [0])]), "At (−2, 2) your network gives −2,"),
        ("bowtie", shallow(SIDES, [0] * 4, [-1, 1, -1, 1]), "gives class"),
        ("stencil", Network([(np.zeros((1, 64)), [0])]), "gets 182 of the 360 pictures wrong."),
        ("square", polygon(4, 1.001), "gives class 0, and it should give class 1"),
        ("square", polygon(4, 0.999), "gives class 1, and it should give class 0"),
        ("zigzag", tent(3), "It must match for x from 0 to 1."),
        ("round", polygon(8), "0.3132, for x and y from −2 to 2. Get below 0.04."),
        ("revive", shallow([1, -1], [0, 0], [1, 1]), "Leave the output's weights at 0"),
        ("revive", shallow([1, -1], [0.5, -2], [0, 0]), "It has 1 dead unit. Get below 0.001."),
        ("revive", shallow([1, 1], [0.5, 0.5], [0, 0]), "to 1. Get below 0.001."),
        ("revive", shallow([1, -1e-3], [0.5, -99e-5], [0, 0]), "Get below 0.001."),
        ("chain", chain(4, -2, length=9), "Keep 10 sigmoid units"),
        ("chain", chain(2, -1), "the slope 0.0009766,"),  # (2/4)¹⁰
        ("chain", chain(4.008, -2.004), "the slope 1.02,"),
    ],
)
def test_wrong_answers_are_explained(name, net, message):
    found = verdict(name, net)
    assert not found.correct and message in found.text and check(name, net) == found.text


@pytest.mark.parametrize(
    "name, net",
    [
        ("maximum", SHORT_SIGHTED),
        ("square", shallow(SIDES, [-1.00001] * 4, [1] * 4)),
        ("square", shallow(SIDES, [-1 + 1e-8] * 4, [1] * 4)),
        ("square", shallow([[1, 0], [0, 1], [-1, 0], [1e-7, -1]], [-1] * 4, [1] * 4)),
        *(("identity", shallow([1], [far], [1], -far)) for far in (5.0, 1e3, 1e6)),
        *(("identity", shallow([1, -1], [0, 0], [1, -1 - tiny])) for tiny in (1e-5, 1e-8, 1e-11)),
        *(("ramp", shallow([3], [-6 - tiny], [1])) for tiny in (1e-3, 1e-8)),
        ("ramp", unit(3 + 1e-10, -6 - 2e-10)),
    ],
)
def test_an_answer_that_is_wrong_far_away_or_by_a_hair_is_caught(name, net):
    assert_true_as_printed(check(name, net), net, EXERCISES[name].target)


@pytest.mark.parametrize("far", [10.0, 1e4, 1e9, 1e14, 1e20, 1e100])
@pytest.mark.parametrize("angle", [0, 1, 2, 3.5, 5])
@pytest.mark.parametrize("kind", [SameOutput, SameClass])
def test_a_kink_counts_however_far_out_it_is(kind, angle, far):
    lines = [*SIDES, [np.cos(angle), np.sin(angle)]]
    net, target = shallow(lines, [-1] * 4 + [-far], [1, 1, 1, 1, -9]), polygon(4, 1)
    assert_true_as_printed(kind(target, units=5, inputs=2).judge(net).text, net, target)


@pytest.mark.parametrize(
    "name, net, text",
    [
        ("maximum", shallow([[-1, 1], [2, 0], [-1, 0]], [0] * 3, [1, 0.5, -1]), "Correct."),
        ("ramp", shallow([0.1], [-0.2], [30]), "Correct."),
        ("square", shallow(np.multiply(SIDES, 0.1), [-0.1] * 4, [1, 1e-9, 7, 1e9]), "Correct."),
        (
            "zigzag",
            Network(
                [
                    ([[1]] * 3, [0, -1 / 3, -2 / 3]),
                    ([[3, -6, 6]] * 3, [0, -1 / 3, -2 / 3]),
                    ([[3, -6, 6]], [0]),
                ]
            ),
            "Correct for x from 0 to 1.",
        ),
        ("revive", shallow([1, -1], [0.5, 0], [0, 0]), "Correct. It trains"),
        ("bowtie", shallow(SIDES, [0] * 4, [0.3, -0.3, 0.3, -0.3]), "Correct."),
        ("step", shallow([1 - 0.1 * 4], [-0.2], [0.6], -0.2), "Correct."),
        ("chain", chain(-4, 2), "Correct. The slope"),
        ("tame", polygon(8), "Correct. It is wrong on an area of 0.3132"),
    ],
)
def test_any_right_network_passes(name, net, text):
    found = verdict(name, net)
    assert found.correct and found.text.startswith(text) and check(name, net) == "Correct."


def test_the_circle_allows_just_what_the_page_says():
    areas = {circle_error(net): net for net in map(polygon, [5, 4])}
    assert [(error < 1) for error in areas] == [verdict("tame", n).correct for n in areas.values()]
    assert not verdict("round", polygon(8, best_apothem(8))).correct


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="choose from ramp"):
        check("slope", unit())


def whole_numbers(rng, sizes):
    pairs = zip(sizes, sizes[1:])
    return [(rng.integers(-2, 3, (b, a)) * 1.0, rng.integers(-9, 10, b) * 1.0) for a, b in pairs]


def differ(net, target, by_class):
    """Decide in rational arithmetic, on a box that holds every corner of such small networks."""
    flat = [
        each.with_layers([(np.pad(w, [(0, 0), (0, 2 - each.inputs)]), b), *rest])
        for each in (net, target)
        for (w, b), *rest in [each.layers]
    ]
    ours, theirs = (rational.tiling(each, [(-1e7, 1e7)] * 2) for each in flat)
    for polygon_, (own,) in ours:
        for other, (wanted,) in theirs:
            shared = polygon_
            for p, q in rational.edges(other):
                line = p[1] - q[1], q[0] - p[0], p[0] * q[1] - p[1] * q[0]
                shared = rational.positive_part(shared, line)
            if not by_class and shared and list(own) != list(wanted):
                return True
            for first, second in [(own, wanted), (wanted, own)] * by_class:
                part = rational.positive_part(shared, first)
                if rational.positive_part(part, [-c for c in second]) if any(second) else part:
                    return True
    return False


@pytest.mark.parametrize("kind, inputs", [(SameOutput, 1), (SameOutput, 2), (SameClass, 2)])
def test_verdicts_agree_with_rational_arithmetic(kind, inputs):
    rng, seen = np.random.default_rng(inputs), []
    for _ in range(60):
        layers = whole_numbers(rng, [inputs, *[2] * rng.integers(1, 3), 1])
        target = Network(layers)
        # The same function from other weights, and then one number changed. That may not matter.
        (w, b), (onward, c), *rest = layers
        layers = [(w[::-1] * 4, b[::-1] * 4), (onward[:, ::-1] / 4, c), *rest]
        changed = layers[rng.integers(len(layers))][rng.integers(2)]
        changed.flat[rng.integers(changed.size)] += rng.choice([-1, 0, 1 / 64])
        net = Network(layers)
        found = kind(target, units=9, inputs=inputs).judge(net)
        assert found.correct != differ(net, target, kind is SameClass)
        if not found.correct:
            assert_true_as_printed(found.text, net, target)
        seen.append(found.correct)
    assert 15 < sum(seen) < 45


@pytest.mark.parametrize(
    "name, net, wrong, right",
    [
        ("ramp", unit(1, 0), [(1.5, 1), (2.4, 2)], [(-1, 0.2), (1, 2), (2.8, 1)]),
        ("square", diamond(), [(0.8, 0.8), (-0.9, 0.6)], [(0, 0), (1.5, 0.2)]),
        ("square", polygon(4, 1.5), [(1.2, 0)], [(0.5, 0.5), (1.8, 0)]),
        ("round", polygon(4, 0.9), [(0.85, 0.85), (0.95, 0)], [(0, 0), (1.2, 0)]),
        ("maximum", SHORT_SIGHTED, [(-8, -7), (8, -7)], [(0, 0), (-8, -3)]),
        ("revive", shallow([1, -1], [0.5, -2], [0, 0]), [(-0.9, 0.6)], [(0.8, 0.5)]),
    ],
)
def test_the_picture_shades_what_is_wrong_and_nothing_else(name, net, wrong, right):
    picture = Picture(verdict(name, net)._repr_svg_())
    assert picture.covers("wrong", wrong).all() and not picture.covers("wrong", right).any()


def test_the_picture_has_both_graphs_and_rings_the_quoted_point():
    found = verdict("identity", shallow([1], [5], [1], -5))
    assert found.text == "At x = −10 your network gives −5, and it should give −10."
    picture = Picture(found.picture)
    assert picture.corners("stroke", "wrong") == approx(np.array([[-10, -5]]), abs=0.1)
    x, y = picture.corners("stroke", "ink").T
    assert y == approx(np.maximum(x, -5), abs=0.1)
    x, y = picture.corners("stroke", "target").T
    assert y == approx(x, abs=0.1) and x.min() < -10


@pytest.mark.parametrize("name", ["ramp", "square", "maximum"])
def test_a_right_answer_has_nothing_marked(name):
    assert "wrong" not in verdict(name, EXERCISES[name].target).picture


def test_a_named_range_is_all_that_counts_and_holds_the_quoted_point():
    task = SameOutput(Network([([[1]], [0])]), span=(10.04, 10.96), units=2)
    assert task.judge(shallow([1, 1], [-10.04, -10.96], [1, 5], 10.04)).correct
    assert task.judge(shallow([1], [0], [2])).text.startswith("At x = 10.96 your")


def test_a_point_too_far_to_draw_is_still_quoted():
    net = shallow([*SIDES, [1, 0]], [-1] * 4 + [-1e200], [1, 1, 1, 1, -9])
    found = SameOutput(polygon(4, 1), units=5, inputs=2).judge(net)
    assert "×10²" in found.text and not Picture(found.picture).shapes("stroke", "wrong")


def test_a_plane_shows_the_answer_solid_and_the_target_dashed():
    for name, net, own, wanted in [
        ("square", diamond(), lambda p: abs(p).sum(axis=1), lambda p: abs(p).max(axis=1)),
        (
            "maximum",
            shallow([[0.7, 0]], [0], [1]),
            lambda p: 0.7 * p[:, 0],
            lambda p: p.max(axis=1),
        ),
    ]:
        picture = Picture(verdict(name, net).picture)
        (dashed,) = (path.get("d") for path in picture.group if path.get("stroke-dasharray"))
        target = picture.shapes("stroke", "target")[-dashed.count("M") :]
        for levels in own(picture.corners("stroke", "ink")), wanted(np.vstack(target)):
            assert levels == approx(levels.round(), abs=0.03)


@pytest.mark.parametrize("bias", [-0.3, -0.8, -0.97])
def test_the_stencil_counts_and_rings_the_digits_that_it_gets_wrong(bias):
    pixels, written = digits.load()
    inked = pixels[:, 36] > -16 * bias
    mistakes = (inked & (written == 0)).sum() + (~inked & (written == 1)).sum()
    found = verdict("stencil", Network([(np.eye(64)[[36]], [bias])]))
    assert f"gets {mistakes} of the 360" in found.text and found.correct == (mistakes <= 10)
    x, y = Picture(found.picture).corners("stroke", "wrong").T
    assert len(x) == mistakes and ((x > 0) == (y < 0.5)).all()


@pytest.mark.parametrize("inputs, classes", [(1, 2), (2, 2), (2, 3), (5, 2), (5, 4)])
def test_classify_counts_the_points_that_get_another_class(inputs, classes):
    rng = np.random.default_rng(0)
    points, wanted = rng.normal(size=(30, inputs)), np.arange(30) % classes
    net = random_network([inputs, 3, 1 if classes == 2 else classes])
    given = net(points)[:, 0] > 0 if classes == 2 else net(points).argmax(axis=1)
    mistakes = (given != wanted).sum()
    found = Classify(points, wanted, mistakes - 1, units=3).verdict(net)
    assert not found.correct and f"gets {mistakes} of the 30 points wrong" in found.text
    assert Classify(points, wanted, mistakes, units=3).verdict(net).correct
    if inputs == 2:
        rings = Picture(found.picture).corners("stroke", "wrong")
        assert rings == approx(points[given != wanted], abs=0.2)


@pytest.mark.parametrize("points, classes", [([], []), ([0, 1], [0]), ([0], ["a"]), ([0], [-1])])
def test_classify_refuses_what_no_network_could_answer(points, classes):
    with pytest.raises(ValueError, match="class"):
        Classify(points, classes, units=1)
