"""The conclusions of lesson 11."""

import numpy as np
import pytest

from relusite import Network, random_network, regions
from relusite.constructions import doubled_polygon


def reaches_the_sides(net, size=1e6):
    classes = regions(net, ((-size, size), (-size, size))).class_polygons()
    return [np.abs(np.concatenate(part)).max() == size for part in classes if part]


def test_one_layer_of_two_units_encloses_nothing_but_three_can():
    assert all(all(reaches_the_sides(random_network([2, 2, 1], seed=k))) for k in range(200))
    assert reaches_the_sides(doubled_polygon(3)) == [False, True]


def test_three_sides_of_the_hexagon_shrink_to_points_on_a_flat_cut():
    net = doubled_polygon(3)
    lifted = np.array([net.up_to(1)(side) for side in regions(net, ((-2, 2), (-2, 2))).boundary()])
    assert lifted.sum(axis=2) == pytest.approx(np.cos(np.pi / 6))
    assert len(lifted) == 6 and np.isclose(lifted[:, 0], lifted[:, 1]).all(axis=1).sum() == 3


def test_affine_scores_find_the_nearest_centre():
    centres, points = np.split(np.random.default_rng(0).normal(size=(507, 2)), [7])
    net = Network([(2 * centres, -(centres**2).sum(axis=1))])
    distances = np.linalg.norm(points[:, None] - centres, axis=2)
    assert (net.classify(points) == distances.argmin(axis=1)).all()
