import re

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_digits
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import scale

from relusite import Network, datasets, leaky_relu, random_network, train
from relusite.training import Scaling, Trainer, split
from relusite.training.descent import Descent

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


@pytest.mark.parametrize("activation", ["relu", "tanh"])
@pytest.mark.parametrize("points", [YEARS, YEARS / 1000])
def test_a_hopeless_start_is_refused_at_once_and_the_cure_works(points, activation):
    start = random_network([1, 16, 1], activation=activation)
    cure = r"Input 1 runs from 2.*Scaling.of\(points\).original\(net\)"
    with pytest.raises(ValueError, match=cure):
        train(start, points, PARABOLA, steps=10**6)
    run = train(Scaling.of(points).original(start), points, PARABOLA)
    assert run.network.activations[0].name == activation
    assert run.losses[-1] < 0.01 * PARABOLA.var()


@pytest.mark.parametrize(
    "activation, cures", [("relu", 2), ("tanh", 2), (leaky_relu(0.2), 1), (["relu", "tanh"], 1)]
)
def test_each_cure_for_a_line_from_10_to_30_works_as_it_is_written(activation, cures):
    net, points = random_network([1, 8, 8, 1], activation=activation), np.linspace(10, 30, 21)
    scope = {"train": train, "net": net, "points": points, "targets": 2 * points + 1}
    with pytest.raises(ValueError, match="no unit") as caught:
        train(net, points, scope["targets"])
    exec(re.search("from relusite[^;]+", str(caught.value))[0], scope)
    calls = re.findall(r"train\(.*?targets.*?\)", str(caught.value))
    assert len(calls) == cures
    for call in calls:
        run = eval(call, scope)
        assert run.network.activations == net.activations
        assert run.losses[-1] < 0.01 * scope["targets"].var()


def test_divergence_names_a_column_that_is_off_scale():
    with pytest.raises(ValueError, match=r"diverged.* Input 1 runs from 2000 to 2024"):
        train(random_network([1, 16, 1]), YEARS, PARABOLA, optimizer="gd")


@pytest.mark.parametrize("seed", range(8))
def test_a_sine_from_0_to_10_takes_exactly_the_steps_asked(seed, monkeypatch):
    taken, step = [], Descent.step

    def counted_step(descent, count, *options):
        taken.append(count)
        step(descent, count, *options)

    monkeypatch.setattr(Descent, "step", counted_step)
    x = np.linspace(0, 10, 100)
    run = train(random_network([1, 16, 1], seed=seed), x, np.sin(x), steps=300)
    assert sum(taken) == 300
    assert run.losses[-1] < run.losses[0]


def test_one_wild_value_does_not_spoil_the_rest():
    points, labels = datasets.moons()
    points[0, 0] = 9999
    net = train([2, 8, 1], points, labels).network
    assert (net.label(points) == labels).mean() >= 0.95


def test_a_pixel_that_is_nearly_always_blank_is_not_magnified():
    pixels, digit = load_digits(return_X_y=True)
    reader = train([64, 24, 10], pixels, digit, steps=60).network
    for nudge in np.eye(64):
        assert (reader.label(pixels + nudge) == digit).mean() > 0.9


def test_a_narrow_peak_is_not_taken_for_outliers():
    x = np.linspace(-10, 10, 200)
    peak = np.exp(-(x**2))
    assert train([1, 32, 1], x, peak).losses[-1] < 0.05 * peak.var()


CELSIUS = np.array([-40, -10, 0, 8, 15, 22, 38, 100])


@pytest.mark.parametrize(
    "sizes, points, targets, within",
    [
        ([1, 1], CELSIUS, 1.8 * CELSIUS + 32, 1e-9),
        ([1, 1], scale(YEARS), 20 * scale(YEARS) + 50, 1e-9),
        ([1, 16, 1], scale(YEARS), PARABOLA * 1e6, 0.01),
    ],
)
def test_a_network_that_only_needs_other_steps_gets_them(sizes, points, targets, within):
    start = random_network(sizes)
    run = train(start, points, targets)
    assert run.networks[0].to_json() == start.to_json()
    assert np.mean((run.network(points)[:, 0] - targets) ** 2) < within * targets.var()


@pytest.mark.parametrize("seed", range(4))
def test_a_classifier_on_grams_is_refused(seed):
    with pytest.raises(ValueError, match=r"no unit .* Input 1 runs"):
        train(random_network([2, 8, 3], seed=seed), BIRDS, KINDS)


def test_off_scale_adam_steps_on_the_standard_scale():
    start, points = random_network([2, 8, 3]), 10 * BLOBS
    trainer = Trainer(start, points, KINDS, scaling=Scaling.of(points))
    trainer.step(50)
    assert train(start, points, KINDS, steps=50).network.to_json() == trainer.network().to_json()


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
