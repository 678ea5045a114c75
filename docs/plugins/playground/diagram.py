"""The network's diagram: a small picture for each node, and a strength for each edge."""

import base64
from typing import Any

import numpy as np

from docs.plugins.playground import readouts
from docs.plugins.playground.data import Data
from relusite import arrays, formula
from relusite.arrays import Array
from relusite.network import Network

SIDE = 32  # samples across a node's picture
_ACROSS = np.linspace(-2, 2, 2 * SIDE + 1)[1::2]  # the middle of each pixel
_GRIDS = {1: _ACROSS[:, None], 2: np.dstack(np.meshgrid(_ACROSS, -_ACROSS)).reshape(-1, 2)}


def diagram(net: Network, data: Data) -> dict[str, Any]:
    """Return the nodes and the edges. In a row of `weights`, the last number is the bias.

    A strength is a weight in standard coordinates, so that grams do not look weak beside metres.

    >>> from docs.plugins.playground.presets import preset
    >>> state = preset("XOR")
    >>> diagram(state.net, state.data)["strengths"]
    [[[0.5, 0.5], [0.5, 0.5]], [[1.0, -2.0]]]
    """
    standard = data.scaling(net).standard(net)
    pictures = np.rint(127 * node_pictures(net, data)).astype(np.int8)
    return {
        "names": readouts.symbols(net, data),
        "activations": [each.name for each in net.activations[:-1]],
        "functions": [formula.activation_name(each) for each in net.activations],
        "weights": [np.column_stack(layer).tolist() for layer in net.layers],
        "strengths": [weights.clip(-9, 9).round(2).tolist() for weights, _ in standard.layers],
        "side": SIDE,
        "samples": base64.b64encode(pictures.tobytes()).decode(),
    }


def node_pictures(net: Network, data: Data) -> Array:
    """Return a row of samples from −1 to 1 for each input and unit. Each has its value's sign.

    A plane's rows run across the picture from its top. Each hidden unit has its own scale. The
    outputs of a classifier show how sure it is.
    """
    centre, spread = (part[: net.inputs] for part in data.frame)
    points = centre + spread * _GRIDS[net.inputs]
    *hidden, output = (
        arrays.finite(values.T, "the units' values") for _, values in net.trace(points)
    )
    if not data.labels:
        output = _along_axes(output, data.ranges[-1:])
    elif net.outputs == 1:
        output = np.tanh(output / 2)
    else:
        output = np.exp(output - output.max(axis=0))
        output /= output.sum(axis=0)
    units = [rows / (np.abs(rows).max(axis=1, keepdims=True) + 1e-300) for rows in hidden]
    return np.vstack([_along_axes(points.T, data.ranges[: net.inputs]), *units, output])


def _along_axes(rows: Array, ranges: Array) -> Array:
    """Scale each row to its axis, measuring from 0 or else from the end that is nearest to 0."""
    origins = np.clip(0, ranges[:, :1], ranges[:, 1:])
    scaled = np.clip((rows - origins) / np.abs(ranges - origins).max(axis=1, keepdims=True), -1, 1)
    return np.where(np.sign(scaled) == np.sign(rows), scaled, 0)
