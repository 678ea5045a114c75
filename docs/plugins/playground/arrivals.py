"""Networks and points that come from outside, and how they meet what is already there."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from docs.plugins.playground import edits
from docs.plugins.playground.data import Data, around
from docs.plugins.playground.run import Run
from docs.plugins.playground.state import State, class_count, drawn, require_room, suits
from relusite import arrays
from relusite.arrays import Array
from relusite.drawing import framing
from relusite.network import Network


def of_network(
    net: Network,
    title: str,
    points: ArrayLike = (),
    targets: ArrayLike = (),
    box: ArrayLike | None = None,
) -> State:
    """Return a state that shows a network. By default the box fits the points, or else the network.

    >>> of_network(Network([([[1, 1]], [0])], class_names=["no", "yes"]), "Mine").data.labels
    ('no', 'yes')
    """
    require_room(net)
    numbered = [f"class {k}" for k in range(class_count(net))]
    labels = tuple(map(str, numbered and (net.class_names or numbered)))
    axes = (*(net.input_names or "xy"[: net.inputs]), "y")[:2]
    net = net.scores() if labels else net
    if net.activations[-1].leak != 1:  # the output's activation becomes one more layer
        last = np.eye(net.outputs), np.zeros(net.outputs)
        net = Network([*net.layers, last], activation=net.activations)
    x, y = rows(points, net.inputs, "the points"), rows(targets, 1, "the targets")[:, 0]
    if len(x) != len(y):
        raise ValueError(f"got {len(x)} points and {len(y)} targets")
    home = _box(net, x, y) if box is None else arrays.rows(box, 2, "the box")
    bare = Network(net.layers, activation=net.activations[:-1])  # the names live in the data
    return State(title, Data(x, y, home, labels, axes), Run.starting(bare))


def with_network(state: State, net: Network, title: str) -> tuple[State, str]:
    """Open a network over the present points, if they suit it. Also return a note on that."""
    opened = of_network(net, title)
    data = _numbered_as(state.data, opened.data.labels)
    note = f"Opened {title}."
    if net.inputs == 2 and net.scores() is not net:
        note += f" Its last {net.activations[-1].name} changes no class, and is left off."
    if len(data.points) and suits(opened.net, data) and _agrees(net, data, bool(state.work)):
        return state.edited(opened.net, data=data, title=title), note
    if len(data.points) and state.work:
        note += " Your points do not suit it. Undo brings them back, and they are kept under Task."
    if net.input_names:
        note += f" Open a table with {' and '.join(net.input_names)} to see it on its points."
    return opened, note


def with_points(state: State, data: Data, title: str) -> tuple[State, str]:
    """Open points under the present network, if it suits them. Also return a note on that."""
    matched = _numbered_as(data, state.data.labels)
    if not state.random and suits(state.net, matched):
        note = "Your network is unchanged. To learn these points afresh, press New weights."
        return state.edited(state.net, data=matched, title=title), note
    net = drawn(data, state.net.sizes[1:-1], state.seed, edits.activation(state.net))
    note = (
        "These columns need other inputs or outputs, so this is a new network. "
        "Cancel or Undo brings yours back."
    )
    return state.edited(net, data=data, title=title, random=True), "" if state.random else note


def rows(values: ArrayLike, width: int, name: str) -> Array:
    """Return `values` with shape (n, width), where n may be 0.

    >>> rows([], 2, "the points").shape
    (0, 2)
    """
    found = arrays.finite(values, name)
    return arrays.rows(found, width, name) if found.size else np.empty((0, width))


def _agrees(net: Network, data: Data, is_own: bool) -> bool:
    """Say whether the points have the network's names. Classes 0, 1, … suit a reader's own."""
    classes = [_plain(str(name)) for name in net.class_names or ()] if data.labels else []
    numbered = all(name in (f"{k}", f"class {k}") for k, name in enumerate(classes))
    same_classes = classes in ([], list(map(_plain, data.labels))) or (numbered and is_own)
    return same_classes and all(a == b for a, b in zip(net.input_names or (), data.axes))


def _plain(name: str) -> str:
    return name.casefold().removesuffix(".0")


def _numbered_as(data: Data, labels: Sequence[str]) -> Data:
    """If a network knows these classes by name, give them the numbers that it uses."""
    known, names = list(map(_plain, labels)), list(map(_plain, data.labels))
    if not names or names == known or not set(names) <= set(known):
        return data
    numbers = np.array([known.index(name) for name in names])
    return replace(data, targets=numbers[data.targets.astype(int)], labels=tuple(labels))


def _box(net: Network, points: Array, targets: Array) -> Array:
    if len(points):
        return around(np.column_stack([points, targets])[:, :2])
    if net.inputs == 2:
        return framing.box(net)
    across = framing.span(framing.kinks(net, 4000))
    values = net(np.linspace(*across, 401))
    return np.array([across, around(values)[0]])
