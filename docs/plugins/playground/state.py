"""Everything that the playground shows, as one value that is replaced and never changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from docs.plugins.playground.data import MAX_CLASSES, Data
from docs.plugins.playground.recording import Hyperparameters, Recording
from relusite.activations import ActivationLike
from relusite.network import Network
from relusite.training import random_network

MAX_LAYERS = 8  # hidden ones
MAX_UNITS = 128  # in a layer
MAX_WEIGHTS = 20_000
MAX_BYTES = 10_000_000  # of a file, or of a link once unpacked


@dataclass(frozen=True, eq=False)
class State:
    """A task's title, its points, and the training run that holds its network.

    The network is always in the data's own coordinates, so a downloaded one works on the
    reader's data. It is `random` until the reader trains it or edits a weight. `work` is the
    name under which the page keeps the state; it is empty until there is a change.

    >>> from docs.plugins.playground.presets import preset
    >>> state = preset("Circle")
    >>> state.random, state.edited(state.net).random
    (True, False)
    """

    title: str
    data: Data
    run: Recording
    hyperparameters: Hyperparameters = Hyperparameters()
    seed: int = 0
    random: bool = False
    work: str = ""

    def __post_init__(self) -> None:
        require_room(self.net)
        bent_scores = self.data.labels and self.net.activations[-1].leak != 1
        if not shapes_match(self.net, self.data) or bent_scores:
            raise ValueError("the network does not suit the points")
        self.hyperparameters.checked()
        if any(not isinstance(s, int) or not 0 <= s < 10**9 for s in (self.seed, self.data.seed)):
            raise ValueError("the seed must be a whole number from 0 to 999,999,999")

    @property
    def net(self) -> Network:
        return self.run.now.net

    def edited(self, net: Network, random: bool = False, **changes: Any) -> State:
        """Return a state whose run starts anew from `net`."""
        return replace(self, run=Recording.starting(net), random=random, **changes)

    def with_data(self, **changes: Any) -> State:
        """Return a state whose run starts anew on other points, from the present network."""
        return self.edited(self.net, data=replace(self.data, **changes), random=self.random)

    def named_network(self) -> Network:
        """Return the network, with the names of its classes and of a table's columns.

        A surface always names its inputs, which marks it as no classifier when it is opened.

        >>> from docs.plugins.playground.presets import preset
        >>> preset("Diamond").named_network().label([[0, 0]]).tolist()
        ['inside']
        """
        data = self.data
        inputs = data.axes[: data.inputs] if data.axes != ("x", "y") else ()
        return self.net.with_names(inputs=_if_distinct(inputs), classes=_if_distinct(data.labels))


def _if_distinct(names: tuple[str, ...]) -> tuple[str, ...] | None:
    return names if 0 < len(names) == len(set(names)) else None


def random_start(
    data: Data, hidden: Sequence[int], seed: int = 0, activation: ActivationLike = "relu"
) -> Network:
    """Return a network with these hidden layers, and random weights that suit the data.

    >>> from docs.plugins.playground.presets import preset
    >>> random_start(preset("Three classes").data, [5], activation="tanh")
    <Network 2-5-3, tanh>
    """
    outputs = len(data.labels) if len(data.labels) > 2 else 1
    net = random_network([data.inputs, *hidden, outputs], seed=seed, activation=activation)
    return data.scaling(net).original(net)


def shapes_match(net: Network, data: Data) -> bool:
    """Say whether the network has as many inputs and outputs as the data needs.

    >>> from docs.plugins.playground.presets import preset
    >>> shapes_match(preset("XOR").net, preset("Three classes").data)
    False
    """
    if data.labels:
        return net.inputs == data.inputs == 2 and len(data.labels) == max(net.outputs, 2)
    return net.inputs == data.inputs and net.outputs == 1


def require_room(net: Network) -> None:
    """Refuse a network that the playground cannot show.

    >>> require_room(random_network([3, 1]))
    Traceback (most recent call last):
    ValueError: the playground needs 1 or 2 inputs, and this network has 3
    """
    hidden = net.sizes[1:-1]
    if net.inputs > 2:
        raise ValueError(f"the playground needs 1 or 2 inputs, and this network has {net.inputs}")
    if net.inputs == 1 and net.outputs > 1:
        raise ValueError(f"a curve needs 1 output, and this network has {net.outputs}")
    if net.outputs > MAX_CLASSES:
        raise ValueError(f"the playground has room for {MAX_CLASSES} classes")
    if len(hidden) > MAX_LAYERS or max(hidden, default=0) > MAX_UNITS:
        raise ValueError(
            f"the playground has room for {MAX_LAYERS} hidden layers of {MAX_UNITS} units"
        )
    if sum(weights.size for weights, _ in net.layers) > MAX_WEIGHTS:
        raise ValueError(f"the playground has room for {MAX_WEIGHTS:,} weights")
