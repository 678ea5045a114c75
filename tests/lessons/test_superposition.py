"""The conclusions of lesson 14's toy."""

import numpy as np
import pytest

from docs.lessons.superposition import ARROWS, CHANCES, IMPORTANCE, gradients, kept, learn, reader
from relusite import regions


def test_any_one_feature_comes_back_exactly_and_none_gives_nothing():
    assert reader()(ARROWS) == pytest.approx(np.eye(5))
    assert not reader()([[0, 0]]).any()


def test_two_features_that_are_not_neighbours_are_read_as_the_one_between():
    assert reader()([ARROWS[0] + ARROWS[2]])[0] == pytest.approx([0, 1 / np.sqrt(5), 0, 0, 0])


def test_the_units_guard_a_pentagon():
    tiling = regions(reader(), ((-2, 2), (-2, 2)))
    [centre] = tiling.locate([[0, 0]])
    assert len(tiling) == 16 and len(tiling.polygons[centre]) == 5


@pytest.mark.parametrize("relu", [True, False])
def test_the_gradients_are_the_slopes_of_the_loss(relu):
    random = np.random.default_rng(1)
    values, x = random.normal(size=(5, 3)), random.random((5, 20))

    def loss(values):
        arrows, biases = values[:, :2], values[:, 2:]
        sums = arrows @ arrows.T @ x + biases
        return IMPORTANCE @ (((sums.clip(0) if relu else sums) - x) ** 2).mean(axis=1)

    steps = 1e-6 * np.eye(15).reshape(15, 5, 3)
    slopes = [(loss(values + step) - loss(values - step)) / 2e-6 for step in steps]
    found = gradients(values[None, :, :2], values[None, :, 2:], x[None], relu)
    assert np.concatenate(found, axis=-1).ravel() == pytest.approx(slopes, abs=1e-5)


@pytest.mark.parametrize("chance, usual", list(zip(CHANCES, [2, 4, 5])))
def test_rarer_features_are_packed_in_but_only_with_relu(chance, usual):
    for counts, wanted in [(kept(learn(chance)), usual), (kept(learn(chance, relu=False)), 2)]:
        assert counts[0] == wanted and (counts == wanted).sum() >= 6  # the first seed is drawn


def test_training_finds_the_pentagon():
    x, y = learn(CHANCES[-1])[0].T
    assert np.diff(np.sort(np.degrees(np.arctan2(y, x)))) == pytest.approx([72] * 4, abs=8)
