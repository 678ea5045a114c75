import numpy as np
import pytest
from pytest import approx

from relusite import Network, pieces, random_network
from relusite.constructions import absolute, diamond, tent
from tests.geometry import rational
from tests.geometry.test_plane import integer_network


def test_sixteen_tents():
    graph = pieces(tent(16), 0, 1)
    assert len(graph) == 65_536
    assert (graph.t == np.arange(65_537) / 65_536).all()
    assert (graph.values.ravel() == np.arange(65_537) % 2).all()


@pytest.mark.parametrize("seed", range(60))
def test_against_rational_arithmetic(seed):
    net = integer_network(seed)
    start, step = np.random.default_rng(seed).integers([[-3], [1]], [[0], [7]], (2, 2))
    (w, b), *rest = net.layers
    strip = Network([(np.outer(w @ step, [1, 0]), w @ start + b), *rest])
    knots = sorted({x for cell, _ in rational.tiling(strip, [(0, 1)] * 2) for x, _ in cell})
    assert pieces(net, start, start + step).t == approx([float(t) for t in knots])
    assert pieces(net, start + step, start).t == approx([float(1 - t) for t in knots[::-1]])


@pytest.mark.parametrize("activation", ["relu", "leaky_relu"])
@pytest.mark.parametrize("offset", [0, 50])
def test_the_network_is_straight_between_knots(activation, offset):
    net = random_network([40, 20, 20, 2], activation=activation)
    graph = pieces(net, *np.random.default_rng(1).normal(offset, 9, (2, 40)))
    assert len(graph) > 3
    assert net(graph.points) == approx(graph.values)
    middles = (graph.points[1:] + graph.points[:-1]) / 2
    assert net(middles) == approx((graph.values[1:] + graph.values[:-1]) / 2)
    lengths = np.linalg.norm(np.diff(graph.points, axis=0), axis=1, keepdims=True)
    assert graph.slopes * lengths == approx(np.diff(graph.values, axis=0))


def test_place_and_size_do_not_matter():
    assert pieces(absolute(), -1e12, 3e12).points.ravel().tolist() == [-1e12, 0, 3e12]
    assert len(pieces(diamond(), [-1e12, 0.1], [1e12, 0.1])) == 5
    assert len(pieces(tent(30), 0.25, 0.25 + 2**-20)) == 1024


@pytest.mark.parametrize("seed", range(10))
def test_without_biases_a_line_through_the_origin_has_two_pieces(seed):
    direction = np.random.default_rng(seed).normal(size=5)
    assert len(pieces(random_network([5, 9, 9, 1], bias=0), -0.7 * direction, 1.3 * direction)) == 2


@pytest.mark.parametrize(
    "net, start, end, message",
    [
        (tent(40), 0, 1, "more than 1,000,000 pieces"),
        (tent(), 1, 1, "empty"),
        (tent(), 0, np.nan, "end must be finite"),
        (diamond(), 0, 1, "2 input"),
        (random_network([1, 2, 1], activation="gelu"), 0, 1, "smooth"),
    ],
)
def test_bad_input(net, start, end, message):
    with pytest.raises(ValueError, match=message):
        pieces(net, start, end)
