"""The bookkeeping around `steps`: batches, the limit and progress. None of it changes a region.

All the cells times all the units would not fit in memory. So the cells go in batches, and each
batch goes through all the layers before the next one starts.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from relusite import arrays
from relusite.arrays import Array
from relusite.geometry import cutting, steps
from relusite.geometry.cells import Intervals, Polygons
from relusite.geometry.rounding import exact_affine
from relusite.geometry.steps import Batch, LeakyLayer
from relusite.network import Network

Progress = Callable[[int], object] | None

LIMIT = 1_000_000
BATCH = 150_000  # cells times units in one batch; this bounds the memory


def sweep[Cells: (Polygons, Intervals)](
    net: Network, whole: Cells, origin: Array, axes: Array, limit: int, progress: Progress
) -> tuple[Cells, Array]:
    """Cut `whole` until the network is affine on every cell.

    The point `p` of a cell stands for the input `origin + axes @ p`. Return the cells, and the
    outputs on them as lines, with the shape (rows, cells, outputs).
    """
    limit = arrays.count(limit, 1, "the limit")
    arrays.reuse_memory()
    inputs = np.concatenate([axes.T, np.zeros((1, net.inputs))])[:, None]
    first = Batch(whole, inputs, np.arange(net.inputs))
    cells, outputs, count = [], [], 0
    try:
        with np.errstate(over="raise", invalid="raise"):
            layers = _layers(net, origin)
            for batch in _Batches(layers, limit).finished(first):
                cells.append(batch.cells)
                outputs.append(steps.outputs(layers[-1], batch))
                count += len(batch.cells)
                if progress:
                    progress(count)
        lines = np.concatenate(outputs, axis=1)
        if not np.isfinite(lines).all():  # a threaded matrix product may overflow silently
            raise OverflowError
    except FloatingPointError, OverflowError:
        raise ValueError("the network's values here are too large for float64") from None
    return whole.join(cells), lines


def _layers(net: Network, origin: Array) -> list[LeakyLayer]:
    """Return the layers, with the input measured from `origin`. The last has no activation."""
    layers = []
    for number, ((weights, biases), activation) in enumerate(zip(net.layers, net.activations), 1):
        if activation.leak is None:
            raise ValueError(
                f"layer {number}: {activation.name} is smooth, so the network has no straight "
                "pieces to find; exact geometry needs relu, leaky_relu or no activation"
            )
        shifted = exact_affine(weights, biases, origin) if number == 1 else biases
        layers.append(LeakyLayer(weights.T, shifted, activation.leak))
    if layers[-1].leak != 1:  # an output activation cuts like any other
        layers.append(LeakyLayer(np.eye(net.outputs), np.zeros(net.outputs), 1.0))
    return layers


class _Batches:
    """Takes cells through the layers a batch at a time, and stops when there are too many."""

    def __init__(self, layers: list[LeakyLayer], limit: int) -> None:
        self.layers, self.limit, self.count = layers, limit, 1

    def finished(self, first: Batch) -> Iterator[Batch]:
        """Yield the batches that are ready for the last layer.

        This is a depth-first walk. Recursion would fail on a network with a thousand layers.
        """
        waiting = [iter([first])]  # for each layer so far, the batches that are due to enter it
        while waiting:
            batch, depth = next(waiting[-1], None), len(waiting) - 1
            if batch is None:
                waiting.pop()
            elif depth == len(self.layers) - 1:
                yield batch
            else:
                waiting.append(steps.through(self.layers[depth], batch, partial(self._cut, depth)))

    def _cut[Cells: (Polygons, Intervals)](
        self, depth: int, cells: Cells, owner: Array, lines: Array
    ) -> Iterator[tuple[Cells, Array]]:
        """Do as `cutting.cut` does, but yield the parts a batch at a time."""
        width = max(16, *(len(layer.biases) for layer in self.layers[depth : depth + 2]))
        most = 1 + BATCH // width // (1 + len(self.layers) // 16)  # each layer holds one batch
        for parts, parent in self._counted(cells, owner, lines):
            batches = math.ceil(len(parts) / most)
            if batches > 1 and depth + 2 < len(self.layers) and isinstance(parts, Polygons):
                # The next layer has less to do if few of its units switch within a batch.
                order = _spatial_order(parts.firsts(), batches)
                parts, parent = parts.take(order), parent[order]
            for start, stop in pairwise(len(parts) * n // batches for n in range(batches + 1)):
                yield parts.between(start, stop), parent[start:stop]

    def _counted[Cells: (Polygons, Intervals)](
        self, cells: Cells, owner: Array, lines: Array
    ) -> list[tuple[Cells, Array]]:
        """Cut all the cells now: cutting is cheap, and it shows early that there are too many."""
        self.count -= len(cells)
        groups = []
        for parts, parent in cutting.cut(cells, owner, lines):
            groups.append((parts, parent))
            self.count += len(parts)
            if self.count > self.limit:
                kind = "regions" if isinstance(cells, Polygons) else "pieces"
                raise ValueError(
                    f"the network has more than {self.limit:,} {kind} here; "
                    "look at less of it, or pass a higher limit="
                )
        return groups


def _spatial_order(points: Array, batches: int) -> Array:
    """Order the points so that each batch of them lies close together, by halving the long way."""
    if batches == 1:
        return np.arange(points.shape[1])
    half = batches // 2
    split = points.shape[1] * half // batches
    order = points[np.ptp(points, axis=1).argmax()].argpartition(split)
    halves = (order[:split], half), (order[split:], batches - half)
    return np.concatenate(
        [some[_spatial_order(points.take(some, axis=1), n)] for some, n in halves]
    )
