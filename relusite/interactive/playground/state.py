"""Everything that the playground shows, as one value that is replaced and never changed."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from relusite.arrays import Array
from relusite.network import Network
from relusite.training import Trainer, random_network

MAX_LAYERS = 8  # hidden ones
MAX_UNITS = 128  # in a layer
MAX_POINTS = 5000
MAX_BYTES = 1_000_000  # of a file, or of a link once unpacked
MAX_HISTORY = 200


@dataclass(frozen=True, eq=False)
class State:
    """A network with one input fits a curve. One with two inputs classifies.

    `box` is the range of the picture's two axes. `start` is the network at step 0, and each row
    of `history` is a step, its training loss and, if there is one, its validation loss.
    """

    net: Network
    start: Network
    points: Array
    targets: Array
    box: Array
    labels: tuple[str, ...] = ("class 0", "class 1")
    noise: float = 0.0
    rate: float = 0.03
    seed: int = 0
    steps: int = 0
    history: tuple[tuple[float, ...], ...] = ()

    def __post_init__(self) -> None:
        net, hidden = self.net, self.net.sizes[1:-1]
        if net.inputs > 2 or net.outputs != 1:
            raise ValueError(f"the playground needs 1 or 2 inputs and 1 output, not {net}")
        if len(hidden) > MAX_LAYERS or max(hidden, default=0) > MAX_UNITS:
            raise ValueError(
                f"the playground has room for {MAX_LAYERS} hidden layers of {MAX_UNITS} units"
            )
        if len(self.points) > MAX_POINTS:
            raise ValueError(f"the playground has room for {MAX_POINTS:,} points")
        if not 0 <= self.noise <= 0.5:
            raise ValueError("the noise must be between 0 and 0.5")
        if not 0 < self.rate <= 10:
            raise ValueError("the learning rate must be above 0 and at most 10")
        if not isinstance(self.seed, int) or not 0 <= self.seed < 10**9:
            raise ValueError("the seed must be a whole number from 0 to 999,999,999")

    @property
    def classifies(self) -> bool:
        return self.net.inputs == 2

    def restarted(self, net: Network | None = None, **changes: Any) -> State:
        """Return a state whose training starts anew, from `net` or from the present network."""
        net = net or self.net
        return replace(self, net=net, start=net, steps=0, history=(), **changes)

    # Training and drawing use "unit" coordinates, in which the box is [−2, 2]². The network
    # itself stays in the data's coordinates, so that a downloaded one works on the reader's data.

    @cached_property
    def frame(self) -> tuple[Array, Array]:
        """The box's centre, and the length of one unit on each axis."""
        return self.box.mean(axis=1), (self.box[:, 1] - self.box[:, 0]) / 4

    def to_unit(self, net: Network) -> Network:
        return _reframed(net, *self.frame)

    def from_unit(self, net: Network) -> Network:
        centre, scale = self.frame
        return _reframed(net, -centre / scale, 1 / scale)

    def random(self, sizes: tuple[int, ...], salt: int = 0) -> Network:
        """Return random weights that suit unit coordinates."""
        return random_network(sizes, seed=self.seed + salt)

    @cached_property
    def examples(self) -> tuple[Array, Array, Array]:
        """The points and their noisy targets in unit coordinates, and which are held out."""
        centre, scale = self.frame
        count, inputs = self.points.shape
        # RandomState's numbers never change between NumPy versions, so links keep their meaning.
        held, noise = (np.random.RandomState([self.seed, stream]) for stream in (0, 1))
        if self.classifies:
            targets = np.abs(self.targets - (noise.random_sample(count) < self.noise))
        else:
            targets = (self.targets - centre[1]) / scale[1] + noise.normal(0, self.noise, count)
        held_out = (held.random_sample(count) < 0.25) & (np.arange(count) > 0) & (count >= 8)
        return (self.points - centre[:inputs]) / scale[:inputs], targets, held_out

    def trainer(self) -> Trainer:
        points, targets, held = self.examples
        if not len(points):
            raise ValueError("there are no points to train on: add some first")
        task = "classification" if self.classifies else "regression"
        net = self.to_unit(self.net)
        return Trainer(net, points[~held], targets[~held], task=task, rate=self.rate)

    def losses(self, trainer: Trainer) -> tuple[float, ...]:
        """Return the training and validation loss, in the data's own units."""
        points, targets, held = self.examples
        losses = [
            trainer.loss(),
            *([trainer.loss(points[held], targets[held])] if held.any() else []),
        ]
        return tuple(
            loss * (1 if self.classifies else float(self.frame[1][1]) ** 2) for loss in losses
        )


def _reframed(net: Network, centre: Array, scale: Array) -> Network:
    """Return the network in the coordinates u, where x = centre + scale · u on both axes."""
    layers = list(net.layers)
    weights, biases = layers[0]
    layers[0] = weights * scale[: net.inputs], biases + weights @ centre[: net.inputs]
    if net.inputs == 1:  # the second axis is the output
        layers[-1] = layers[-1][0] / scale[1], (layers[-1][1] - centre[1]) / scale[1]
    return net.with_layers(layers)
