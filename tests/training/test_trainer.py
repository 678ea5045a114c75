import json
from copy import deepcopy

import numpy as np
import pytest
from pytest import approx
from sklearn.neural_network import MLPRegressor

from relusite import Network, random_network, train
from relusite.activations import ACTIVATIONS
from relusite.training import Checkpoint, Scaling, Trainer
from relusite.training.loop import run_together

X = np.random.default_rng(5).normal(size=(12, 2))
CASES = [
    ("regression", 2, X**2),
    ("classification", 1, X[:, 0] > 0),
    ("classification", 3, np.arange(12) % 3),
]


def loss_by_definition(net, task, targets, decay=0.0):
    output = net(X)
    penalty = decay / 2 * sum((weights**2).sum() for weights, _ in net.layers)
    if task == "regression":
        return ((output - targets) ** 2).mean() + penalty
    powers = np.exp(output if net.outputs > 1 else np.hstack([0 * output, output]))
    return -np.log(powers[range(12), targets.astype(int)] / powers.sum(axis=1)).mean() + penalty


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("task, outputs, targets", CASES, ids=["values", "two classes", "three"])
def test_gradients_against_finite_differences(activation, task, outputs, targets):
    net = random_network([2, 3, 3, outputs], activation=activation)
    trainer = Trainer(net, X, targets, task=task, weight_decay=0.1)
    assert trainer.loss() == approx(loss_by_definition(net, task, targets))
    for layer, pair in enumerate(trainer.gradients()):
        for part, gradient in enumerate(pair):
            for index in np.ndindex(gradient.shape):
                losses = []
                for nudge in (1e-6, -1e-6):
                    layers = [[a.copy() for a in each] for each in net.layers]
                    layers[layer][part][index] += nudge
                    losses.append(loss_by_definition(net.with_layers(layers), task, targets, 0.1))
                assert gradient[index] == approx((losses[0] - losses[1]) / 2e-6, abs=1e-6)


@pytest.mark.parametrize("ours, theirs, factor", [("adam", "adam", 1), ("gd", "sgd", 2)])
def test_steps_agree_with_scikit_learn(ours, theirs, factor):
    # Its loss is half of ours.
    model = MLPRegressor(
        hidden_layer_sizes=5, solver=theirs, alpha=0, momentum=0, epsilon=1e-12, random_state=0
    )
    model.set_params(learning_rate_init=0.01 * factor).partial_fit(X, X[:, 0] ** 2)
    start = Network.from_sklearn(model)
    del model._optimizer  # so that its Adam starts afresh, as ours does
    for _ in range(30):
        model.partial_fit(X, X[:, 0] ** 2)
    run = train(start, X, X[:, 0] ** 2, optimizer=ours, rate=0.01, steps=30)
    assert run.network(X)[:, 0] == approx(model.predict(X), abs=1e-5)


@pytest.mark.parametrize("optimizer", ["adam", "gd"])
@pytest.mark.parametrize("task, outputs, targets", CASES, ids=["values", "two classes", "three"])
def test_a_stack_trains_as_its_networks_do_alone(optimizer, task, outputs, targets):
    starts = [random_network([2, 4, 1, 3, outputs], seed=k, activation="elu") for k in range(3)]
    data = [(X + k / 4, np.roll(targets, k, axis=0)) for k in range(3)]
    held_out = [(-points[k:], wanted[k:]) for k, (points, wanted) in enumerate(data)]
    options = {"task": task, "optimizer": optimizer, "weight_decay": 0.1}
    trainers = [Trainer(start, *own, **options) for start, own in zip(starts, data)]
    for k, run in enumerate(run_together(trainers, 25, 10, held_out)):
        alone = train(starts[k], *data[k], steps=25, every=10, validation=held_out[k], **options)
        assert run.steps.tolist() == [0, 10, 20, 25]
        assert run.losses == approx(alone.losses, rel=1e-9)
        assert run.validation_losses == approx(alone.validation_losses, rel=1e-9)
        assert run.network(X) == approx(alone.network(X), rel=1e-9)


def test_no_trainers_give_no_runs():
    assert run_together([], 10, 5) == []


def test_if_one_of_a_stack_runs_away_all_go_back():
    start = Network([([[0]], [0])])
    trainers = [Trainer(start, [x], [1], optimizer="gd", rate=0.25) for x in (1, 9)]
    with pytest.raises(ValueError, match="diverged by step 50"):
        run_together(trainers, 50, 50)
    assert [(trainer.steps, trainer.loss()) for trainer in trainers] == [(0, 1), (0, 1)]


def test_a_deep_copy_trains_on_by_itself():
    first = Trainer(random_network([2, 5, 1]), X, X[:, 0] ** 2)
    first.step(3)
    second = deepcopy(first)
    second.step(4)
    assert first.steps == 3
    first.step(4)
    assert second.network().to_json() == first.network().to_json()


@pytest.mark.parametrize("scaling", [None, Scaling([3, -1], [7, 0.3], 5, 11)])
def test_a_stored_checkpoint_goes_on_bit_for_bit(scaling):
    first, second = (
        Trainer(random_network([2, 5, 1]), X, X[:, 0] ** 2, scaling=scaling) for _ in range(2)
    )
    first.step(7)
    checkpoint = first.checkpoint()
    first.step(20)
    second.step(3)
    second.restore(Checkpoint(*json.loads(json.dumps(checkpoint, default=list))))
    for _ in range(20):
        second.step()
    assert (second.steps, second.loss()) == (27, first.loss())
    assert second.network().to_json() == first.network().to_json()


@pytest.mark.parametrize(
    "change, message",
    [
        ({"steps": -1}, "steps"),
        ({"mean": [0]}, "equal length"),
        ({"values": [0, 0, np.nan]}, "finite"),
        ({"square": [0, 0, -1]}, "negative"),
    ],
)
def test_a_bad_checkpoint_changes_nothing(change, message):
    trainer = Trainer(random_network([2, 1]), X, X[:, 0])
    checkpoint = trainer.checkpoint()
    trainer.step(2)
    with pytest.raises(ValueError, match=message):
        trainer.restore(checkpoint._replace(**change))
    assert trainer.steps == 2 and (trainer.checkpoint().values != checkpoint.values).all()


def test_steps_that_diverge_are_taken_back():
    trainer = Trainer(random_network([2, 1]), X, X[:, 0], optimizer="gd")
    trainer.step(2)
    before = trainer.loss(), trainer.network().to_json()
    trainer.rate = 50
    with pytest.raises(ValueError, match="diverged by step 12"):
        trainer.step(10)
    assert (trainer.steps, trainer.loss(), trainer.network().to_json()) == (2, *before)


def test_a_scaling_changes_the_steps_but_not_the_scale_of_what_is_reported():
    points, values = 50 * X + 1000, X**2 * [1, 300] - 40
    scaling = Scaling.of(points, values)
    start = scaling.original(random_network([2, 4, 2]))
    trainer = Trainer(start, points, values, scaling=scaling)
    assert trainer.network() is start
    trainer.step(30)
    net = trainer.network()
    assert trainer.loss() == approx(((net(points) - values) ** 2).mean())
    assert trainer.loss(points[:3], values[:3]) == approx(((net(points) - values)[:3] ** 2).mean())


def test_classes_cannot_be_scaled():
    with pytest.raises(ValueError, match="classes have no scale"):
        Trainer(random_network([2, 1]), X, ["a", "b"] * 6, scaling=Scaling(0, 1, 0, 2))


def test_an_output_activation_is_trained_through():
    net = Network([([[1]], [0])], output_activation="tanh")
    [(weight, bias)] = Trainer(net, [2], [0]).gradients()  # of tanh(2w + b)²
    assert (weight.item(), bias.item()) == approx(np.array([4, 2]) * np.tanh(2) / np.cosh(2) ** 2)
    with pytest.raises(ValueError, match="no output activation"):
        Trainer(net, [2], [0], task="classification")
