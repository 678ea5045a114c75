"""The algorithm: carry cells through the layers, and cut them wherever a unit switches.

A cell is a polygon or an interval. Inside one, every unit so far is an affine function of
the input. The next layer's weighted sums are then affine too, so each is zero on a straight
line. Cutting along those lines gives smaller cells in which the new units are affine again.

The array `units` holds these functions for a batch of cells. Its shape is (rows, cells, units),
and its rows are one slope for each coordinate, then the constant.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np

from relusite import allocator, arrays
from relusite.arrays import Array
from relusite.geometry.intervals import Intervals
from relusite.geometry.polygons import Polygons
from relusite.geometry.rounding import exact_affine, slack
from relusite.network import Network

Cells = TypeVar("Cells", Polygons, Intervals)
Progress = Callable[[int], object] | None

LIMIT = 1_000_000
BATCH = 150_000  # cells times units in one batch; this bounds the memory


def sweep(
    net: Network, whole: Cells, origin: Array, axes: Array, limit: int, progress: Progress
) -> tuple[Cells, Array]:
    """Cut `whole` until the network is affine on every cell.

    The point `u` of a cell stands for the input `origin + axes @ u`. Return the cells, and the
    outputs on them: the rows of `units`, followed by two rows of slack (see `rounding`).
    """
    arrays.count(limit, 1, "the limit")
    allocator.reuse_memory()
    found = 1
    layers: list[tuple[Array, Array, float]]

    def descend(depth: int, cells: Cells, units: Array, live: Array) -> Iterator[Any]:
        """Cut `cells` by one layer. `units` holds only the `live` units of the layer before."""
        nonlocal found
        weights, biases, leak = layers[depth]
        sums, owner, lines, live = _weighted_sums(cells, units, weights[live], biases, leak)
        # Cut everything first: cutting is cheap, and it shows early that there are too many.
        found -= len(cells)
        parts = []
        for part in cells.cut(owner, lines):
            parts.append(part)
            found += len(part[0])
            if found > limit:
                kind = "regions" if isinstance(cells, Polygons) else "pieces"
                raise ValueError(
                    f"the network has more than {limit:,} {kind} here; "
                    "look at less of it, or pass a higher limit="
                )
        width = max(len(live), len(layers[depth + 1][1]), 16)
        step = 1 + BATCH // width // (1 + len(layers) // 16)  # every layer holds one batch
        for pieces, parent in parts:
            centres = pieces.centres()
            for batch in np.array_split(np.arange(len(pieces)), -(-len(pieces) // step)):
                units = sums.take(parent[batch], axis=1)
                on = _values(units, centres[:, batch]) > 0
                units *= np.where(on, 1.0, leak) if leak else on.astype(float)
                yield pieces if len(pieces) <= step else pieces.take(batch), units, live

    # Each batch goes through all the layers before the next one starts.
    finished, count = [], 0
    try:
        with np.errstate(over="raise", invalid="raise"):
            layers = _layers(net, origin)
            inputs = np.vstack([axes.T, np.zeros(net.inputs)])[:, None]
            stack = [iter([(whole, inputs, np.arange(net.inputs))])]
            while stack:
                batch = next(stack[-1], None)
                if batch is None:
                    stack.pop()
                elif len(stack) < len(layers):
                    stack.append(descend(len(stack) - 1, *batch))
                else:
                    cells, units, live = batch
                    weights, biases = layers[-1][0][live], layers[-1][1]
                    outputs = (
                        _affine(units, weights, biases),
                        slack(_sizes(units) @ abs(weights), biases),
                    )
                    finished.append((cells, np.concatenate(outputs)))
                    count += len(cells)
                    if progress:
                        progress(count)
            maps = np.concatenate([outputs for _, outputs in finished], axis=1)
            if not np.isfinite(maps).all():  # a threaded matrix product may overflow silently
                raise OverflowError
    except (FloatingPointError, OverflowError):
        raise ValueError("the network's values here are too large for float64") from None
    return whole.join([cells for cells, _ in finished]), maps


def _layers(net: Network, origin: Array) -> list[tuple[Array, Array, float]]:
    """Return each layer's (inputs, outputs) weights, biases and leak. The last leak is 1."""
    layers = []
    for number, ((weights, biases), activation) in enumerate(zip(net.layers, net.activations), 1):
        if activation.leak is None:
            raise ValueError(
                f"layer {number}: {activation.name} is smooth, so the network has no straight "
                "pieces to find; exact geometry needs relu, leaky_relu or no activation"
            )
        shifted = exact_affine(weights, biases, origin) if number == 1 else biases
        layers.append((weights.T, shifted, activation.leak))
    if layers[-1][2] != 1:  # an output activation cuts like any other
        layers.append((np.eye(net.outputs), np.zeros(net.outputs), 1.0))
    return layers


def _weighted_sums(
    cells: Cells, units: Array, weights: Array, biases: Array, leak: float
) -> tuple[Array, Array, Array, Array]:
    """Return a layer's live sums, the (cell, line) pairs that may cross, and the live units."""
    sums = _affine(units, weights, biases)
    sizes = _sizes(units)

    # Most sums keep well away from zero on a cell's bounding box. They need no further look.
    low, high = cells.bounds()
    middle = _values(sums, (low + high) / 2)
    reach = _dot(np.abs(sums[:-1]), (high - low) / 2)
    total = np.ones(len(cells)) @ sizes  # at least as large as any one cell's
    reach += 4 * slack(total @ np.abs(weights), biases).sum(axis=0)
    near = np.abs(middle) < reach
    switching = near.any(axis=0)
    some = switching.nonzero()[0]
    pairs = np.flatnonzero(near.take(some, axis=1))
    owner = pairs // max(len(some), 1)
    unit = some[pairs - owner * len(some)]
    lines = sums.reshape(len(sums), -1).take(owner * len(biases) + unit, axis=1)
    terms = sizes @ np.abs(weights[:, some])
    doubt = slack(terms.reshape(2, -1).take(pairs, axis=1), biases[unit])

    # What is only rounding becomes zero, so that no later layer can magnify it.
    lines[:-1] *= np.abs(lines[:-1]) > doubt.sum(axis=0)
    lines[-1] *= np.abs(lines[-1]) > doubt[1]
    sums[:, owner, unit] = lines
    if leak == 1:  # nothing switches
        owner, lines, doubt = owner[:0], lines[:, :0], doubt[:, :0]

    # A ReLU that is off in the whole batch adds nothing to the next layer.
    live = (switching | (middle > 0).any(axis=0) | (leak != 0)).nonzero()[0]
    return sums.take(live, axis=2), owner, np.concatenate([lines, doubt]), live


def _affine(units: Array, weights: Array, biases: Array) -> Array:
    sums = units @ weights
    sums[-1] += biases
    return sums


def _sizes(units: Array) -> Array:
    """Return the size of each unit's slopes, and of its constant. This overwrites `units`."""
    np.abs(units, out=units)
    for row in units[:-2]:
        units[-2] += row
    return units[-2:]


def _values(sums: Array, points: Array) -> Array:
    """Return every sum's value at one point of each cell."""
    return _dot(sums, np.concatenate([points, np.ones_like(points[:1])]))


def _dot(sums: Array, factors: Array) -> Array:
    """Add up the rows of `sums`, each times its own factor for each cell."""
    return np.einsum("rcu,rc->cu", sums, factors)
