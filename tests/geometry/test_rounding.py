"""Sums that are 0 on paper, but not in float64."""

import numpy as np
import pytest
from pytest import approx

from relusite import Network, circle_error, pieces, random_network, regions
from relusite.geometry.cells import Polygons
from relusite.geometry.classes import Classes
from relusite.geometry.search import nearest_on


@pytest.mark.parametrize("twin", [[1, 6e-17], [6e-17, 1]])
def test_weights_that_differ_by_rounding_make_no_cut(twin):
    net = Network([([np.round(twin), twin], [0, 0]), ([[1, -1]], [0]), ([[1]], [0])])
    box = np.where(np.round(twin)[:, None], [1, 2], [-1, 1])
    tiling = regions(net, box - [1, 0])
    assert (len(tiling), tiling.area_above()) == (1, 0)


@pytest.mark.parametrize("weights", [[1, 0], [0, 1]])
def test_two_ways_to_write_one_line_cut_once(weights):
    hidden = np.outer([0.1 + 0.2, 0.3], weights), [-0.1 - 0.2, -0.3 + 1e-14]
    assert len(regions(Network([hidden, ([[1, 1]], [0])]), [(0, 1.5)] * 2)) == 2


def test_a_bias_that_differs_from_the_level_by_rounding_is_not_above_it():
    flat = regions(Network([([[0, 0]], [0.1 + 0.2])]))
    assert (flat.area_above(0.3), flat.area_above(0.3 - 1e-12)) == (0, 4)


def test_the_slack_of_both_sides_of_a_comparison_counts():
    """Either side alone would allow 2⁻⁴⁴ = 5.7e-14."""
    assert regions(Network([([[0, 0]], [1 + 9e-14])])).area_above(1) == 0
    assert regions(Network([([[0, 0]] * 2, [1, 1 + 9e-14])])).class_areas().tolist() == [4, 0]


def test_a_small_region_far_from_the_origin_has_the_right_area():
    gap = 2.0**-30
    hidden = [[1, 0], [1, 0], [0, 1], [0, 1]], [-0.7, -0.7 - gap, -0.9, -0.9 - gap]
    areas = regions(Network([hidden, ([[1] * 4], [0])])).areas
    assert areas.min() == approx(gap**2, rel=1e-6, abs=0)


def test_a_cut_that_seems_to_cross_an_edge_parallel_to_it():
    square = Polygons.box([0.0, 0.0], [1.0, 1.0])
    side, along_the_floor = np.array([1, -1, -1, 1], np.int8), np.array([[0.0], [1], [0], [0], [0]])
    halves, _ = square.split(np.arange(4), square.counts, square.starts, side, along_the_floor)
    assert halves.areas().sum() == approx(1)


def test_a_segment_keeps_its_own_ends():
    start, end = np.random.default_rng(0).normal(size=(2, 30))
    graph = pieces(Network([([[1] * 30], [0])]), start, end)
    assert (graph.points == [start, end]).all()


def test_a_corner_that_is_given_twice_makes_no_edge():
    square = Polygons.box([0.0, 0.0], [1.0, 1.0])
    corners = square.corners[:, [0, 1, 1, 2, 3]]
    corners[2:, 1] = [0.6, 0.8, -0.6]
    scores = np.zeros((5, 2, 1))
    scores[1, 1] = 1
    edges = Classes(Polygons(corners, np.array([5])), scores).edges()
    assert edges.tolist() == [[[0, 0], [1, 0]]]


def test_a_segment_may_have_shrunk_to_a_point():
    segments = np.array([[[1.0, 1], [1, 1]], [[5, 0], [5, 9]]])
    assert nearest_on(segments, np.zeros(2)).tolist() == [1, 1]


@pytest.mark.parametrize("seed", range(5))
def test_corners_a_hair_from_the_centre_of_the_circle(seed):
    net = random_network([2, 6, 2], seed=seed, bias=0)
    (w, _), last = net.layers
    nudged = Network([(w, w @ [1e-17, 2e-17]), last])
    assert circle_error(nudged) == approx(circle_error(net))
