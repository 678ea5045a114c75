from functools import partial

import numpy as np
import pytest
from pytest import approx

from relusite import Network, datasets
from relusite.constructions import absolute

SETS = [datasets.circle, datasets.spirals, datasets.moons, datasets.blobs]


@pytest.mark.parametrize("make", SETS)
def test_sets_are_seeded_and_stay_in_the_box(make):
    points, labels = make(20_000)
    assert points.shape == (20_000, 2) and 1.7 < np.abs(points).max() <= 2
    assert (make(20_000)[0] == points).all() and (make(20_000, seed=1)[0] != points).any()
    same, noisy = make(20_000, noise=0.2)
    assert (same == points).all() and set(noisy) == set(labels)
    assert (noisy != labels).mean() == approx(0.2, abs=0.01)


@pytest.mark.parametrize("classes", [2, 3])
def test_each_arm_winds_outwards_and_none_crosses_another(classes):
    points, labels = datasets.spirals(3000, classes=classes)
    radius, turns = np.hypot(*points.T), np.arctan2(*points.T[::-1]) / (2 * np.pi)
    nearest_arm = np.round(classes * turns - 4 * radius / 1.8) % classes
    assert (nearest_arm == labels).mean() > 0.99


def test_moons_are_two_hooked_half_circles():
    points, labels = datasets.moons(4000)
    for label, side in enumerate([1, -1]):
        x, y = (side * points[labels == label] + [0.5, 0.25]).T
        assert np.hypot(x, y).mean() == approx(1, abs=0.02)
        assert (x.mean(), y.mean()) == approx((0, 2 / np.pi), abs=0.04)


@pytest.mark.parametrize("classes", [2, 3, 10])
def test_the_nearest_centre_names_a_blob(classes):
    points, labels = datasets.blobs(1000, classes=classes)
    centres = np.array([points[labels == k].mean(axis=0) for k in range(classes)])
    assert centres[0] == approx([0, 1.1], abs=0.05)
    nearest = np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1)
    assert (nearest == labels).mean() > 0.99


@pytest.mark.parametrize("left, right", [(0, 1), (-1, 1), (-1.0, 1.0), (3, 8), ("cat", "dog")])
def test_noise_swaps_a_rules_own_labels(left, right):
    points, labels = datasets.labelled(lambda x, y: np.where(x > 0, right, left), noise=1)
    assert labels.tolist() == [left if x > 0 else right for x, _ in points]


def test_noise_picks_evenly_among_the_other_classes():
    clean, noisy = (datasets.blobs(3000, noise=noise)[1] for noise in (0, 1))
    assert np.bincount(noisy[clean == 0]) == approx([0, 500, 500], rel=0.1)


def test_a_function_may_give_a_column_or_a_constant():
    assert datasets.curve(absolute(), 3)[1].tolist() == [1, 0, 1]
    assert datasets.curve(lambda x: 2, 3)[1].tolist() == [2, 2, 2]
    assert datasets.labelled(lambda x, y: True, 2, noise=1)[1].tolist() == [0, 0]
    points, labels = datasets.labelled(lambda x, y: absolute()(y) > 1)
    assert labels.tolist() == (abs(points[:, 1]) > 1).tolist()


def test_a_function_that_works_in_place_does_not_move_the_points():
    x, y = datasets.curve(lambda x: np.abs(x, out=x), 3)
    assert (x.ravel().tolist(), y.tolist()) == ([-1, 0, 1], [1, 0, 1])
    assert datasets.labelled(lambda x, y: np.abs(x, out=x) > 1)[0][:, 0].min() < -1


def test_a_curves_noise_is_a_standard_deviation():
    x, y = datasets.curve(np.sin, 10_000, noise=0.3)
    assert np.std(y - np.sin(x[:, 0])) == approx(0.3, rel=0.03)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: datasets.labelled(lambda x, y: x - y), "not fractions"),
        (lambda: datasets.labelled(lambda x, y: [0, 1]), "one value for each of 400"),
        (lambda: datasets.labelled(lambda x, y: "a", noise=0.1), "every label is a"),
        (lambda: datasets.curve(Network([([[1], [2]], [0, 0])])), r"shape \(64, 2\)"),
        (lambda: datasets.curve(lambda x: np.nan), "finite"),
        (lambda: datasets.curve(abs, noise=-1), "standard deviation"),
        (lambda: datasets.moons(noise=2), "probability"),
        (lambda: datasets.circle(-1), "number of points"),
        (lambda: datasets.spirals(classes=1), "number of classes"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "make", [datasets.circle, datasets.moons, datasets.spirals, partial(datasets.curve, np.sin)]
)
def test_a_count_may_be_written_as_a_float(make):
    assert all(map(np.array_equal, make(1e2, noise=0.1), make(100, noise=0.1)))
