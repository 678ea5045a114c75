"""A network: a list of affine layers with an activation after each."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.activations import ActivationLike, resolve
from relusite.arrays import Array
from relusite.exchange import files, saved
from relusite.layers import LayerTrace, checked_layers, forward, tangent
from relusite.slices import Plane, spanned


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

    `input_names` and `class_names` are optional, and are kept as tuples. A network that knows
    its inputs' names refuses a DataFrame with other columns, or with them in another order.
    """

    def __init__(
        self,
        layers: Iterable[tuple[ArrayLike, ArrayLike]],
        *,
        activation: ActivationLike | Sequence[ActivationLike] = "relu",
        output_activation: ActivationLike = None,
        input_names: Iterable[str] | None = None,
        class_names: Iterable[Any] | None = None,
    ) -> None:
        self.layers = checked_layers(layers)
        depth = len(self.layers) - 1
        hidden: Any = activation if isinstance(activation, list | tuple) else [activation] * depth
        if len(hidden) != depth:
            raise ValueError(f"got {len(hidden)} activations for {depth} hidden layer(s)")
        self.activations = tuple(resolve(each) for each in [*hidden, output_activation])
        self.inputs: int = self.layers[0][0].shape[1]
        self.sizes = (self.inputs, *(len(biases) for _, biases in self.layers))
        self.outputs = self.sizes[-1]
        self.hidden_units = sum(self.sizes[1:-1])
        self.input_names = arrays.names(input_names, self.inputs, "input_names")
        self.class_names = arrays.names(class_names, max(self.outputs, 2), "class_names")

    def __repr__(self) -> str:
        names = dict.fromkeys(each.name for each in self.activations if each.name != "identity")
        sizes = "-".join(map(str, self.sizes))
        return f"<Network {', '.join([sizes, *names])}>"

    def _repr_svg_(self) -> str | None:
        from relusite.drawing import pictures  # it is built on this module

        return pictures.of_network(self)

    def __call__(self, points: ArrayLike) -> Array:
        _, values = deque(self._forward(points), maxlen=1).pop()  # frees each earlier layer
        return np.ascontiguousarray(values.T)

    def _forward(self, points: ArrayLike) -> Iterator[tuple[Array, Array]]:
        what = f"the points for {self.inputs} input(s)"
        rows = arrays.rows(points, self.inputs, what, self.input_names)
        return forward(self.layers, self.activations, rows.T)

    def trace(self, points: ArrayLike) -> list[LayerTrace]:
        """Return a pair `(sums, values)` for each layer, from the first hidden one to the output.

        They hold the units' weighted sums and their values, with one row for each point.

        >>> hidden, output = Network([([[1], [-1]], [0, 0]), ([[1, 1]], [0])]).trace([-3])
        >>> hidden.sums, hidden.values, output.values
        (array([[-3.,  3.]]), array([[0., 3.]]), array([[3.]]))
        """
        return [LayerTrace(sums.T, values.T) for sums, values in self._forward(points)]

    def pattern(self, point: ArrayLike) -> list[Array]:
        """Return, for each hidden layer, which units are on at `point`: their sum is above 0.

        >>> Network([([[1], [-1]], [0, 0]), ([[1, 1]], [0])]).pattern(-3)
        [array([False,  True])]
        """
        return [sums[0] > 0 for sums, _ in self.trace([self._point(point)])[:-1]]

    def affine(self, point: ArrayLike) -> tuple[Array, Array]:
        """Return the `weights` and `biases` of the affine map that the network is at `point`.

        Throughout that point's region, the output at `x` is `weights @ x + biases`. A unit
        whose sum is exactly 0 counts as off. For a smooth network this is the tangent.

        >>> Network([([[1], [-1]], [-1, 1]), ([[1, 1]], [0])]).affine(-3)  # |x - 1|
        (array([[-1.]]), array([1.]))
        """
        return tangent(self.layers, self.activations, self._point(point))

    def _point(self, point: ArrayLike) -> Array:
        return arrays.point(point, self.inputs, "the point", self.input_names)

    def scores(self) -> Network:
        """Return this network without a smooth output activation that changes no class.

        Class 1 is where a single score is above 0. Of several scores, the largest wins.

        >>> Network([([[1]], [0])], output_activation="sigmoid").scores()([-3])
        array([[-3.]])
        """
        last = self.activations[-1]
        # GELU and SiLU keep a number's sign, but not the order of several.
        if last.leak is not None or (self.outputs > 1 and last.name in ("gelu", "silu")):
            return self
        return self._with(output_activation=None)

    def classify(self, points: ArrayLike) -> Array:
        """Return each point's class: 1 where a single output is above 0, and 0 elsewhere.

        A sigmoid output is compared with ½, and a softplus with ln 2: their values at 0. With
        several outputs the class is the index of the largest, and a tie goes to the lowest.

        >>> Network([([[1]], [-2])]).classify([1, 2, 3])
        array([0, 0, 1])
        """
        scores = self.scores()(points)
        return scores.argmax(axis=1) if self.outputs > 1 else (scores[:, 0] > 0).astype(int)

    def label(self, points: ArrayLike) -> Array:
        """Return the name of each point's class, or its number if the classes have no names.

        >>> Network([([[1]], [-2])], class_names=["low", "high"]).label([1, 3]).tolist()
        ['low', 'high']
        """
        classes = self.classify(points)
        return classes if self.class_names is None else np.array(self.class_names)[classes]

    def up_to(self, layer: int) -> Network:
        """Return the network whose outputs are the units of `layer`, counted from 1.

        >>> net = Network([([[1], [-1]], [0, 0]), ([[1, 1]], [0])])
        >>> net.up_to(1)([-3])
        array([[0., 3.]])
        """
        layer = arrays.count(layer, 1, "the layer")
        if layer > len(self.layers):
            raise ValueError(f"there is no layer {layer}: the network has {len(self.layers)}")
        *hidden, last = self.activations[:layer]
        layers = self.layers[:layer]
        return self._with(
            layers=layers, activation=hidden, output_activation=last, class_names=None
        )

    def with_layers(self, layers: Iterable[tuple[ArrayLike, ArrayLike]]) -> Network:
        """Return a network with these weights and biases, and the same activations.

        It keeps the names of the inputs and of the classes, if there are still as many.

        >>> Network([([[1]], [0])], output_activation="relu").with_layers([([[-1]], [0])])([5])
        array([[0.]])
        """
        net = self._with(layers=layers, input_names=None, class_names=None)
        net.input_names = self.input_names if net.inputs == self.inputs else None
        net.class_names = self.class_names if net.outputs == self.outputs else None
        return net

    def with_names(
        self, *, inputs: Iterable[str] | None = None, classes: Iterable[Any] | None = None
    ) -> Network:
        """Return this network with these names for its inputs or classes. The others stay.

        >>> Network([([[1]], [0])]).with_names(inputs=["mass"]).input_names
        ('mass',)
        """
        return self._with(
            input_names=self.input_names if inputs is None else inputs,
            class_names=self.class_names if classes is None else classes,
        )

    def on(self, plane: Plane) -> Network:
        """Return this network on a `Plane`, as a network whose two inputs are its coordinates.

        >>> net = Network([([[1, 2, 3]], [0])])
        >>> net.on(Plane([0, 0, 0], [0, 0, 5], [0, 5, 0]))([[1, 0], [0, 1]]).ravel()
        array([3., 2.])
        """
        if not isinstance(plane, Plane):
            raise ValueError(f"expected a Plane, not {type(plane).__name__}: use Plane(p, q, r)")
        arrays.same_names(plane.input_names, self.input_names, "the plane")
        origin = arrays.point(plane.origin, self.inputs, "the plane's origin")
        return self._along(origin, plane.axes)

    def slice(self, origin: ArrayLike, first: ArrayLike, second: ArrayLike) -> Network:
        """Return this network on the plane through three points, as a network with two inputs.

        Its inputs (0, 0), (1, 0) and (0, 1) stand for `origin`, `first` and `second`. That
        skews lengths and angles, which `on` keeps.

        >>> net = Network([([[1, 2, 3]], [0])])
        >>> net.slice([1, 0, 0], [0, 1, 0], [0, 0, 1])([[0, 0], [1, 0], [0, 1]]).ravel()
        array([1., 2., 3.])
        """
        start, axes = spanned(self._point(origin), self._point(first), self._point(second))
        return self._along(start, axes)

    def _along(self, origin: Array, axes: Array) -> Network:
        """Return the network whose input `p` stands for this one's input `origin + p @ axes`."""
        weights, biases = self.layers[0]
        first = weights @ axes.T, weights @ origin + biases
        return self._with(layers=[first, *self.layers[1:]], input_names=None)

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
        return saved.encode(self.layers, self.activations, self.input_names, self.class_names)

    @classmethod
    def from_json(cls, text: str | bytes) -> Network:
        """Return the network that `to_json` described.

        >>> Network.from_json(Network([([[2]], [1])]).to_json())([3])
        array([[7.]])
        """
        return cls(**saved.decode(text))

    @staticmethod
    def from_sklearn(model: Any, example: ArrayLike | None = None) -> Network:
        """Copy a fitted `MLPClassifier`, `MLPRegressor` or linear model, with its names.

        It may be inside pipelines, a search such as `GridSearchCV`, or a
        `TransformedTargetRegressor`. Any affine steps are folded into the layers, and any other
        step is refused by name. `example` is some of the data: the copy is checked on every row.

        A classifier's outputs are its scores before the sigmoid or softmax, and
        `net.label(points)` equals `model.predict(points)`.

        >>> from sklearn.neural_network import MLPRegressor
        >>> Network.from_sklearn(MLPRegressor(hidden_layer_sizes=3).partial_fit([[0], [1]], [0, 1]))
        <Network 1-3-1, relu>
        """
        from relusite.exchange import scikit  # it is built on this module

        return scikit.copy_of(model, example)

    @staticmethod
    def from_torch(model: Any, example: ArrayLike | None = None) -> Network:
        """Copy a torch module, as it behaves after `model.eval()`. The model is left as it was.

        Its `forward` may do anything affine between the activations that `Network` has. Any other
        step is refused by name. A final softmax is left out, which changes no class.

        `example` is a batch of inputs, or one input. A convolution needs it, to fix the size of
        the image. The copy takes each input flattened, and is checked on every row of the example.

        >>> from torch import nn
        >>> Network.from_torch(nn.Sequential(nn.Linear(2, 8), nn.ReLU(), nn.Linear(8, 1)))
        <Network 2-8-1, relu>
        """
        from relusite.exchange.pytorch import chain  # it loads torch

        return chain.copy_of(model, example)

    def _with(self, **changes: Any) -> Network:
        """Return a copy, with some of the constructor's arguments changed."""
        parts: dict[str, Any] = {
            "layers": self.layers,
            "activation": self.activations[:-1],
            "output_activation": self.activations[-1],
            "input_names": self.input_names,
            "class_names": self.class_names,
        }
        return type(self)(**parts | changes)


def require_network(net: object) -> None:
    """Tell a caller who passed their own model how to convert it."""
    if not isinstance(net, Network):
        raise ValueError(
            f"expected a Network, not {type(net).__name__}: "
            "convert a model with Network.from_sklearn or Network.from_torch"
        )
