"""The JSON form of a network. docs/reference/formats.md describes it."""

import json
from collections.abc import Sequence
from typing import Any

from relusite.activations import Activation, leaky_relu, resolve
from relusite.arrays import Array

FORMAT = "relusite-network"
VERSION = 1
MAX_BYTES = 500_000_000  # about 24 million weights


def encode(layers: Sequence[tuple[Array, Array]], activations: Sequence[Activation]) -> str:
    """Return JSON text. Python prints each float with enough digits to read it back exactly."""
    records = [
        {"weights": weights.tolist(), "biases": biases.tolist(), "activation": activation.name}
        | ({"leak": activation.leak} if activation.name == "leaky_relu" else {})
        for (weights, biases), activation in zip(layers, activations)
    ]
    return _within_limit(json.dumps({"format": FORMAT, "version": VERSION, "layers": records}))


def decode(text: str | bytes) -> tuple[list[tuple[Any, Any]], list[Activation]]:
    """Return the layers and their activations. `Network` checks the numbers."""
    _within_limit(text)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"not a saved network: it is not JSON ({error})") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError(f'not a saved network: "format" must be "{FORMAT}"')
    if data.get("version") != VERSION:
        raise ValueError(
            f"the network has format version {data.get('version')!r}, "
            f"and this relusite reads version {VERSION}"
        )
    if not isinstance(data.get("layers"), list) or not data["layers"]:
        raise ValueError('"layers" must be a list of at least one layer')
    layers, activations = [], []
    for number, record in enumerate(data["layers"], 1):
        try:
            layers.append((record["weights"], record["biases"]))
            name = record["activation"]
            activations.append(
                leaky_relu(record["leak"]) if name == "leaky_relu" else resolve(name)
            )
        except KeyError as error:
            raise ValueError(f"layer {number}: {error} is missing") from None
        except TypeError:
            raise ValueError(f"layer {number}: expected weights, biases and activation") from None
        except (ValueError, OverflowError) as error:
            raise ValueError(f"layer {number}: {error}") from None
    return layers, activations


def _within_limit(text: Any) -> Any:
    if len(text) > MAX_BYTES:
        raise ValueError(f"a saved network may be at most {MAX_BYTES // 10**6} MB")
    return text
