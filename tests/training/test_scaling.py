import numpy as np
import pytest
from pytest import approx
from sklearn.preprocessing import StandardScaler

from relusite import Network, random_network
from relusite.training import Scaling

RNG = np.random.default_rng(0)
POINTS, VALUES = RNG.normal([5, -900, 0], [1, 30, 1e-3], (20, 3)), RNG.normal([1, 70], 9, (20, 2))


def test_evenly_spread_data_is_scaled_as_scikit_learn_does():
    table = RNG.uniform([5, -900, 0], [6, -800, 1e-3], (200, 3))
    scaling = Scaling.of(table, table[:, :2])
    assert scaling.points(table) == approx(StandardScaler().fit_transform(table))
    assert scaling.targets(table[:, :2]) == approx(StandardScaler().fit_transform(table[:, :2]))


def test_a_rare_value_is_at_most_four_spreads_out_and_a_wild_one_is_ignored():
    assert Scaling.of([0] * 999 + [1]).spread == approx([0.25])
    scaling = Scaling.of([1, 3] * 10 + [9999])
    assert (scaling.centre, scaling.spread) == (approx([2]), approx([1]))


@pytest.mark.parametrize("sizes", [[3, 2], [3, 4, 4, 2]])
@pytest.mark.parametrize("scaling", [Scaling.of(POINTS, VALUES), Scaling(3, 2, 5, 7)])
def test_a_network_keeps_its_function_both_ways(sizes, scaling):
    net = random_network(sizes)
    assert scaling.standard(net)(scaling.points(POINTS)) == approx(scaling.targets(net(POINTS)))
    assert scaling.targets(scaling.original(net)(POINTS)) == approx(net(scaling.points(POINTS)))


@pytest.mark.parametrize("column", [[0, 0], [0.3, 0.1 + 0.2], [1e200, 1e200]])
def test_rounding_in_a_constant_column_is_not_magnified(column):
    assert Scaling.of(column).points(column) == approx(0, abs=1e-14)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: Scaling(0, 0), "above 0"),
        (lambda: Scaling(0, 1, 0, -1), "above 0"),
        (lambda: Scaling.of([]), "empty"),
        (lambda: Scaling.of(POINTS).standard(random_network([1, 1])), "1 input"),
        (lambda: Scaling(0, 1, [1, 2]).original(random_network([1, 1])), "1 output"),
        (
            lambda: Scaling(0, 1, 1).original(Network([([[1]], [0])], output_activation="relu")),
            "no output",
        ),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
