"""Starting weights."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from relusite import arrays
from relusite.activations import ActivationLike
from relusite.network import Network


def random_network(
    sizes: Sequence[int], *, seed: int = 0, activation: ActivationLike = "relu", bias: float = 0.3
) -> Network:
    """Return a network with these layer sizes and normally distributed weights.

    A layer's weights have variance 2 / inputs (He's rule). The biases have standard
    deviation `bias`. This suits data near 0, with a spread of about 1.

    >>> random_network([2, 8, 1], seed=1)
    <Network 2-8-1, relu>
    """
    rng = np.random.default_rng(seed)
    layers = [
        (rng.normal(0, np.sqrt(2 / inputs), (outputs, inputs)), rng.normal(0, bias, outputs))
        for inputs, outputs in pairwise(arrays.count(size, 1, "a layer's size") for size in sizes)
    ]
    return Network(layers, activation=activation)
