"""The conclusions of lesson 13."""

from itertools import product

import numpy as np
import pytest

from docs.lessons import fooling
from docs.lessons.fooling import DIGIT, RIVAL, SIZE, THREE, leads, nudged
from relusite.handwriting import digit_sets, learn_digits, softmax


@pytest.fixture
def net():
    return learn_digits(32, 32)


def test_a_faint_change_turns_a_sure_3_into_a_sure_9(net):
    aimed, random = fooling.versions(net, SIZE)
    before, after = softmax(net([THREE, aimed]))
    assert before[DIGIT] > 0.98 and after[RIVAL] > 0.9 and net.classify([random]) == DIGIT
    for picture in (aimed, random):
        assert np.abs(picture - THREE).max() == SIZE / 16
        assert picture.min() == 0 and picture.max() <= 1


def test_the_leads_weights_are_its_slopes(net):
    moved = leads(net, THREE + 1e-6 * np.eye(64), DIGIT, RIVAL)
    slopes = (moved - leads(net, [THREE], DIGIT, RIVAL)) / 1e-6
    assert fooling.lead_weights(net) == pytest.approx(slopes, abs=1e-6)


def test_the_two_formulas_against_every_choice_of_signs(net):
    weights = fooling.lead_weights(net)[20:30]
    changes = np.array(list(product([-1, 1], repeat=10))) @ weights
    assert changes.min() == pytest.approx(-np.abs(weights).sum())
    assert np.mean(changes**2) == pytest.approx(np.sum(weights**2))


def test_with_no_hidden_layer_the_forecast_is_exact_and_the_rival_is_the_first_to_win():
    flat, (pictures, digits) = learn_digits(), digit_sets()[1]
    ratios, _ = fooling.forecasts(flat)
    assert ratios == pytest.approx(1)
    right = flat.classify(pictures) == digits
    pictures, digits = pictures[right], digits[right]
    rivals, weights = fooling.aim(flat, pictures, digits)
    needed = leads(flat, pictures, digits, rivals) / np.abs(weights).sum(axis=1)
    step = -needed[:, None] * np.sign(weights)
    assert (flat.classify(pictures + 0.9999 * step) == digits).all()
    assert (flat.classify(pictures + 1.0001 * step) != digits).all()


def test_most_nudges_leave_their_region_and_the_forecast_is_still_good(net):
    ratios, leavers = fooling.forecasts(net)
    low, high = np.percentile(ratios, [10, 90])
    assert leavers > 0.9 and 0.9 < low < 1 < high < 1.2


def test_noise_seldom_finds_the_boundary(net):
    answers = net.classify(nudged(THREE, fooling.TOSSES, SIZE))
    assert np.mean(answers == DIGIT) > 0.9
    assert leads(net, fooling.versions(net, 3), DIGIT, RIVAL)[1] > 0


def test_on_the_plane_the_random_arrow_runs_nearly_along_the_boundary(net):
    plane, tiling = fooling.plane_of_nudges(net)
    assert tiling.network.classify(plane.points).tolist() == [DIGIT, RIVAL, DIGIT]
    _, aimed, random = plane.points
    normal = plane.axes @ fooling.lead_weights(net)
    cosines = [abs(normal @ v) / np.hypot(*normal) / np.hypot(*v) for v in (aimed, random)]
    assert cosines[0] > 0.9 and cosines[1] < 0.25
    assert (tiling.locate(plane.points) >= 0).all()


@pytest.mark.parametrize(
    "seeds", [fooling.SEEDS, pytest.param(range(4, 12), marks=pytest.mark.slow)]
)
def test_aimed_nudges_fool_both_networks_and_random_ones_neither(seeds):
    bent, flat = fooling.survivors(32, 32, seeds=seeds), fooling.survivors(seeds=seeds)
    for aimed, random in (bent, flat):
        assert aimed[:, 0].min() > 0.94 and aimed[:, 3].max() < 0.08 and random.min() > 0.88
    assert np.abs(np.median(bent[0], axis=0) - np.median(flat[0], axis=0)).max() < 0.15
