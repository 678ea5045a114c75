"""Changes to a network. Each function returns a new one."""

from collections.abc import Callable

import numpy as np

from relusite.arrays import Array
from relusite.network import Network

Random = Callable[[tuple[int, ...], int], Network]


def with_weight(net: Network, layer: int, unit: int, source: int, value: float) -> Network:
    """Set one weight. The `source` after the last input stands for the bias."""
    table = np.column_stack(net.layers[layer])
    table[unit, source] = value
    return net.with_layers(
        [*net.layers[:layer], (table[:, :-1], table[:, -1]), *net.layers[layer + 1 :]]
    )


def with_units(net: Network, layer: int, change: int, random: Random) -> Network:
    """Drop a layer's last unit, or add one. A new unit's outgoing weights are 0."""
    (weights, biases), (outgoing, next_biases) = net.layers[layer : layer + 2]
    if change > 0:
        new_weights, new_bias = random((weights.shape[1], 1), net.hidden_units).layers[0]
        own = np.vstack([weights, new_weights]), np.append(biases, new_bias)
        outgoing = np.column_stack([outgoing, np.zeros(len(outgoing))])
    elif len(biases) == 1:
        raise ValueError("a layer needs at least one unit")
    else:
        own, outgoing = (weights[:-1], biases[:-1]), outgoing[:, :-1]
    return net.with_layers(
        [*net.layers[:layer], own, (outgoing, next_biases), *net.layers[layer + 2 :]]
    )


def with_layers(net: Network, change: int, random: Random) -> Network:
    """Drop the last hidden layer, or add one that passes the last one's values through."""
    *hidden, output = net.layers
    activations = list(net.activations[:-1])
    if change > 0:
        width = net.sizes[-2]
        hidden.append((np.eye(width), np.zeros(width)))
        return Network([*hidden, output], activation=[*activations, "relu"])
    if not hidden:
        raise ValueError("there is no hidden layer to remove")
    if net.sizes[-3] != net.sizes[-2]:
        output = random((net.sizes[-3], 1), 0).layers[0]
    return Network([*hidden[:-1], output], activation=activations[:-1])


def pivot(weights: Array, bias: float) -> Array:
    """Return the point of a unit's line that is nearest to the origin."""
    return -bias * weights / (weights @ weights)


def dragged(net: Network, unit: int, to: Array, about: Array | None) -> Network:
    """Slide a first-layer unit's line through `to`, or turn it there `about` a point."""
    weights = net.layers[0][0][unit]
    if about is not None and (length := np.hypot(*(to - about))) > 0:
        along = (to - about) / length
        weights = np.hypot(*weights) * np.array([along[1], -along[0]])
    for source, value in enumerate([*weights, -weights @ to[: net.inputs]]):
        net = with_weight(net, 0, unit, source, value)
    return net


def nudged(net: Network, unit: int, move: int, turn: int) -> Network:
    """Slide a first-layer unit's line a little to the right, or turn it by five degrees."""
    weights, bias = net.layers[0][0][unit], net.layers[0][1][unit]
    start = pivot(weights, bias)
    if turn and net.inputs == 2:
        angle = np.arctan2(weights[0], -weights[1]) + np.radians(5 * turn)
        return dragged(net, unit, start + [np.cos(angle), np.sin(angle)], start)
    across = np.copysign(0.05, weights[0]) * weights / np.linalg.norm(weights)
    return dragged(net, unit, start + move * across, None)
