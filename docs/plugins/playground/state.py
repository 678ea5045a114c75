"""Everything that the playground shows, as one value that is replaced and never changed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from docs.plugins.playground.data import MAX_CLASSES, Data
from docs.plugins.playground.run import Pace, Run
from relusite.activations import ActivationLike
from relusite.network import Network
from relusite.training import random_network

MAX_LAYERS = 8  # hidden ones
MAX_UNITS = 128  # in a layer
MAX_WEIGHTS = 20_000
MAX_BYTES = 10_000_000  # of a file, or of a link once unpacked


@dataclass(frozen=True, eq=False)
class State:
    """A network with one input fits a curve. One with two inputs classifies.

    The network is always in the data's own coordinates, so a downloaded one works on the
    reader's data. It is `random` while it is just as `seed` drew it, and so is nobody's work.
    `work` is the name under which the page keeps the state; it is empty until there is a change.

    >>> from docs.plugins.playground.presets import preset
    >>> state = preset("Circle")
    >>> state.random, state.edited(state.net).random
    (True, False)
    """

    title: str
    data: Data
    run: Run
    pace: Pace = Pace()
    seed: int = 0
    random: bool = False
    work: str = ""

    def __post_init__(self) -> None:
        require_room(self.net)
        if not suits(self.net, self.data) or self.net.activations[-1].leak != 1:
            raise ValueError("the network does not suit the points")
        self.pace.checked()
        if any(not isinstance(s, int) or not 0 <= s < 10**9 for s in (self.seed, self.data.seed)):
            raise ValueError("the seed must be a whole number from 0 to 999,999,999")

    @property
    def net(self) -> Network:
        return self.run.now.net

    def edited(self, net: Network, random: bool = False, **changes: Any) -> State:
        """Return a state whose run starts anew from `net`."""
        return replace(self, run=Run.starting(net), random=random, **changes)

    def with_data(self, **changes: Any) -> State:
        """Return a state whose run starts anew on other points, from the present network."""
        return self.edited(self.net, data=replace(self.data, **changes), random=self.random)


def drawn(
    data: Data, hidden: Sequence[int], seed: int = 0, kind: ActivationLike = "relu"
) -> Network:
    """Return a network with these hidden layers, and random weights that suit the data.

    >>> from docs.plugins.playground.presets import preset
    >>> drawn(preset("Three classes").data, [5], kind="tanh")
    <Network 2-5-3, tanh>
    """
    classes = len(data.labels)
    sizes = [data.points.shape[1], *hidden, classes if classes > 2 else 1]
    return data.scaling.original(random_network(sizes, seed=seed, activation=kind))


def suits(net: Network, data: Data) -> bool:
    """Say whether the network has the inputs and the outputs that the data needs.

    >>> from docs.plugins.playground.presets import preset
    >>> suits(preset("XOR").net, preset("Three classes").data)
    False
    """
    return (net.inputs, len(data.labels)) == (data.points.shape[1], class_count(net))


def class_count(net: Network) -> int:
    """Return how many classes a network tells apart. A curve has none.

    >>> class_count(random_network([2, 1])), class_count(random_network([1, 1]))
    (2, 0)
    """
    return 0 if net.inputs == 1 else max(net.outputs, 2)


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
