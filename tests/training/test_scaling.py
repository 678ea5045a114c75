import numpy as np
import pytest
from pytest import approx
from sklearn.preprocessing import StandardScaler

from relusite import Network, random_network
from relusite.training import Scaling

RNG = np.random.default_rng(0)
POINTS, VALUES = RNG.normal([5, -900, 0], [1, 30, 1e-3], (20, 3)), RNG.normal([1, 70], 9, (20, 2))


def test_data_is_scaled_as_scikit_learn_does():
    scaling = Scaling.of(POINTS, VALUES)
    assert scaling.points(POINTS) == approx(StandardScaler().fit_transform(POINTS))
    assert scaling.targets(VALUES) == approx(StandardScaler().fit_transform(VALUES))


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
