import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import scale

from relusite import Network, datasets, random_network, train
from relusite.training import Trainer, split

X = np.random.default_rng(5).normal(size=(12, 2))
YEARS = np.arange(2000, 2025)
PARABOLA = (YEARS - 2012) ** 2
BLOBS, KINDS = datasets.blobs(90)
BIRDS = BLOBS * [5, 800] + [44, 4200]  # millimetres and grams


def test_a_run_is_seeded_and_keeps_its_history():
    data, start = datasets.circle(60, noise=0.2), random_network([2, 20, 1])
    options = {"task": "classification", "validation": 0.5, "steps": 250, "every": 20}
    first, again, other = (train(start, *data, seed=seed, **options) for seed in (0, 0, 1))
    assert first.steps.tolist() == [*range(0, 250, 20), 250]
    assert first.network.to_json() == again.network.to_json() != other.network.to_json()
    assert first.networks[0].to_json() == start.to_json()
    held = Trainer(first.best, *split(*data, 0.5)[1], task="classification")
    assert held.loss() == approx(first.validation_losses.min())
    assert first.best is not first.network


def test_a_split_keeps_pairs_together_and_loses_none():
    (x, y), (held_x, held_y) = split(np.arange(20), -np.arange(20), 0.25)
    assert sorted([*x, *held_x]) == list(range(20))
    assert (x == -y).all() and (held_x == -held_y).all()


@pytest.mark.parametrize(
    "options, message",
    [
        ({"optimizer": "gd", "rate": 50}, "diverged .* learning rate below 50"),
        ({"optimizer": "sgd"}, "optimizer"),
        ({"task": "ranking"}, "task"),
        ({"task": "classification"}, "classes from 0 to 1"),
        ({"rate": 0}, "learning rate"),
        ({"weight_decay": -1}, "weight decay"),
        ({"steps": -1}, "steps"),
        ({"activation": "tanh"}, "goes with layer sizes"),
        ({"validation": 1.5}, "empty"),
        ({"validation": (X, [1])}, "12 points and 1 targets"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(ValueError, match=message):
        train(random_network([2, 1]), X, X[:, 0], **options)


def test_there_is_no_best_network_without_validation():
    with pytest.raises(ValueError, match="held no points out"):
        _ = train([2, 1], X, X[:, 0], steps=1).best


@pytest.mark.parametrize("low, high", [(-2, 2), (0, 1), (1, 2), (0, 0.0625), (0, 0)])
def test_data_near_the_standard_scale_takes_the_plain_steps(low, high):
    points = np.column_stack([X[:, 0], np.linspace(low, high, 12)])
    start = Network([([[0.9, 0]], [0])])  # it beats a constant already
    trainer = Trainer(start, points, X[:, 0])
    trainer.step(5)
    assert train(start, points, X[:, 0], steps=5).network.to_json() == trainer.network().to_json()


def test_a_model_is_not_taken_for_sizes():
    with pytest.raises(ValueError, match="from_sklearn"):
        train(LinearRegression(), X, X[:, 0])


def test_sizes_learn_exactly_as_standardised_data_does():
    options = {"steps": 100, "weight_decay": 0.01}
    run = train([1, 16, 1], YEARS, PARABOLA, seed=3, activation="tanh", **options)
    start = random_network([1, 16, 1], seed=3, activation="tanh")
    standard = train(start, scale(YEARS), scale(PARABOLA), **options)
    for ours, theirs in zip(run.networks, standard.networks, strict=True):
        assert ours(YEARS) == approx(theirs(scale(YEARS)) * PARABOLA.std() + PARABOLA.mean())
    assert run.losses == approx(standard.losses * PARABOLA.var())


@pytest.mark.parametrize("across, up", [(1, 1), (1e-9, 1e9), (1e100, 1e-100)])
def test_sizes_fit_a_curve_at_any_scale(across, up):
    net = train([1, 16, 1], YEARS * across, PARABOLA * up).network
    assert net(YEARS * across)[:, 0] / up == approx(PARABOLA, abs=6)


def test_held_out_points_do_not_set_the_scale():
    kept, held = split(YEARS, PARABOLA, 0.2)
    run = train([1, 4, 1], YEARS, PARABOLA, validation=0.2, steps=10)
    assert run.network.to_json() == train([1, 4, 1], *kept, steps=10).network.to_json()
    assert run.validation_losses[-1] == approx(((run.network(held[0]).T - held[1]) ** 2).mean())


@pytest.mark.parametrize(
    "sizes, points, targets, options, cause",
    [
        ([1, 16, 1], YEARS, PARABOLA, {}, "Input 1 runs from 2000 to 2024"),
        ([1, 16, 1], YEARS, PARABOLA, {"optimizer": "gd"}, "diverged.* Input 1 runs"),
        ([1, 16, 1], YEARS / 1000, PARABOLA / 100, {}, "Input 1 runs from 2 to 2.024"),
        ([1, 16, 1], (YEARS - 2012) * 8, PARABOLA / 100, {}, "Input 1 runs from -96 to 96"),
        ([1, 16, 1], scale(YEARS), PARABOLA * 1e-9, {}, "A target runs"),
    ],
)
def test_a_network_that_the_scale_defeats_is_told_the_cure(sizes, points, targets, options, cause):
    with pytest.raises(ValueError, match=rf"{cause}.* train\(\{sizes}, "):
        train(random_network(sizes), points, targets, **options)


CELSIUS = np.array([-40, -10, 0, 8, 15, 22, 38, 100])


@pytest.mark.parametrize(
    "sizes, points, targets, within",
    [
        ([1, 1], CELSIUS, 1.8 * CELSIUS + 32, 1e-9),
        ([1, 1], scale(YEARS), 20 * scale(YEARS) + 50, 1e-9),
        ([1, 16, 1], scale(YEARS) * 1e-6, PARABOLA / 100, 0.01),
        ([1, 16, 1], scale(YEARS), PARABOLA * 1e6, 0.01),
    ],
)
def test_a_network_that_only_needs_other_steps_gets_them(sizes, points, targets, within):
    start = random_network(sizes)
    run = train(start, points, targets)
    assert run.networks[0].to_json() == start.to_json()
    assert np.mean((run.network(points)[:, 0] - targets) ** 2) < within * targets.var()


@pytest.mark.parametrize("seed", range(4))
def test_a_classifier_far_off_scale_learns_or_says_why(seed):
    try:
        net = train(random_network([2, 8, 3], seed=seed), BIRDS, KINDS).network
    except ValueError as error:
        assert "Input 1 runs" in str(error) and "train([2, 8, 3], " in str(error)
    else:
        best = train([2, 8, 3], BIRDS, KINDS).network
        assert (net.label(BIRDS) == KINDS).mean() > (best.label(BIRDS) == KINDS).mean() - 0.03


def test_a_network_that_learns_off_scale_takes_the_plain_steps():
    start, points = random_network([2, 8, 3]), 10 * BLOBS
    trainer = Trainer(start, points, KINDS)
    trainer.step(1000)
    assert train(start, points, KINDS).network.to_json() == trainer.network().to_json()


def test_the_scale_is_not_blamed_for_what_no_scale_would_cure():
    run = train(random_network([1, 1]), YEARS - 2012, PARABOLA / 100)
    assert run.losses[-1] == approx(PARABOLA.var() / 100**2)


@pytest.mark.parametrize("weight", [0, 1.5])
def test_a_step_by_hand_on_large_numbers_is_exact(weight):
    run = train(
        Network([([[weight]], [0])]), [8, 16], [16, 32], optimizer="gd", rate=2**-14, steps=1
    )
    [(w, b)] = run.network.layers
    assert (w.item(), b.item()) == (weight + (2 - weight) * 320 / 2**14, (2 - weight) * 24 / 2**14)


@pytest.mark.parametrize(
    "outputs, points, targets", [(1, YEARS * 1e6, PARABOLA), (3, BIRDS, KINDS)]
)
def test_a_fitted_network_goes_on_learning_on_its_own_scale(outputs, points, targets):
    first = train([points.ndim, 16, outputs], points, targets, steps=20)
    second = train(first.network, points, targets, steps=200, every=1)
    assert second.losses[0] == approx(first.losses[-1])
    assert second.losses[-1] < first.losses[-1] / 3
