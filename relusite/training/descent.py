"""The arithmetic of training: backpropagation, gradient descent and Adam."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import numpy as np

from relusite import arrays
from relusite.arrays import Array
from relusite.layers import Layer, forward, product
from relusite.network import Network
from relusite.training.tasks import Loss


class Descent:
    """The weights of a network that is being trained, with its data.

    `inputs` and `wanted` have one column for each point. Given stacks of them, it trains a stack
    of networks that have the sizes and activations of `net`. On a small network most of a step's
    time is the fixed cost of NumPy's calls, which a stack pays only once.
    """

    def __init__(self, net: Network, loss: Loss, inputs: Array, wanted: Array) -> None:
        self.net, self.loss, self.inputs, self.wanted = net, loss, inputs, wanted
        # One flat vector holds every number, so that a step is a few operations on it.
        size = sum(weights.size + biases.size for weights, biases in net.layers)
        self.state = np.zeros((3, *inputs.shape[:-2], size))
        self._values, self._mean, self._square = self.state
        self._gradient = np.zeros_like(self._values)
        self.layers, self._gradients = self._split(self._values), self._split(self._gradient)

    def __deepcopy__(self, memo: object) -> Descent:
        """Copied one by one, the layers would no longer be views of the state."""
        twin = Descent(self.net, self.loss, self.inputs, self.wanted)
        twin.go_to(self.steps, self.state)
        return twin

    def go_to(self, steps: int, state: Array) -> None:
        """Take up a state: the weights, and Adam's two running means."""
        self.steps, self.state[:] = steps, state
        self._trace = self._forward(self.inputs)

    def step(self, count: int, optimizer: str, rate: float, weight_decay: float) -> None:
        arrays.reuse_memory()
        for _ in range(count):
            self._backpropagate(weight_decay)
            self.steps += 1
            self._values -= rate * (self._adam() if optimizer == "adam" else self._gradient)
            self._trace = self._forward(self.inputs)

    def terms(self, data: tuple[Array, Array] | None = None) -> Array:
        """Return the terms whose mean is the loss, on the training data or on other columns."""
        if data is None:
            return self.loss.terms(self._trace[-1][1], self.wanted)
        return self.loss.terms(self._forward(data[0])[-1][1], data[1])

    def gradients(self, weight_decay: float) -> list[Layer]:
        self._backpropagate(weight_decay)
        return self._split(self._gradient.copy())

    def _adam(self) -> Array:
        """Return a running mean of the gradient, over the root of a running mean of its square."""
        self._mean += 0.1 * (self._gradient - self._mean)
        self._square += 0.001 * (self._gradient**2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.999**self.steps)) + 1e-8
        return self._mean / (1 - 0.9**self.steps) / spread

    def _forward(self, inputs: Array) -> list[tuple[Array, Array]]:
        """Return each layer's weighted sums and values."""
        return list(forward(self.layers, self.net.activations, inputs))

    def _backpropagate(self, weight_decay: float) -> None:
        # `slope` is the derivative of the loss with respect to the current layer's values.
        slope = self.loss.slope(self._trace[-1][1], self.wanted)
        for layer in reversed(range(len(self.layers))):
            weights, activation = self.layers[layer][0], self.net.activations[layer]
            weight_gradient, bias_gradient = self._gradients[layer]
            if activation.leak != 1:
                slope *= activation.derivative(self._trace[layer][0])
            inputs = self._trace[layer - 1][1] if layer else self.inputs
            product(slope, inputs.mT, weight_gradient)
            np.add.reduce(slope, axis=-1, out=bias_gradient)
            if weight_decay:
                weight_gradient += weight_decay * weights
            if layer:
                slope = product(weights.mT, slope)

    def _split(self, flat: Array) -> list[Layer]:
        """Return views of a flat vector, with the shapes of the layers."""
        layers = []
        for inputs, outputs in pairwise(self.net.sizes):
            size = outputs * inputs
            weights = flat[..., :size].reshape(*flat.shape[:-1], outputs, inputs)
            layers.append((weights, flat[..., size : size + outputs]))
            flat = flat[..., size + outputs :]
        return layers


@contextmanager
def stacked(descents: Sequence[Descent]) -> Iterator[Descent]:
    """Yield several descents as one stack. At the end, each takes up its part of the state."""
    first = descents[0]
    if len(descents) == 1:  # which is quicker as it is
        yield first
        return
    inputs = np.stack([each.inputs for each in descents])
    wanted = np.stack([each.wanted for each in descents])
    stack = Descent(first.net, first.loss, inputs, wanted)
    stack.go_to(first.steps, np.stack([each.state for each in descents], axis=1))
    yield stack
    for place, descent in enumerate(descents):
        descent.go_to(stack.steps, stack.state[:, place])
