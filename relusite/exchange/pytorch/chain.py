"""Cuts a torch model at its activations, and copies the affine map from each cut to the next."""

import math
from itertools import pairwise
from typing import Any

import numpy as np
import torch

from relusite import arrays
from relusite.arrays import Array
from relusite.exchange import probing
from relusite.exchange.pytorch import MAX_WEIGHTS, Refused
from relusite.exchange.pytorch.calls import INPUT, OUTPUT, Call, Key, run
from relusite.exchange.pytorch.faults import fault
from relusite.exchange.pytorch.stand_in import StandIn
from relusite.layers import Layer
from relusite.network import Network

SOFTMAXES = ("softmax", "log_softmax")
IN_TWOS = 144  # rows: all the points that `trial_points` makes up, and a few examples


def copy_of(model: Any, example: Any = None, output: Any = None) -> Network:
    """Return the network that `model` computes. `Network.from_torch` gives the rules.

    If the model returns a tuple or a dict, `output` picks from it.
    """
    with probing.quietly(), torch.random.fork_rng(devices=[]), torch.no_grad():
        twin = StandIn(model, output)
        examples, cuts = _cuts(twin, example)
        _check_size(twin, cuts)
        try:
            layers = _layers(twin, cuts)
            same = _matches(twin, cuts, layers, examples)
        except Exception:  # the model took another path, or refused the inputs
            same = False
        if not same:
            raise ValueError(fault(twin, cuts, examples))
    activations = [call.activation for call in cuts.values()][1:]
    if len(layers) > 1 and _is_identity(layers[-1]):  # the model ends in an activation
        del layers[-1], activations[-1]
    for (name, _), call in list(cuts.items())[1 : len(layers)]:
        if call.activation is None:
            raise ValueError(f"{call.place}: a {name} can be copied only as the last step")
    return Network(
        layers,
        activation=activations[:-1],
        output_activation=activations[-1],
        input_names=arrays.column_names(example),
    )


def _cuts(model: StandIn, example: Any) -> tuple[Array, dict[Key, Call]]:
    """Return a batch of inputs, and the input, activations and output of a run on two of them."""
    errors = []
    for examples in _batches(model, example):
        try:
            two, three = (np.resize(examples, (n, *examples.shape[1:])) for n in (2, 3))
            other, calls = run(model, three), run(model, two, identify=True)
            if calls[OUTPUT].after.shape[:1] != (2,):
                raise ValueError("it does not return one row for each input")
        except Refused:
            raise
        except Exception as error:  # the model may hold anyone's code
            errors.append(f"\nOn inputs of shape {examples.shape[1:]}: {error}")
            continue
        return examples, {
            key: call
            for key, call in calls.items()
            if key in (INPUT, OUTPUT) or call.activation or key[0] in SOFTMAXES
            # An activation of the model's own numbers does not grow with the batch.
            if key not in other or other[key].after.shape != call.after.shape
        }
    advice = "Pass example=, a batch of its inputs." if example is None else "Check the example."
    raise ValueError(f"{model.places[0]} could not be run. {advice}{''.join(errors)}")


def _batches(model: StandIn, example: Any) -> list[Array]:
    """Return what may be a batch of the model's inputs, the likeliest first."""
    if example is None:
        widths = (getattr(module, "in_features", 0) for module in model.module.modules())
        return [np.zeros((1, width)) for width in dict.fromkeys(widths) if width]
    given = np.atleast_1d(arrays.finite(example, "the example"))
    if not given.size:
        raise ValueError("the example is empty")
    return [given, given[None]] if given.ndim > 1 else [given[None], given[:, None], given]


def _check_size(model: StandIn, cuts: dict[Key, Call]) -> None:
    sizes = [call.after.size // 2 for call in cuts.values()]
    weights = sum(map(math.prod, pairwise(sizes)))
    if weights > MAX_WEIGHTS + sum(each.numel() for each in model.module.parameters()):
        raise Refused(
            f"{model.places[0]} is too large: as plain layers of sizes {sizes} it has "
            f"{weights:,} weights, and the limit is {MAX_WEIGHTS:,} more than its own"
        )


def _layers(model: StandIn, cuts: dict[Key, Call]) -> list[Layer]:
    """Feed a basis in at every cut, and read what arrives at the next."""
    *starts, _ = cuts

    def arrivals(rows: list[Array]) -> list[Array]:
        inputs = rows[0].reshape(-1, *cuts[INPUT].after.shape[1:])
        calls = run(model, inputs, cuts.__contains__, feed=dict(zip(starts, rows)))
        return [calls[key].before.reshape(len(inputs), -1) for key in list(cuts)[1:]]

    return probing.affine_maps(arrivals, [cuts[key].after.size // 2 for key in starts])


def _matches(model: StandIn, cuts: dict[Key, Call], layers: list[Layer], examples: Array) -> bool:
    """Compare every layer with an undisturbed run, so that no later step can hide a difference."""
    points = probing.trial_points(examples.reshape(len(examples), -1))
    points = points.reshape(-1, *examples.shape[1:])
    # A model may choose its path once for each batch, so the last rows go in twos.
    first, last = points[:-IN_TWOS], points[-IN_TWOS:]
    groups = [np.array_split(last, len(last) // 2)]
    groups += [[first[k : k + 500]] for k in range(0, len(first), 500)]
    return all(_batches_match(model, cuts, layers, batches) for batches in groups)


def _batches_match(
    model: StandIn, cuts: dict[Key, Call], layers: list[Layer], batches: list[Array]
) -> bool:
    runs = [run(model, batch, cuts.__contains__) for batch in batches]

    def rows(key: Key, side: str) -> Array:
        parts = [getattr(calls[key], side).ravel() for calls in runs]
        return np.concatenate(parts).reshape(sum(map(len, batches)), -1)

    for (start, end), layer in zip(pairwise(cuts), layers):
        sums = rows(end, "before")
        if not probing.agrees(layer, rows(start, "after"), sums):
            return False
        if not np.allclose(rows(end, "after"), _applied(end, cuts[end], sums), 1e-9, 1e-12):
            return False
    return True


def _applied(key: Key, call: Call, sums: Array) -> Array:
    if key[0] in SOFTMAXES:
        return getattr(torch, key[0])(torch.from_numpy(sums), 1).numpy()
    return call.activation(sums) if call.activation else sums


def _is_identity(layer: Layer) -> bool:
    weights, biases = layer
    square = weights.shape[0] == weights.shape[1]
    return square and not biases.any() and np.array_equal(weights, np.eye(len(weights)))
