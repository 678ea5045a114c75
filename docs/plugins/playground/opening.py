"""Opens a saved network or a table's points, and decides whether the two belong together."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from docs.plugins.playground import edits
from docs.plugins.playground.data import Data, box_around
from docs.plugins.playground.recording import Hyperparameters, Recording
from docs.plugins.playground.state import State, random_start, require_room, shapes_match
from relusite import arrays, labels
from relusite.arrays import Array
from relusite.drawing import framing, outlines
from relusite.network import Network

PLACEHOLDER = re.compile(r"[xyf]|(column |class )?\d+(\.0)?")  # names that say nothing of the data
MIN_SKILL = 0.25  # below this, `skill` is no sign that a network was made for some points


def new_state(
    net: Network,
    title: str,
    points: ArrayLike = (),
    targets: ArrayLike = (),
    box: ArrayLike | None = None,
    classifies: bool | None = None,
) -> State:
    """Return a state that shows a network. By default the box fits the points, or else the network.

    >>> new_state(Network([([[1, 1]], [0])], class_names=["no", "yes"]), "Mine").data.labels
    ('no', 'yes')
    """
    require_room(net)
    x, y = rows(points, net.inputs, "the points"), rows(targets, 1, "the targets")[:, 0]
    if len(x) != len(y):
        raise ValueError(f"got {len(x)} points and {len(y)} targets")
    if classifies is None:
        classifies = _is_classifier(net, y)
    classes = _class_names(net) if classifies else ()
    axes = net.input_names or tuple("xy"[: net.inputs])
    if not classifies:
        axes += ("y" if net.inputs == 1 else "f",)
    if box is not None:
        home = arrays.rows(box, 2, "the box")
    elif len(x):
        home = box_around(x if classifies else np.column_stack([x, y]))
    else:
        home = _input_ranges(net)
    if len(home) == len(axes) - 1 and not classifies:
        home = np.vstack([home, box_around(net(_samples(home)))])
    data = Data(x, y, home, classes, axes)
    return State(title, data, Recording.starting(_trainable(net, data)))


def with_network(state: State, net: Network, title: str) -> tuple[State, str]:
    """Open a network, over the present points if they can be its own. Also return a note."""
    opened = new_state(net, title)
    data = aligned(state.data, net) if len(state.data.points) else None
    notes = [f"Opened {title}."]
    if data and _keeps_points(state, data, net, opened.data.kind):
        opened = state.edited(_trainable(net, data), data=data, title=title)
    else:
        if len(state.data.points) and state.work:
            notes.append(
                "Your points do not suit it. Undo brings them back, and they are kept under Task."
            )
        if net.input_names:
            notes.append(f"Open a table with {' and '.join(net.input_names)} to see its points.")
        if opened.data.kind == "surface":
            notes.append("It names no classes, so it shows as values. Change that under Points.")
    last = net.activations[-1]
    if len(opened.net.layers) > len(net.layers):
        notes.append(f"Its last {last.name} shows as one more layer.")
    elif opened.net.activations[-1] != last:
        notes.append(f"Its last {last.name} changes no class, and is left off.")
    return opened, " ".join(notes)


def with_points(state: State, data: Data, title: str) -> tuple[State, str]:
    """Open points, under the present network if it was made for them. Also return a note."""
    if own := own_points(state, data):
        note = "Your network is unchanged. To learn these points afresh, press New weights."
        return state.edited(_trainable(state.net, own), data=own, title=title), note
    net = random_start(data, state.net.sizes[1:-1], state.seed, edits.hidden_activation(state.net))
    fresh = state.edited(net, data=data, title=title, random=True)
    if state.random:
        return fresh, ""
    back = "It is kept under Task." if state.work else "Undo brings it back."
    note = f"Your network was made for other data, so these points get new weights. {back}"
    return replace(fresh, hyperparameters=Hyperparameters()), note


def own_points(state: State, data: Data) -> Data | None:
    """Return `data` aligned with the state's network, if that network was made for such points.

    Their names show that or, where names cannot, how well the network predicts them.
    """
    if state.random:
        return None
    if data.kind != state.data.kind and len(state.data.points):
        return None  # with no points, the kind was only a guess
    own = aligned(data, state.named_network())
    if own and (_names_agree(state.data, own, data.labels) or skill(state.net, own) > MIN_SKILL):
        return own
    return None


def aligned(data: Data, net: Network) -> Data | None:
    """Return `data` with its inputs and classes in the network's order, if it has such classes."""
    if net.input_names and net.input_names == data.axes[1::-1]:
        order = [1, 0, *range(2, len(data.axes))]
        data = replace(
            data,
            points=data.points[:, ::-1],
            home=data.home[order],
            axes=tuple(data.axes[k] for k in order),
            dates=tuple(data.is_date(k) for k in order),
        )
    classes = _class_names(net)
    if not data.labels:
        return data if shapes_match(net, data) and _are_placeholders(classes) else None
    names = _without_prefix(data.labels)
    if numbers := labels.match(names, _without_prefix(classes)):
        targets = np.array([numbers[name] for name in names])[data.targets.astype(int)]
        data = replace(data, targets=targets, labels=classes)
    elif not _are_placeholders(classes):
        return None
    return data if shapes_match(net, data) else None


def skill(net: Network, data: Data) -> float:
    """Return the share of a constant answer's error that the network removes. For values it is R².

    >>> from docs.plugins.playground.presets import preset
    >>> skill(preset("XOR").net, preset("XOR").data)
    1.0
    """
    if data.labels:
        error = np.sum(net.classify(data.points) != data.targets)
        baseline = len(data.targets) - np.bincount(data.targets.astype(int)).max()
    else:
        error = np.mean((net(data.points)[:, 0] - data.targets) ** 2)
        baseline = np.var(data.targets)
    return float(1 - error / baseline) if baseline and np.isfinite(error) else 0.0


def rows(values: ArrayLike, width: int, name: str) -> Array:
    """Return `values` with shape (n, width), where n may be 0.

    >>> rows([], 2, "the points").shape
    (0, 2)
    """
    found = arrays.finite(values, name)
    return arrays.rows(found, width, name) if found.size else np.empty((0, width))


def _keeps_points(state: State, data: Data, net: Network, kind: str) -> bool:
    """Say whether a network that is being opened should show over `data`, the aligned points.

    No name may differ. A preset's points must also be of the network's kind, and have its classes.
    """
    if net.input_names not in (None, data.axes[: data.inputs]):
        return False
    if net.class_names and data.kind == "surface":
        return False
    if net.class_names and data.labels and not state.work:
        return data.labels == _class_names(net)
    return data.kind == kind or bool(state.work)


def _names_agree(known: Data, new: Data, new_labels: Sequence[str]) -> bool:
    """Say whether new points have the names of the known ones, and those are real names."""
    count = known.inputs
    if known.axes[:count] != new.axes[:count] or known.kind != new.kind:
        return False
    if _are_placeholders(known.labels) != _are_placeholders(new_labels):
        return False
    if known.axes != new.axes and len(known.points):
        return False  # the values are another column's. A saved network does not name that one.
    return not _are_placeholders([*known.axes, *known.labels])


def _are_placeholders(names: Sequence[str]) -> bool:
    return all(PLACEHOLDER.fullmatch(name) for name in names)


def _class_names(net: Network) -> tuple[str, ...]:
    numbered = [f"class {k}" for k in range(max(net.outputs, 2))]
    return tuple(map(str, net.class_names or numbered))


def _without_prefix(names: Sequence[str]) -> list[Any]:
    """Return class names with "class 1" and "1" as the number 1."""
    plain = [name.removeprefix("class ") for name in names]
    return [int(name) if name.isdecimal() else name for name in plain]


def _is_classifier(net: Network, targets: Array) -> bool:
    """Say whether to read a network's output as classes, and not as values.

    One output over two inputs could be either. With no targets and no names to go by, it gives
    classes if a boundary is in view.
    """
    if net.inputs == 1:
        return False
    if net.outputs > 1 or net.class_names:
        return True
    if len(targets):
        return bool(np.isin(targets, (0, 1)).all())
    return not net.input_names and bool(np.ptp(net.classify(_samples(_input_ranges(net)))))


def _trainable(net: Network, data: Data) -> Network:
    """Return the network without its names, which the data holds, and fit to learn that data.

    A classifier is trained on plain scores. So its last activation is left off if that changes
    no class, and otherwise becomes a hidden layer.
    """
    if data.labels:
        net = net.scores()
    layers, (*hidden, last) = list(net.layers), net.activations
    if not data.labels:
        return Network(layers, activation=hidden, output_activation=last)
    keeps_order = last.leak is not None and last.leak > 0
    keeps_sign = last.leak == 0 and net.outputs == 1
    if not (keeps_order or keeps_sign):
        layers.append((np.eye(net.outputs), np.zeros(net.outputs)))
        hidden.append(last)
    return Network(layers, activation=hidden)


def _input_ranges(net: Network) -> Array:
    if net.inputs == 2:
        return framing.box(net)
    return np.array([framing.span(framing.kinks(net, 4000))])


def _samples(ranges: Array) -> Array:
    """Return evenly spaced points in the ranges of one input or two."""
    if len(ranges) == 2:
        return outlines.grid(ranges, 41)
    low, high = ranges[0]
    return np.linspace(low, high, 401)
