import json

import pytest

from relusite import Network, leaky_relu, random_network
from relusite.exchange import saved

# A file of format version 1. It must open in every release, so never edit it.
VERSION_1 = """{"format": "relusite-network", "version": 1, "layers": [
  {"weights": [[1.0], [-2.0]], "biases": [0.5, 0.0], "activation": "leaky_relu", "leak": 0.25},
  {"weights": [[1.0, 3.0]], "biases": [1.0], "activation": "relu"}]}"""

# The same holds for version 2.
VERSION_2 = """{"format": "relusite-network", "version": 2, "input_names": ["mass (g)"],
  "class_names": ["Ad\\u00e9lie", 7], "layers": [
  {"weights": [[2.0]], "biases": [-1.0], "activation": "leaky_relu", "leak": -1.0}]}"""


def test_version_2_opens():
    net = Network.from_json(VERSION_2)
    assert (net.input_names, net.class_names) == (("mass (g)",), ("Adélie", 7))
    assert net([-1, 3]).ravel().tolist() == [3, 5]


@pytest.mark.parametrize("text", [VERSION_1, VERSION_2])
def test_a_network_is_written_in_the_earliest_version_that_holds_it(text):
    assert json.loads(Network.from_json(text).to_json()) == json.loads(text)


def test_a_network_that_could_not_be_loaded_is_not_saved(monkeypatch):
    monkeypatch.setattr(saved, "MAX_BYTES", 100)
    with pytest.raises(ValueError, match="at most"):
        random_network([9, 9]).to_json()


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
        (VERSION_2.replace(", 7]", "]"), "class_names must be a list of 2"),
        (" " * 200_001, "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_malformed_files(tmp_path, monkeypatch, text, message):
    monkeypatch.setattr(saved, "MAX_BYTES", 200_000)
    (tmp_path / "net.json").write_text(text)
    with pytest.raises(ValueError, match=f"net.json: .*{message}"):
        Network.load(tmp_path / "net.json")
