"""A network: a list of affine layers with an activation after each."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.activations import ActivationLike, resolve
from relusite.arrays import Array
from relusite.exchange import files, importers, saved


class Network:
    """A stack of layers `(W, b)`, where each `W` has shape (outputs, inputs).

    `activation` follows every layer but the last. It is one of `"relu"`, `"leaky_relu"`,
    `"sigmoid"`, `"tanh"`, `"elu"`, `"softplus"`, `"gelu"`, `"silu"`, `leaky_relu(leak)` or
    `None`, or a list with one of these for each hidden layer. `output_activation` follows
    the last layer.

    Calling a network maps points of shape (n, inputs) to outputs of shape (n, outputs).
    With one input, a flat list of numbers will do.

    >>> net = Network([([[1], [-1]], [0, 0]), ([[1, 1]], [0])])
    >>> net
    <Network 1-2-1, relu>
    >>> net([-3, 2])
    array([[3.],
           [2.]])
    >>> net.sizes, net.inputs, net.hidden_units, net.outputs
    ((1, 2, 1), 1, 2, 1)

    `net.layers` holds read-only copies of the weights and biases, and `net.activations`
    holds one activation for each layer.
    """

    def __init__(
        self,
        layers: Iterable[tuple[ArrayLike, ArrayLike]],
        *,
        activation: ActivationLike | Sequence[ActivationLike] = "relu",
        output_activation: ActivationLike = None,
    ) -> None:
        self.layers = _checked(layers)
        depth = len(self.layers) - 1
        hidden: Any = activation if isinstance(activation, list | tuple) else [activation] * depth
        if len(hidden) != depth:
            raise ValueError(f"got {len(hidden)} activations for {depth} hidden layer(s)")
        self.activations = tuple(resolve(each) for each in [*hidden, output_activation])
        self.sizes: tuple[int, ...] = (
            self.layers[0][0].shape[1],
            *(len(b) for _, b in self.layers),
        )
        self.inputs, self.outputs = self.sizes[0], self.sizes[-1]
        self.hidden_units = sum(self.sizes[1:-1])

    def __repr__(self) -> str:
        names = dict.fromkeys(each.name for each in self.activations if each.name != "identity")
        return f"<Network {', '.join(['-'.join(map(str, self.sizes)), *names])}>"

    def _repr_svg_(self) -> str | None:
        from relusite.drawing import pictures  # it is built on this module

        return pictures.of_network(self)

    def __call__(self, points: ArrayLike) -> Array:
        values = arrays.rows(points, self.inputs, f"the points for {self.inputs} input(s)")
        for (weights, biases), activation in zip(self.layers, self.activations):
            values = activation(values @ weights.T + biases)
        return values

    def classify(self, points: ArrayLike) -> Array:
        """Return each point's class: 1 where a single output is above 0, and 0 elsewhere.

        A sigmoid output is compared with ½. With several outputs the class is the index
        of the largest, and a tie goes to the lowest index.

        >>> Network([([[1]], [-2])]).classify([1, 2, 3])
        array([0, 0, 1])
        """
        values = self(points)
        if self.outputs > 1:
            return values.argmax(axis=1)
        return (values[:, 0] > (0.5 if self.activations[-1].name == "sigmoid" else 0)).astype(int)

    def up_to(self, layer: int) -> Network:
        """Return the network whose outputs are the units of `layer`, counted from 1.

        >>> net = Network([([[1], [-1]], [0, 0]), ([[1, 1]], [0])])
        >>> net.up_to(1)([-3])
        array([[0., 3.]])
        """
        if arrays.count(layer, 1, "the layer") > len(self.layers):
            raise ValueError(f"there is no layer {layer}: the network has {len(self.layers)}")
        return self._from_parts(self.layers[:layer], self.activations[:layer])

    def with_layers(self, layers: Iterable[tuple[ArrayLike, ArrayLike]]) -> Network:
        """Return a network with these weights and biases, and the same activations.

        >>> Network([([[1]], [0])], output_activation="relu").with_layers([([[-1]], [0])])([5])
        array([[0.]])
        """
        return self._from_parts(layers, self.activations)

    def slice(self, origin: ArrayLike, first: ArrayLike, second: ArrayLike) -> Network:
        """Return this network on the plane through three points, as a network with two inputs.

        Its inputs (0, 0), (1, 0) and (0, 1) stand for `origin`, `first` and `second`.

        >>> net = Network([([[1, 2, 3]], [0])])
        >>> net.slice([1, 0, 0], [0, 1, 0], [0, 0, 1])([[0, 0], [1, 0], [0, 1]]).ravel()
        array([1., 2., 3.])
        """
        p, q, r = (arrays.point(each, self.inputs, "a point") for each in (origin, first, second))
        axes = np.column_stack([q - p, r - p])
        if not axes.any(axis=0).all() or np.linalg.matrix_rank(axes / abs(axes).max(axis=0)) < 2:
            raise ValueError("the three points lie on one line, so they do not fix a plane")
        weights, biases = self.layers[0]
        return self.with_layers([(weights @ axes, weights @ p + biases), *self.layers[1:]])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the network as JSON. If this fails, a file already at `path` stays as it was.

        >>> import os, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = os.path.join(folder, "net.json")
        ...     Network([([[0.1]], [0])]).save(path)
        ...     Network.load(path)([1])
        array([[0.1]])
        """
        files.write_whole(path, self.to_json().encode())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Network:
        """Read a network that `save` wrote or the playground downloaded.

        >>> import os
        >>> Network.load(os.devnull)  # doctest: +ELLIPSIS
        Traceback (most recent call last):
        ValueError: ...: not a saved network: it is not JSON (...)
        """
        try:
            with open(path, "rb") as file:
                return cls.from_json(file.read(saved.MAX_BYTES + 1))
        except ValueError as error:
            raise ValueError(f"{os.fspath(path)}: {error}") from None

    def to_json(self) -> str:
        """Return the text that `save` writes.

        >>> print(Network([([[2]], [1])]).to_json())
        {"format": "relusite-network", "version": 1, "layers":
            [{"weights": [[2.0]], "biases": [1.0], "activation": "identity"}]}
        """
        return saved.encode(self.layers, self.activations)

    @classmethod
    def from_json(cls, text: str | bytes) -> Network:
        """Return the network that `to_json` described.

        >>> Network.from_json(Network([([[2]], [1])]).to_json())([3])
        array([[7.]])
        """
        return cls._from_parts(*saved.decode(text))

    @classmethod
    def from_sklearn(cls, model: Any) -> Network:
        """Copy a fitted `MLPClassifier` or `MLPRegressor`.

        A pipeline that has `StandardScaler` or `MinMaxScaler` steps before the MLP works too.
        A classifier's outputs are its scores before the sigmoid or softmax, so
        `model.classes_[net.classify(points)]` equals `model.predict(points)`.

        >>> from sklearn.neural_network import MLPRegressor
        >>> Network.from_sklearn(MLPRegressor(hidden_layer_sizes=3).partial_fit([[0], [1]], [0, 1]))
        <Network 1-3-1, relu>
        """
        return cls._from_parts(*importers.sklearn_parts(model))

    @classmethod
    def from_torch(cls, model: Any) -> Network:
        """Copy a `torch.nn.Sequential`, as it behaves after `model.eval()`.

        It may hold `Linear`, `BatchNorm1d`, `Dropout`, `Flatten`, `Identity`, other
        `Sequential`s, and the activations that `Network` has. Any other layer is refused by name.

        >>> from torch import nn
        >>> Network.from_torch(nn.Sequential(nn.Linear(2, 8), nn.ReLU(), nn.Linear(8, 1)))
        <Network 2-8-1, relu>
        """
        return cls._from_parts(*importers.torch_parts(model))

    @classmethod
    def _from_parts(cls, layers: Iterable[Any], activations: Sequence[ActivationLike]) -> Network:
        return cls(layers, activation=activations[:-1], output_activation=activations[-1])


def require_network(net: object) -> None:
    """Tell a caller who passed their own model how to convert it."""
    if not isinstance(net, Network):
        raise ValueError(
            f"expected a Network, not {type(net).__name__}: "
            "convert a model with Network.from_sklearn or Network.from_torch"
        )


def _checked(layers: Iterable[tuple[ArrayLike, ArrayLike]]) -> tuple[tuple[Array, Array], ...]:
    """Return the layers as read-only arrays, once their shapes are known to fit."""
    checked: list[tuple[Array, Array]] = []
    for number, layer in enumerate(layers, 1):
        where = f"layer {number}:"
        try:
            raw_weights, raw_biases = layer
        except (TypeError, ValueError):
            raise ValueError(f"{where} expected a pair (weights, biases)") from None
        weights = arrays.finite(raw_weights, f"{where} the weights")
        biases = np.atleast_1d(arrays.finite(raw_biases, f"{where} the biases"))
        if weights.ndim != 2 or weights.size == 0:
            raise ValueError(
                f"{where} the weights need shape (outputs, inputs), not {weights.shape}"
            )
        outputs, inputs = weights.shape
        if biases.shape != (outputs,):
            raise ValueError(
                f"{where} the weights have {outputs} row(s), one for each unit, "
                f"but the biases have shape {biases.shape}"
            )
        if checked and inputs != len(checked[-1][1]):
            raise ValueError(
                f"{where} the weights take {inputs} input(s), "
                f"but layer {number - 1} gives {len(checked[-1][1])}"
            )
        weights.flags.writeable = biases.flags.writeable = False
        checked.append((weights, biases))
    if not checked:
        raise ValueError("a network needs at least one layer")
    return tuple(checked)
