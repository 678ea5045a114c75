import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from relusite import Network, Plane, leaky_relu, random_network
from relusite.activations import ACTIVATIONS

POINTS = np.random.default_rng(0).normal(size=(6, 3))
TABLE = pd.DataFrame(POINTS, columns=list("abc"))
NAMED = random_network([3, 4, 2]).with_names(inputs=TABLE.columns, classes=np.array([3, 8]))


def test_importing_the_mathematics_loads_only_numpy():
    code = (
        "import sys, docs.plugins.examples.console, relusite.experiments,"
        "docs.plugins.playground.session;"
        "print({'matplotlib', 'mkdocs', 'sklearn', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("activation", [*ACTIVATIONS, leaky_relu(0.3)])
def test_a_network_can_be_pickled(activation):
    net = random_network([1, 3, 1], activation=activation)
    assert (pickle.loads(pickle.dumps(net))([-2, 2]) == net([-2, 2])).all()


def test_a_network_keeps_its_own_copy():
    weights = np.ones((1, 1))
    net = Network([(weights, [0])])
    weights[0, 0] = 5
    assert net([2]).item() == 2
    with pytest.raises(ValueError, match="read-only"):
        net.layers[0][0][0, 0] = 5


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: Network([]), "at least one layer"),
        (lambda: Network([[1, 2, 3]]), "layer 1: expected a pair"),
        (lambda: Network([([1, 2], [0])]), "layer 1: the weights need shape"),
        (lambda: Network([([[1], [1, 2]], [0, 0])]), "layer 1: .* equal length"),
        (lambda: Network([([[1], [2]], [0])]), "layer 1: .* biases have shape"),
        (lambda: Network([([[1]], [0]), ([[1, 2]], [0])]), "layer 2: .* layer 1 gives 1"),
        (lambda: Network([([[1]], [0]), ([[np.nan]], [0])]), "layer 2: the weights must be finite"),
        (lambda: Network([([[1]], [np.inf])]), "layer 1: the biases must be finite"),
        (lambda: Network([([[1j]], [0])]), "real numbers"),
        (lambda: random_network([1, 2, 1], activation="swish"), "unknown activation 'swish'"),
        (lambda: Network([([[1]], [0])], activation=["relu"]), "1 activations for 0"),
        (lambda: random_network([2, 1])([[1, 2, 3]]), r"shape \(n, 2\)"),
        (lambda: NAMED.with_names(inputs="abc"), "input_names must be a list of 3"),
        (lambda: NAMED.with_names(classes=[1, 2, 3]), "class_names must be a list of 2"),
        (lambda: Network([(np.ones((1, 0)), [0])]), "the weights need shape"),
        (lambda: NAMED(np.ones((2, 2, 3))), r"shape \(n, 3\)"),
        (lambda: NAMED.up_to(3), "no layer 3"),
        (lambda: NAMED.pattern([1, 2]), "3 input"),
        (lambda: NAMED.on(POINTS[:3]), "expected a Plane"),
        (lambda: NAMED.on(Plane([0, 0], [0, 1], [1, 0])), "3 input"),
        (lambda: random_network([2, 1]).slice([0, 0], [1, 1], [2, 2]), "one line"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_trace_and_pattern_by_hand():
    net = Network([([[1, 0], [1, -1]], [0, 1]), ([[-2, 1]], [1]), ([[3]], [-1])])
    steps = [(sums.tolist(), values.tolist()) for sums, values in net.trace([[2, 5], [0, -1]])]
    assert steps == [
        ([[2, -2], [0, 2]], [[2, 0], [0, 2]]),
        ([[-3], [3]], [[0], [3]]),
        ([[-1], [8]], [[-1], [8]]),
    ]
    assert [layer.tolist() for layer in net.pattern([0, -1])] == [[False, True], [True]]
    assert [part.tolist() for part in net.affine([0, -1])] == [[[3, -3]], [5]]


@pytest.mark.parametrize("activation", [*ACTIVATIONS, leaky_relu(0.3)])
def test_the_affine_map_has_the_networks_value_and_slopes(activation):
    layers = random_network([3, 7, 6, 2]).layers
    net = Network(layers, activation=activation, output_activation=activation)
    for point in POINTS:
        weights, biases = net.affine(point)
        steps = 1e-6 * np.eye(3)
        assert approx((net(point + steps) - net(point - steps)) / 2e-6, abs=1e-6) == weights.T
        assert weights @ point + biases == approx(net([point])[0])


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_one_output_is_class_1_where_its_sum_is_above_0(name):
    net = Network([([[1]], [0])], output_activation=name)
    assert net.classify([-900, -1, 0, 1e-30, 1, 900]).tolist() == [0, 0, 0, 1, 1, 1]
    assert net.scores().activations[-1].leak is not None


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_the_largest_of_several_outputs_wins(name):
    net = Network([(np.eye(3), np.zeros(3))], output_activation=name)
    points = [*POINTS, [-5, -1, -2], [1, 1, 0]]
    assert net.classify(points).tolist() == net(points).argmax(axis=1).tolist()
    assert net.classify([[100, 300, 200]]).item() == 1  # though a sigmoid rounds all three to 1


def test_scores_keep_an_output_activation_made_of_lines():
    net = Network([([[1]], [0])], output_activation=leaky_relu(leak=-1))
    assert (net.scores()([-2]).item(), net.classify([-2]).item()) == (2, 1)


@pytest.mark.parametrize(
    "call",
    [
        NAMED,
        NAMED.classify,
        NAMED.trace,
        NAMED.up_to(1),
        NAMED.with_layers(NAMED.layers),
        lambda table: NAMED.pattern(table.iloc[0])[0],
        lambda table: NAMED.affine(table[:1])[0],
        lambda table: NAMED.slice(*(table.iloc[k] for k in range(3)))([[1, 1]]),
        lambda table: NAMED.on(Plane(*(table.iloc[k] for k in range(3))))([[1, 1]]),
    ],
)
def test_columns_must_be_in_order(call):
    unnamed = pd.DataFrame(POINTS)
    assert pickle.dumps(call(TABLE)) == pickle.dumps(call(unnamed))
    with pytest.raises(
        ValueError, match=r"\['a', 'b', 'c'\], in that order, not \['b', 'a', 'c'\]"
    ):
        call(TABLE[list("bac")])


def test_names_last_as_long_as_they_are_true():
    def names(net):
        return net.input_names, net.class_names

    assert names(NAMED) == (("a", "b", "c"), (3, 8))
    assert names(NAMED.with_names(classes=["x", "y"])) == (("a", "b", "c"), ("x", "y"))
    assert names(NAMED.with_names(inputs=list("xyz"))) == (("x", "y", "z"), (3, 8))
    assert names(NAMED.with_layers(random_network([2, 1, 2]).layers)) == (None, (3, 8))
    assert names(NAMED.with_layers(random_network([3, 1, 3]).layers)) == (("a", "b", "c"), None)
    assert names(NAMED.up_to(1)) == (("a", "b", "c"), None)
    assert names(NAMED.on(Plane(*POINTS[:3]))) == (None, (3, 8))
    assert NAMED.label(POINTS).tolist() == [(3, 8)[k] for k in NAMED.classify(POINTS)]
    assert random_network([3, 4, 2]).label(POINTS).tolist() == NAMED.classify(POINTS).tolist()


@pytest.mark.parametrize(
    "layers, advice",
    [
        ([([1, -1], [0, 0])], "For 2 units with one input, write [[1], [-1]]."),
        ([([1, -1], [0])], "For one unit with 2 inputs, write [[1, -1]]"),
        ([(0.5, 0)], "Write [[0.5]]"),
        (([[1]], [0]), "a list of these pairs"),
    ],
)
def test_weights_of_the_wrong_shape_are_shown_what_to_write(layers, advice):
    with pytest.raises(ValueError) as error:
        Network(layers)
    assert advice in str(error.value)
