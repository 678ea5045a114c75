import pickle

import numpy as np
import pytest
from pytest import approx
from scipy import special

from relusite import leaky_relu, random_network, relu
from relusite.activations import ACTIVATIONS

DEFINITIONS = {
    "identity": lambda z: z,
    "relu": lambda z: (z + abs(z)) / 2,
    "leaky_relu": lambda z: np.maximum(z, 0.01 * z),
    "sigmoid": special.expit,
    "tanh": lambda z: 2 * special.expit(2 * z) - 1,
    "elu": lambda z: np.where(z > 0, z, np.exp(z) - 1),
    "softplus": lambda z: np.log(1 + np.exp(z)),
    "gelu": lambda z: z * special.ndtr(z),
    "silu": lambda z: z * special.expit(z),
}


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_activations_and_their_slopes(name):
    z, f = np.linspace(-6, 6, 40), ACTIVATIONS[name]
    assert f(z) == approx(DEFINITIONS[name](z))
    assert f.derivative(z) == approx((f(z + 1e-6) - f(z - 1e-6)) / 2e-6, abs=1e-7)
    extreme = np.array([-1e6, 1e6])
    assert np.isfinite([f(extreme), f.derivative(extreme)]).all()


@pytest.mark.parametrize("function", [relu, leaky_relu, np.tanh])
def test_a_function_stands_for_its_activation(function):
    net = random_network([1, 2, 1], activation=function)
    assert net.activations[0] == ACTIVATIONS[function.__name__]


def test_a_name_may_have_capitals():
    assert random_network([1, 2, 1], activation="ReLU").activations[0].leak == 0


def test_another_function_called_relu_is_not_taken_for_ours():
    def relu(z):
        return np.clip(z, 0, 6)

    with pytest.raises(ValueError, match="unknown activation"):
        random_network([1, 2, 1], activation=relu)


@pytest.mark.parametrize("z", [-2, 3, [-2, 3], np.array([0.1, 0.2])])
def test_leaky_relu_does_not_take_an_input_for_a_leak(z):
    with pytest.raises(ValueError, match=r"leaky_relu\(0.01\)\(z\).*leaky_relu\(leak="):
        leaky_relu(z)


def test_any_leak_can_be_named():
    assert [leaky_relu(leak)(-2) for leak in (0, np.float32(0.5), 1)] == [0, -1, -2]
    assert pickle.loads(pickle.dumps(leaky_relu(leak=-1)))([-2, 3]).tolist() == [2, 3]
    assert leaky_relu(leak=0).leak == 0
    with pytest.raises(ValueError, match="finite number"):
        leaky_relu(leak=np.inf)


def test_gelu_is_exact_between_the_entries_of_its_table():
    z = np.linspace(-45, 45, 99_999)
    assert (np.abs(ACTIVATIONS["gelu"](z) - z * special.ndtr(z)) <= 2e-15 * np.abs(z)).all()
