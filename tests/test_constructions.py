"""The values and formulas that lessons 1 to 7 state, each against its closed form."""

import numpy as np
import pytest
from numpy import cos, pi, sin, sqrt
from pytest import approx

from relusite import Network, circle_error, pieces, random_network, regions, relu
from relusite import constructions as build

BOX = ((-2, 2), (-2, 2))
POINTS = np.random.default_rng(0).uniform(-2, 2, (500, 2))


def assert_regular(net, sides, radius=1):
    boundary = regions(net, BOX).boundary()
    assert len(boundary) == sides
    assert np.hypot(*boundary.T) == approx(radius)
    assert np.hypot(*(boundary[:, 1] - boundary[:, 0]).T) == approx(2 * radius * sin(pi / sides))


def largest_gap(net, function, start, end):
    x = np.linspace(start, end, 3 * 2**12 + 1)
    return np.abs(net(x)[:, 0] - function(x)).max()


def test_a_unit_has_its_kink_at_minus_b_over_w():
    for w, b in POINTS[:20]:
        assert pieces(build.unit(w, b), -1e3, 1e3).points[1] == approx(-b / w)


def test_layers_collapse_without_an_activation():
    net = random_network([2, 4, 4, 1], activation=None)
    (w1, b1), (w2, b2), (w3, b3) = net.layers
    assert net(POINTS) == approx(POINTS @ (w3 @ w2 @ w1).T + w3 @ (w2 @ b1 + b2) + b3)


def test_absolute_value():
    x, net = POINTS[:, :1], build.absolute()
    assert (net.up_to(1)(x) == np.hstack([relu(x), relu(-x)])).all()
    assert (net(x) == abs(x)).all()
    assert [each.name for each in net.activations] == ["relu", "relu"]
    assert (Network(net.layers)(x) == abs(x)).all()


def test_the_other_fit_of_absolute_value():
    other = Network([([[1], [1]], [0, 1]), ([[2, -1]], [1])])
    assert largest_gap(other, abs, -1, 1) < 1e-15
    assert largest_gap(other, np.ones_like, -9, -1) == 0


def test_diamond():
    (x, y), net = POINTS.T, build.diamond()
    formula = relu(x + y - 1) + relu(-x + y - 1) + relu(-x - y - 1) + relu(x - y - 1)
    assert net(POINTS)[:, 0] == approx(formula)
    assert (net.classify(POINTS) == (abs(x) + abs(y) > 1)).all()
    assert net.classify([[1, 0], [0.25, -0.75], [0.6, 0.6]]).tolist() == [0, 0, 1]
    assert_regular(net, 4)
    assert circle_error(net) == approx(pi - 2)


@pytest.mark.parametrize("n", [1, 2, 3, 8, 16])
def test_interpolation_gaps(n):
    square = build.interpolate(np.square, np.linspace(0, 1, n + 1))
    assert square.hidden_units == len(pieces(square, 0, 1)) == n
    assert largest_gap(square, np.square, 0, 1) == approx(1 / (4 * n * n))
    wave = build.interpolate(sin, np.linspace(-1, 5, n + 1))
    assert largest_gap(wave, sin, -1, 5) <= (6 / n) ** 2 / 8


@pytest.mark.parametrize("n", [3, 4, 5, 6, 7, 8, 16, 64])
def test_polygons(n):
    assert_regular(build.polygon(n), n)
    assert_regular(build.doubled_polygon(n), 2 * n)
    assert circle_error(build.polygon(n)) == approx(pi - n / 2 * sin(2 * pi / n))
    a = build.best_apothem(n)
    lower, best, higher = (circle_error(build.polygon(n, a + d)) for d in (-1e-4, 0, 1e-4))
    assert lower > best < higher
    assert n == 3 or best < circle_error(build.polygon(n)) / 2
    assert best == approx(2 * n * np.arccos(a) - pi)
    assert best == approx(pi**3 / (4 * n * n), rel=4 / n**2)


@pytest.mark.parametrize(
    "n, expected",
    [
        (4, [1.141593, 0.894427, 0.567588]),
        (6, [0.543516, 0.960769, 0.230826]),
        (8, [0.313166, 0.979220, 0.125920]),
        (16, [0.080125, 0.995091, 0.030573]),
        (64, [0.005044, 0.999698, 0.001894]),
    ],
)
def test_the_table_of_errors(n, expected):
    a = build.best_apothem(n)
    found = [circle_error(build.polygon(n)), a, circle_error(build.polygon(n, a))]
    assert found == approx(expected, abs=5e-7)


def test_octagon():
    a = build.best_apothem(8)
    net = build.octagon(a)
    assert_regular(net, 8, a / cos(pi / 8))
    assert net.layers[0][1] == approx(-0.573614, abs=5e-7)
    assert net.layers[1][1] == approx(sqrt(2) * net.layers[0][1][0])
    assert circle_error(build.diamond()) / circle_error(net) == approx(9, abs=0.1)


@pytest.mark.parametrize("seed", range(30))
def test_two_wide_layers_enclose_nothing(seed):
    net = random_network([2, 2, 2, 2, 1], seed=seed)
    for level in net(POINTS[:5])[:, 0]:
        for polygons in regions(net, BOX).class_polygons(level + 1e-9):
            assert not polygons or np.abs(np.concatenate(polygons)).max() == 2


@pytest.mark.parametrize("n", [1, 2, 5, 16])
def test_random_lines_reach_the_bound(n):
    assert len(regions(random_network([2, n, 1]), [(-1e6, 1e6)] * 2)) == 1 + n + n * (n - 1) // 2


def test_xor():
    x, y = POINTS.T
    assert build.xor()(POINTS)[:, 0] == approx(relu(x + y) - 2 * relu(x + y - 1))


@pytest.mark.parametrize("k", range(1, 8))
def test_folds(k):
    tent = build.tent(k)
    assert (tent.hidden_units, len(pieces(tent, 0, 1))) == (2 * k, 2**k)
    assert largest_gap(tent, lambda x: 1 - abs(x * 2**k % 2 - 1), 0, 1) < 1e-12
    assert largest_gap(build.folded_square(k), np.square, 0, 1) == approx(4.0 ** -(k + 1))
    circle = build.folded_circle(k)
    assert (circle.hidden_units, len(circle.layers) - 1) == (3 * k + 1, k)
    assert_regular(circle, 2 ** (k + 1))
    assert circle_error(circle) == approx(pi - 2**k * sin(pi / 2**k))
    # Width wins only while networks are tiny.
    assert (circle_error(build.doubled_polygon(3 * k + 1)) < circle_error(circle)) == (k <= 3)


@pytest.mark.parametrize(
    "call",
    [
        lambda: build.polygon(2),
        lambda: build.doubled_polygon(2),
        lambda: build.tent(0),
        lambda: build.folded_square(0),
        lambda: build.interpolate(abs, [1]),
        lambda: build.folded_circle(1.5),
        lambda: build.interpolate(abs, [0, 1, 1]),
        lambda: build.interpolate(lambda x: np.nan, [0, 1]),
    ],
)
def test_bad_input(call):
    with pytest.raises(ValueError, match="must be"):
        call()
