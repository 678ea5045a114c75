"""The JSON form of a network. docs/reference/formats.md describes it."""

import json
from collections.abc import Sequence
from typing import Any

from relusite.activations import Activation, leaky_relu, resolve
from relusite.arrays import Names
from relusite.layers import Layer

FORMAT = "relusite-network"
VERSION = 2  # adds the names. A network without any is written as version 1.
NAMES = ("input_names", "class_names")
MAX_BYTES = 500_000_000  # about 24 million weights


def encode(layers: Sequence[Layer], activations: Sequence[Activation], *names: Names) -> str:
    """Return JSON text. Python prints each float with enough digits to read it back exactly."""
    records = [
        {"weights": weights.tolist(), "biases": biases.tolist(), "activation": activation.name}
        | ({"leak": activation.leak} if activation.name == "leaky_relu" else {})
        for (weights, biases), activation in zip(layers, activations)
    ]
    named = {key: value for key, value in zip(NAMES, names) if value is not None}
    head = {"format": FORMAT, "version": VERSION if named else 1}
    return _within_limit(json.dumps(head | named | {"layers": records}))


def decode(text: str | bytes) -> dict[str, Any]:
    """Return the arguments for `Network`, which checks the numbers and the names."""
    _within_limit(text)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"not a saved network: it is not JSON ({error})") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError(f'not a saved network: "format" must be "{FORMAT}"')
    if data.get("version") not in range(1, VERSION + 1):
        raise ValueError(
            f"the network has format version {data.get('version')!r}, "
            f"and this relusite reads versions 1 to {VERSION}"
        )
    if not isinstance(data.get("layers"), list) or not data["layers"]:
        raise ValueError('"layers" must be a list of at least one layer')
    layers, activations = [], []
    for number, record in enumerate(data["layers"], 1):
        try:
            layers.append((record["weights"], record["biases"]))
            name = record["activation"]
            activations.append(
                leaky_relu(leak=record["leak"]) if name == "leaky_relu" else resolve(name)
            )
        except KeyError as error:
            raise ValueError(f"layer {number}: {error} is missing") from None
        except TypeError:
            raise ValueError(f"layer {number}: expected weights, biases and activation") from None
        except (ValueError, OverflowError) as error:
            raise ValueError(f"layer {number}: {error}") from None
    *hidden, last = activations
    names = {key: data.get(key) for key in NAMES}
    return {"layers": layers, "activation": hidden, "output_activation": last, **names}


def _within_limit(text: Any) -> Any:
    if len(text) > MAX_BYTES:
        raise ValueError(f"a saved network may be at most {MAX_BYTES // 10**6} MB")
    return text
