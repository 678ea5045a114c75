"""Each conclusion of lessons 7 to 10, with room for another machine's rounding."""

from collections import Counter

import numpy as np
import pytest
from pytest import approx

from relusite import circle_error, datasets
from relusite import experiments as lab
from relusite.activations import ACTIVATIONS
from relusite.constructions import best_apothem, polygon

pytestmark = pytest.mark.slow  # together they train a thousand networks

KINDS = [name for name in ACTIVATIONS if name != "identity"]


@pytest.mark.parametrize("shape", lab.SHAPES)
def test_random_networks_have_few_regions(shape):
    assert lab.random_counts(*shape).mean(axis=0) == approx(1, abs=0.15)


def test_two_units_often_stick_and_half_of_their_fits_are_not_the_v():
    nets = [run.network for run in lab.absolute_runs(range(100))]
    kinds = Counter(map(lab.outcome, nets))
    assert 40 <= kinds["stuck"] <= 60 and 18 <= kinds["V"] <= 32  # about one in four
    assert kinds["other"] / (kinds["V"] + kinds["other"]) == approx(0.5, abs=0.15)
    x = datasets.curve(abs, 41)[0]
    dead = sum(lab.dead_units(net, x) > 0 for net in nets if lab.outcome(net) == "stuck")
    assert kinds["stuck"] / 2 < dead < kinds["stuck"]


@pytest.mark.parametrize("units, most", [(4, 15), (8, 3)])
def test_spare_units_help(units, most):
    kinds = [lab.outcome(run.network) for run in lab.absolute_runs(range(100), units)]
    assert kinds.count("stuck") <= most


def test_wider_networks_learn_the_circle_better_but_trail_the_hand_built():
    errors = {
        u: np.array([circle_error(run.network) for run in lab.circle_runs(lab.SEEDS, u)])
        for u in (3, 4, 8, 16)
    }
    assert (
        np.median(errors[3]) > np.median(errors[4]) > np.median(errors[8]) > np.median(errors[16])
    )
    assert (errors[3] > 1).sum() > 3 > (errors[16] > 1).sum()
    for units, found in errors.items():
        assert np.median(found) > 2 * circle_error(polygon(2 * units, best_apothem(2 * units)))


def test_overfitting_rises_and_levels_off():
    training, validation, _ = np.median(lab.errors_by_width(), axis=1)
    assert (np.diff(training) <= 0.005).all() and training[-1] < 0.02
    assert lab.WIDTHS[validation.argmin()] in (4, 8)
    assert validation[0] > validation[-1] > validation.min() + 0.01
    assert np.ptp(validation[-3:]) < 0.03


def test_the_validation_loss_is_lowest_early():
    runs = lab.noisy_runs(lab.SEEDS, lab.WIDTHS[-1])
    losses = np.median([run.validation_losses for run in runs], axis=0)
    assert 0 < runs[0].steps[losses.argmin()] <= 100
    assert losses[-1] > 2 * losses.min()


def test_every_remedy_helps_and_none_reaches_the_noise():
    results = lab.remedies()
    plain = results.pop("none")
    for errors in results.values():
        assert lab.NOISE < np.median(errors) < np.median(plain) - 0.015
        assert (errors < plain).mean() > 0.6


def test_in_one_layer_seeds_differ_more_than_activations():
    errors = np.array(
        [[lab.wrong_area(run.network) for run in lab.circle_runs(range(10), 8, k)] for k in KINDS]
    )
    assert errors.max() < 1
    assert np.ptp(np.median(errors, axis=1)) < np.median(np.ptp(errors, axis=1))


@pytest.mark.parametrize("kind", KINDS)
def test_only_the_sigmoids_gradient_vanishes(kind):
    first = np.median(lab.gradient_sizes(kind)[:, 0])
    assert first < 1e-8 if kind == "sigmoid" else 0.01 < first < 10


@pytest.mark.parametrize("kind", ["relu", "tanh", "sigmoid"])
def test_deep_sigmoids_stall_and_deep_relus_lose_units(kind):
    runs = lab.deep_runs(range(10), kind)
    loss = np.median([run.losses[-1] for run in runs])
    assert loss > 0.4 if kind == "sigmoid" else loss < 0.2
    dead = [lab.dead_units(r.network, datasets.circle(200, seed=s)[0]) for s, r in enumerate(runs)]
    assert (np.median(dead) > 0) == (kind == "relu")


@pytest.mark.parametrize("kind, low, high", [("relu", 0.5, 2), ("tanh", 0, 0.1)])
def test_large_inputs_starve_tanh_but_not_relu(kind, low, high):
    usual, large = (np.median(lab.gradient_sizes(kind, scale=s)[:, 0]) for s in (1, 100))
    assert low < large / usual < high


def test_spirals_need_units_but_not_depth():
    narrow, wide, deep = (lab.spiral_shares(*sizes) for sizes in [(8,), (24,), (8, 8, 8)])
    assert narrow.max() < 0.92 and min(np.median(wide), np.median(deep)) > 0.96
    assert abs(np.median(wide) - np.median(deep)) < 0.03
