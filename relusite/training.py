"""Backpropagation, gradient descent and Adam, on all the points at every step."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from relusite import allocator, arrays
from relusite.activations import ACTIVATIONS, ActivationLike
from relusite.arrays import Array
from relusite.network import Network, require_network


def random_network(
    sizes: Sequence[int], *, seed: int = 0, activation: ActivationLike = "relu", bias: float = 0.3
) -> Network:
    """Return a network with these layer sizes and normally distributed weights.

    A layer's weights have variance 2 / inputs (He's rule). The biases have standard
    deviation `bias`.

    >>> random_network([2, 8, 1], seed=1)
    <Network 2-8-1, relu>
    """
    rng = np.random.default_rng(seed)
    layers = [
        (rng.normal(0, np.sqrt(2 / inputs), (outputs, inputs)), rng.normal(0, bias, outputs))
        for inputs, outputs in pairwise(arrays.count(size, 1, "a layer's size") for size in sizes)
    ]
    return Network(layers, activation=activation)


class Trainer:
    """Improves a copy of a network, one step at a time.

    For `task="regression"` the loss is the mean squared error. For `"classification"` the
    targets are class numbers and the loss is the cross-entropy: of a sigmoid for one output,
    and of a softmax for several. `optimizer` is `"adam"` or `"gd"` (plain gradient descent).
    `weight_decay` adds that multiple of half the sum of the squared weights to what is
    minimised. It leaves the biases alone, and is not part of the reported loss.

    >>> trainer = Trainer(Network([([[0]], [0])]), [1], [1], optimizer="gd", rate=0.25)
    >>> trainer.loss()
    1.0
    >>> trainer.step()
    >>> trainer.loss(), trainer.network()([1])
    (0.0, array([[1.]]))
    """

    def __init__(
        self,
        net: Network,
        points: ArrayLike,
        targets: ArrayLike,
        *,
        task: str = "regression",
        optimizer: str = "adam",
        rate: float = 0.03,
        weight_decay: float = 0.0,
    ) -> None:
        require_network(net)
        if task not in ("regression", "classification"):
            raise ValueError(f'the task must be "regression" or "classification", not {task!r}')
        if optimizer not in ("adam", "gd"):
            raise ValueError(f'the optimizer must be "adam" or "gd", not {optimizer!r}')
        if not 0 < rate < np.inf:
            raise ValueError(f"the learning rate must be a positive number, not {rate!r}")
        if not 0 <= weight_decay < np.inf:
            raise ValueError(f"the weight decay must be 0 or more, not {weight_decay!r}")
        if task == "classification" and net.activations[-1].leak != 1:
            raise ValueError("classification needs a network with no output activation")
        self.start, self.task, self.optimizer = net, task, optimizer
        self.rate, self.weight_decay = rate, weight_decay
        self.steps = 0
        self._data = self._columns(points, targets)
        # One flat vector holds every number, so that a step is a few operations on it.
        self._values = np.concatenate([part.ravel() for layer in net.layers for part in layer])
        self._gradient, self._mean, self._square = np.zeros((3, len(self._values)))
        self._layers, self._gradients = self._split(self._values), self._split(self._gradient)
        self._first_loss = self.loss()

    def network(self) -> Network:
        """Return the network as it is now.

        >>> Trainer(Network([([[2]], [0])]), [1], [1]).network()([3])
        array([[6.]])
        """
        return self.start.with_layers(self._layers)

    def loss(self, points: ArrayLike | None = None, targets: ArrayLike = ()) -> float:
        """Return the loss on the training points, or on others.

        >>> Trainer(Network([([[2]], [0])]), [1], [1]).loss([2], [1])
        9.0
        """
        inputs, wanted = self._data if points is None else self._columns(points, targets)
        output = self._forward(inputs)[1][-1]
        if self.task == "regression":
            return float(np.mean((output - wanted) ** 2))
        if len(output) == 1:
            return float(np.mean(ACTIVATIONS["softplus"](output) - wanted * output))
        return float(np.mean(np.logaddexp.reduce(output) - (wanted * output).sum(axis=0)))

    def gradients(self) -> list[tuple[Array, Array]]:
        """Return the gradient of what is minimised, with the shapes of `net.layers`.

        >>> Trainer(Network([([[1]], [0])]), [3], [0]).gradients()  # of (3w + b)²
        [(array([[18.]]), array([6.]))]
        """
        self._backpropagate()
        return self._split(self._gradient.copy())

    def step(self, count: int = 1) -> None:
        """Take `count` steps. If the loss runs away, raise a `ValueError`.

        >>> Trainer(Network([([[0]], [0])]), [1], [1], optimizer="gd", rate=9).step(50)
        Traceback (most recent call last):
        ValueError: training diverged by step 50: try a learning rate below 9, or smaller numbers
        """
        allocator.reuse_memory()
        with np.errstate(all="ignore"):
            for _ in range(arrays.count(count, 0, "the number of steps")):
                self._backpropagate()
                self.steps += 1
                self._values -= self.rate * self._direction()
            if not self.loss() <= 1e6 * (self._first_loss + 1):  # NaN fails this too
                raise ValueError(
                    f"training diverged by step {self.steps}: "
                    f"try a learning rate below {self.rate:g}, or smaller numbers"
                )

    def _direction(self) -> Array:
        if self.optimizer == "gd":
            return self._gradient
        # Adam: a running mean of the gradient, over the root of a running mean of its square.
        self._mean += 0.1 * (self._gradient - self._mean)
        self._square += 0.001 * (self._gradient**2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.999**self.steps)) + 1e-8
        return self._mean / (1 - 0.9**self.steps) / spread

    def _forward(self, inputs: Array) -> tuple[list[Array], list[Array]]:
        """Return each layer's weighted sums, and the inputs followed by each layer's values."""
        sums, values = [], [inputs]
        for (weights, biases), activation in zip(self._layers, self.start.activations):
            sums.append(weights.dot(values[-1]))
            sums[-1] += biases[:, None]
            values.append(activation.function(sums[-1]))
        return sums, values

    def _backpropagate(self) -> None:
        inputs, wanted = self._data
        sums, values = self._forward(inputs)
        output = values[-1]
        # `slope` is the derivative of the loss with respect to the current layer's values.
        if self.task == "regression":
            slope = (output - wanted) * (2 / wanted.size)
        elif len(output) == 1:
            slope = (ACTIVATIONS["sigmoid"].function(output) - wanted) / wanted.size
        else:
            powers = np.exp(output - output.max(axis=0))
            slope = (powers / powers.sum(axis=0) - wanted) / wanted.shape[1]
        for layer in reversed(range(len(sums))):
            weights = self._layers[layer][0]
            weight_gradient, bias_gradient = self._gradients[layer]
            slope *= self.start.activations[layer].derivative(sums[layer])
            slope.dot(values[layer].T, out=weight_gradient)
            slope.sum(axis=1, out=bias_gradient)
            if self.weight_decay:
                weight_gradient += self.weight_decay * weights
            if layer:
                slope = weights.T.dot(slope)

    def _split(self, flat: Array) -> list[tuple[Array, Array]]:
        """Return views of a flat vector, with the shapes of the layers."""
        layers = []
        for inputs, outputs in pairwise(self.start.sizes):
            weights, biases, flat = np.split(flat, [outputs * inputs, outputs * (inputs + 1)])
            layers.append((weights.reshape(outputs, inputs), biases))
        return layers

    def _columns(self, points: ArrayLike, targets: ArrayLike) -> tuple[Array, Array]:
        """Return the points and the wanted outputs, with one column for each point."""
        outputs, classify = self.start.outputs, self.task == "classification"
        inputs = arrays.rows(points, self.start.inputs, "the points")
        wanted = arrays.rows(targets, 1 if classify else outputs, "the targets")
        if len(inputs) != len(wanted) or not len(inputs):
            raise ValueError(f"got {len(inputs)} points and {len(wanted)} targets")
        if classify and not np.isin(wanted, range(max(outputs, 2))).all():
            raise ValueError(f"the targets must be classes from 0 to {max(outputs, 2) - 1}")
        if classify and outputs > 1:
            wanted = np.eye(outputs)[wanted[:, 0].astype(int)]
        return inputs.T.copy(), wanted.T.copy()


@dataclass(frozen=True, eq=False)
class Run:
    """The history of a training run: `networks[i]` is the snapshot after `steps[i]` steps.

    `losses` and `validation_losses` hold each snapshot's loss; the second is empty if no
    points were held out. `network` is the last snapshot. `best` is the one with the lowest
    validation loss, which is early stopping.

    >>> run = train(random_network([1, 2, 1]), [0, 1], [0, 1], steps=100, every=50)
    >>> run.steps, run.network is run.networks[-1]
    (array([  0,  50, 100]), True)
    """

    steps: Array
    networks: list[Network]
    losses: Array
    validation_losses: Array

    @property
    def network(self) -> Network:
        return self.networks[-1]

    @property
    def best(self) -> Network:
        if not len(self.validation_losses):
            raise ValueError("this run held no points out: pass validation= to train")
        return self.networks[self.validation_losses.argmin()]


def split(
    points: ArrayLike, targets: ArrayLike, fraction: float, *, seed: int = 0
) -> tuple[tuple[Array, Array], tuple[Array, Array]]:
    """Hold out a random `fraction` of the points. Return the pairs (kept, held out).

    >>> (x, y), (held_x, held_y) = split(range(10), range(10), 0.3)
    >>> len(x), len(held_x)
    (7, 3)
    """
    x, y = np.asarray(points), np.asarray(targets)
    if len(x) != len(y):
        raise ValueError(f"got {len(x)} points and {len(y)} targets")
    if not 0 < fraction < 1 or not 0 < (size := round(fraction * len(x))) < len(x):
        raise ValueError(f"holding out {fraction} of {len(x)} points would leave one part empty")
    held, kept = np.split(np.random.default_rng(seed).permutation(len(x)), [size])
    return (x[kept], y[kept]), (x[held], y[held])


def train(
    net: Network,
    points: ArrayLike,
    targets: ArrayLike,
    *,
    task: str = "regression",
    steps: int = 1000,
    optimizer: str = "adam",
    rate: float = 0.03,
    weight_decay: float = 0.0,
    validation: float | tuple[ArrayLike, ArrayLike] | None = None,
    every: int = 100,
    seed: int = 0,
) -> Run:
    """Train a copy of `net`, and keep a snapshot at the start, `every` steps, and the end.

    `validation` is a pair (points, targets), or a fraction of the points to hold out, chosen
    by `seed`. Nothing else is random. `Trainer` explains the other options.

    >>> run = train(random_network([1, 1]), [0, 1, 2], [1, 3, 5])
    >>> run.network([10]).round(3)
    array([[21.]])
    """
    if isinstance(validation, int | float):
        (points, targets), validation = split(points, targets, validation, seed=seed)
    trainer = Trainer(
        net, points, targets, task=task, optimizer=optimizer, rate=rate, weight_decay=weight_decay
    )
    marks = [*range(0, arrays.count(steps, 0, "steps"), arrays.count(every, 1, "every")), steps]
    networks, losses, validation_losses = [], [], []
    for mark in marks:
        trainer.step(mark - trainer.steps)
        networks.append(trainer.network())
        losses.append(trainer.loss())
        if validation is not None:
            validation_losses.append(trainer.loss(*validation))
    return Run(np.array(marks), networks, np.array(losses), np.array(validation_losses))
