"""Changes to a network. Each returns a new one, and leaves all other weights exactly alone."""

from collections.abc import Callable, Sequence

import numpy as np

from relusite.activations import ActivationLike
from relusite.arrays import Array
from relusite.network import Network

RandomNetwork = Callable[[Sequence[int]], Network]  # makes one with these hidden layers
Frame = tuple[Array, Array]  # the centre and spread of each axis


def with_row(net: Network, layer: int, unit: int, row: Array) -> Network:
    """Set a unit's weights and, last in the row, its bias.

    >>> with_row(Network([([[1]], [0])]), 0, 0, np.array([2, 1]))([3])
    array([[7.]])
    """
    table = np.column_stack(net.layers[layer])
    table[unit] = row
    return net.with_layers(
        [*net.layers[:layer], (table[:, :-1], table[:, -1]), *net.layers[layer + 1 :]]
    )


def add_unit(net: Network, layer: int, random: RandomNetwork) -> Network:
    """Add a unit to a hidden layer. Its outgoing weights are 0, so the function stays."""
    (weights, biases), (outgoing, next_biases) = net.layers[layer : layer + 2]
    new_weights, new_biases = random([*net.sizes[1 : layer + 1], len(biases) + 1]).layers[layer]
    own = np.vstack([weights, new_weights[-1]]), np.append(biases, new_biases[-1])
    after = np.column_stack([outgoing, np.zeros(len(outgoing))]), next_biases
    return net.with_layers([*net.layers[:layer], own, after, *net.layers[layer + 2 :]])


def remove_unit(net: Network, layer: int, unit: int) -> Network:
    """Take one unit out of a hidden layer."""
    (weights, biases), (outgoing, next_biases) = net.layers[layer : layer + 2]
    if len(biases) == 1:
        raise ValueError("a layer needs at least one unit")
    own = np.delete(weights, unit, axis=0), np.delete(biases, unit)
    after = np.delete(outgoing, unit, axis=1), next_biases
    return net.with_layers([*net.layers[:layer], own, after, *net.layers[layer + 2 :]])


def add_layer(net: Network) -> Network:
    """Add a last hidden layer, whose weights pass the values before it through."""
    *hidden, output = net.layers
    passing = np.eye(net.sizes[-2]), np.zeros(net.sizes[-2])
    *kinds, last = net.activations
    return Network(
        [*hidden, passing, output],
        activation=[*kinds, hidden_activation(net)],
        output_activation=last,
    )


def remove_layer(net: Network, random: RandomNetwork) -> Network:
    """Drop the last hidden layer. The output keeps its weights if they still fit."""
    *hidden, (weights, biases) = net.layers
    if not hidden:
        raise ValueError("there is no hidden layer to remove")
    if net.sizes[-3] != net.sizes[-2]:
        weights = np.resize(random(net.sizes[1:-2]).layers[-1][0], (net.outputs, net.sizes[-3]))
    *kinds, _, last = net.activations
    return Network([*hidden[:-1], (weights, biases)], activation=kinds, output_activation=last)


def add_class(net: Network) -> Network:
    """Add an output for a new class. It starts below the others' mean, so it wins nowhere."""
    table = np.column_stack(net.layers[-1])
    if net.outputs == 1:  # a single output competes with 0
        table = np.vstack([np.zeros_like(table), table])
    table = np.vstack([table, table.mean(axis=0)])
    table[-1, -1] -= 1
    return net.with_layers([*net.layers[:-1], (table[:, :-1], table[:, -1])])


def hidden_activation(net: Network) -> ActivationLike:
    """Return the activation that a new layer gets."""
    return net.activations[-2] if net.hidden_units else "relu"


# A first-layer unit's line is handled in standard coordinates, in which the picture is square.


def lines(net: Network, frame: Frame) -> tuple[Array, Array, Array]:
    """Return each line's normal, its point nearest to the picture's centre, and whether it exists.

    A unit whose weights are 0 has no line.
    """
    (centre, spread), (weights, biases) = frame, net.layers[0]
    rows = np.zeros((len(weights), 2))
    rows[:, : net.inputs] = weights
    normals = rows * spread
    squares = (normals**2).sum(axis=1)
    exists = (squares > 1e-200) & (squares < np.inf)
    normals[~exists] = squares[~exists] = 1
    return normals, -((biases + rows @ centre) / squares)[:, None] * normals, exists


def drag_line(net: Network, unit: int, frame: Frame, to: Array, about: Array | None) -> Network:
    """Slide a unit's line through `to`, or turn it there `about` a point."""
    (centre, spread), weights = frame, np.append(net.layers[0][0][unit], 0)[:2]
    size = np.hypot(*(weights * spread))
    if about is not None and (length := np.hypot(*(to - about))) > 0:
        along = (to - about) / length
        weights = size * np.array([along[1], -along[0]]) / spread
    row = np.append(weights[: net.inputs], -weights @ (centre + spread * to))
    row[np.abs(row * np.append(spread[: net.inputs], 1)) < 1e-12 * size] = 0  # rounding errors
    return with_row(net, 0, unit, row)


def nudge_line(net: Network, unit: int, frame: Frame, move: int, turn: int) -> Network:
    """Slide a unit's line a little to the right, or turn it by five degrees."""
    normal, pivot, exists = (each[unit] for each in lines(net, frame))
    if not exists:
        raise ValueError("this unit has no line, since its weights are 0")
    if turn and net.inputs == 2:
        angle = np.arctan2(normal[0], -normal[1]) + np.radians(5 * turn)
        return drag_line(net, unit, frame, pivot + [np.cos(angle), np.sin(angle)], pivot)
    across = np.copysign(0.05, normal[0]) * normal / np.hypot(*normal)
    return drag_line(net, unit, frame, pivot + move * across, None)
