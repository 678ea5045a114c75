"""What the predictions, puzzles and hints of lessons 1 to 10 say will happen."""

import numpy as np
import pytest

from docs.lessons import any_curve, overfitting
from relusite import Network, datasets, random_network, regions, relu, train
from relusite.constructions import interpolate
from relusite.exercises import check


def test_relu_is_additive_unless_the_kink_lies_between():
    a, b = np.mgrid[-8:9, -8:9] / 4
    assert ((relu(a + b) != relu(a) + relu(b)) == (a * b < 0)).all()


@pytest.mark.parametrize("count", [2, 4, 8, 16])
def test_the_gap_to_the_parabola_is_as_derived(count):
    assert any_curve.gap(count) == pytest.approx(1 / (4 * count**2))


@pytest.mark.parametrize("seed", range(5))
def test_without_biases_every_region_has_its_tip_at_the_origin(seed):
    net = random_network([2, 6, 6, 1], seed=seed, bias=0)
    assert all((np.abs(cell).max(axis=1) < 1e-12).any() for cell in regions(net).polygons)


def test_chasing_the_noisy_points_loses_the_puzzle_that_the_plain_v_wins():
    x, y = overfitting.noisy_valley(9, seed=6)
    new_x, new_y = overfitting.noisy_valley(40, seed=1)
    chaser = interpolate(lambda at: np.interp(at, x, y), x)
    plain = Network([([[1], [-1]], [0, 0]), ([[1, 1]], [0])])
    chased, kept = (np.mean((net(new_x)[:, 0] - new_y) ** 2) for net in (chaser, plain))
    assert kept < 0.15 < chased


@pytest.mark.parametrize("units", range(1, 7))
def test_the_hint_for_taming_names_the_widths_that_work(units):
    seen = datasets.circle(80, noise=0.1, seed=0)
    start = random_network([2, units, 1])
    net = train(start, *seen, task="classification", rate=0.05, steps=1500).network
    assert (check("tame", net) == "Correct.") == (units >= 5)
    assert net.classify(seen[0]).all() == (units <= 4)
