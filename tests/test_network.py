import json
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx
from scipy import special

from relusite import Network, leaky_relu, random_network
from relusite.activations import ACTIVATIONS
from relusite.exchange import saved

# A file of format version 1. It must open in every release, so never edit it.
VERSION_1 = """{"format": "relusite-network", "version": 1, "layers": [
  {"weights": [[1.0], [-2.0]], "biases": [0.5, 0.0], "activation": "leaky_relu", "leak": 0.25},
  {"weights": [[1.0, 3.0]], "biases": [1.0], "activation": "relu"}]}"""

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


def test_importing_the_mathematics_loads_only_numpy():
    code = (
        "import sys, relusite.interactive.console, relusite.experiments,"
        "relusite.interactive.playground.session;"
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


def test_classes():
    assert Network([([[1], [1], [-1]], [0, 0, 0])]).classify([1, -1]).tolist() == [0, 2]
    assert Network([([[1]], [0])], output_activation="sigmoid").classify([-1, 1]).tolist() == [0, 1]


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
        (lambda: random_network([2, 1]).slice([0, 0], [1, 1], [2, 2]), "one line"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_saving_round_trips_exactly(tmp_path):
    layers = [(w * 1e-300, b * 1e200) for w, b in random_network([3, 4, 5, 2]).layers]
    net = Network(layers, activation=[leaky_relu(1 / 3), "gelu"], output_activation="relu")
    net.save(tmp_path / "net.json")
    copy = Network.load(tmp_path / "net.json")
    assert copy.activations == net.activations
    assert [a.tobytes() for a in sum(copy.layers, ())] == [a.tobytes() for a in sum(net.layers, ())]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens(tmp_path, encoding):
    (tmp_path / "net.json").write_text(VERSION_1, encoding)
    assert Network.load(tmp_path / "net.json")([2, -1]).ravel().tolist() == [0.5, 6.875]


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch, step):
    def fail(*_):
        raise OSError("disk full")

    path = tmp_path / "net.json"
    path.write_text("old")
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(OSError, match="disk full"):
        random_network([2, 1]).save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_saving_keeps_a_private_file_private_and_a_link_a_link(tmp_path):
    target, link = tmp_path / "net.json", tmp_path / "link.json"
    target.touch(0o600)
    link.symlink_to(target)
    random_network([2, 1]).save(link)
    assert link.is_symlink() and target.stat().st_mode & 0o777 == 0o600
    assert Network.load(target).sizes == (2, 1)


@pytest.mark.parametrize(
    "text, message",
    [
        (VERSION_1[:-9], "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[1]", '"format" must be'),
        (VERSION_1.replace('"version": 1', '"version": 3'), "format version 3"),
        (VERSION_1.replace('"biases": [1.0], ', ""), "layer 2: 'biases' is missing"),
        (VERSION_1.replace("3.0", "NaN"), "layer 2: the weights must be finite"),
        (VERSION_1.replace("3.0", "null"), "layer 2: the weights must be finite"),
        (VERSION_1.replace("3.0", '"3"'), "layer 2: the weights must be real"),
        (VERSION_1.replace("0.25", '"x"'), "layer 1: the leak"),
        (json.dumps(json.loads(VERSION_1) | {"layers": [5]}), "layer 1: expected"),
        (" " * 200_001, "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_malformed_files(tmp_path, monkeypatch, text, message):
    monkeypatch.setattr(saved, "MAX_BYTES", 200_000)
    (tmp_path / "net.json").write_text(text)
    with pytest.raises(ValueError, match=f"net.json: .*{message}"):
        Network.load(tmp_path / "net.json")
