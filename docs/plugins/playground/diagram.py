"""The network's diagram: a small picture for each node, and a strength for each edge."""

import base64
from typing import Any

import numpy as np

from docs.plugins.playground.data import Data
from relusite import arrays, formula
from relusite.arrays import Array
from relusite.network import Network

SIDE = 32  # samples across a node's picture
_ACROSS = np.linspace(-2, 2, 2 * SIDE + 1)[1::2]  # the middle of each pixel
_SAMPLES = {1: _ACROSS[:, None], 2: np.dstack(np.meshgrid(_ACROSS, -_ACROSS)).reshape(-1, 2)}


def diagram(net: Network, data: Data) -> dict[str, Any]:
    """Return the nodes and the edges. In a row of `weights`, the last number is the bias.

    A strength is a weight in standard coordinates, so that grams do not look weak beside metres.

    >>> from docs.plugins.playground.presets import preset
    >>> state = preset("XOR")
    >>> diagram(state.net, state.data)["strengths"]
    [[[0.5, 0.5], [0.5, 0.5]], [[1.0, -2.0]]]
    """
    standard = data.scaling.standard(net)
    return {
        "names": formula.names(net),
        "activations": [each.name for each in net.activations[:-1]],
        "functions": [formula.activation_name(each) for each in net.activations],
        "weights": [np.column_stack(layer).tolist() for layer in net.layers],
        "strengths": [weights.clip(-9, 9).round(2).tolist() for weights, _ in standard.layers],
        "side": SIDE,
        "samples": base64.b64encode(
            np.rint(127 * samples(standard)).astype(np.int8).tobytes()
        ).decode(),
    }


def samples(net: Network) -> Array:
    """Return a row of values from −1 to 1 for each input and unit of a standard network.

    A plane's rows run across the picture from its top. Each hidden unit has its own scale. The
    outputs of a classifier show how sure it is.
    """
    points = _SAMPLES[net.inputs]
    *hidden, output = (
        arrays.finite(values.T, "the units' values") for _, values in net.trace(points)
    )
    if net.inputs == 1:
        output = np.clip(output / 2, -1, 1)
    elif net.outputs == 1:
        output = np.tanh(output / 2)
    else:
        output = np.exp(output - output.max(axis=0))
        output /= output.sum(axis=0)
    rows = np.vstack([points.T, *hidden])
    return np.vstack([rows / (np.abs(rows).max(axis=1, keepdims=True) + 1e-300), output])
