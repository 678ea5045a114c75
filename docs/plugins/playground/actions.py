"""What each of a reader's changes does: a function from one state to the next."""

import math
import re
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from docs.plugins.playground import edits, opening
from docs.plugins.playground.data import SQUARE, Data
from docs.plugins.playground.state import State, random_start
from relusite import leaky_relu
from relusite.activations import ActivationLike
from relusite.arrays import Array
from relusite.drawing.svg import Canvas
from relusite.network import Network

CHANGES: dict[str, Callable[..., State]] = {}
LEAK = 0.1  # enough to see in a picture
STRIDE = 20  # steps between two looks at the clock


def _change(function: Callable[..., State]) -> Callable[..., State]:
    CHANGES[function.__name__] = function
    return function


# Training


def seek(state: State, step: int, seconds: float = 0.05) -> State:
    """Show another step of the run, or get as near to it as there is time for.

    The hyperparameters follow the run's own, unless the reader has just set others.
    """
    run, deadline = state.run, time.perf_counter() + seconds
    step = min(max(step, 0), run.end)
    while run.now.step != step:
        run = run.at_step(state.data, min(step, run.nearest(step).step + STRIDE))
        if time.perf_counter() > deadline:
            break
    recorded = run.hyperparameters(run.now.step)
    if recorded and _follows_recording(state):
        return replace(state, run=run, hyperparameters=recorded)
    return replace(state, run=run)


def _follows_recording(state: State) -> bool:
    return state.hyperparameters == state.run.hyperparameters(state.run.now.step)


@_change
def train(state: State, count: int) -> State:
    """Take steps. A rewound run is followed to its end, unless a hyperparameter changed."""
    goal = state.run.now.step + count
    if state.run.now.step < state.run.end and _follows_recording(state):
        state = seek(state, goal, np.inf)
    if left := goal - state.run.now.step:
        run = state.run.extended(state.data, state.hyperparameters, left)
        return replace(state, run=run, random=False)
    return state


@_change
def rate(state: State, text: str) -> State:
    value = parse_number(text, "the learning rate")
    return replace(state, hyperparameters=state.hyperparameters._replace(rate=value))


@_change
def decay(state: State, text: str) -> State:
    value = parse_number(text, "the weight decay")
    return replace(state, hyperparameters=state.hyperparameters._replace(decay=value))


# The network


@_change
def seed(state: State, text: str | None = None) -> State:
    """Draw new random weights, from this seed or else the next."""
    value = state.seed + 1 if text is None else parse_number(text, "the seed")
    state = replace(state, seed=int(value) if value % 1 == 0 else -1)
    return _reshaped(replace(state, random=True), state.net)


@_change
def activation(state: State, name: str) -> State:
    """Give every hidden layer this activation."""
    kind: ActivationLike = leaky_relu(LEAK) if name == "leaky_relu" else name
    net = Network(state.net.layers, activation=kind, output_activation=state.net.activations[-1])
    return state.edited(net, random=state.random)


@_change
def remove_output_activation(state: State) -> State:
    net = Network(state.net.layers, activation=state.net.activations[:-1])
    return state.edited(net, random=state.random)


@_change
def read_output(state: State, classifies: bool) -> State:
    """Read one output over two inputs as classes, or as values. There must be no points."""
    if len(state.data.points) or (state.net.inputs, state.net.outputs) != (2, 1):
        raise ValueError("clear the points first")
    net = state.net.with_names(inputs=state.data.axes[:2])
    shown = opening.new_state(net, state.title, box=state.data.box, classifies=classifies)
    data = replace(shown.data, dates=state.data.dates[:2])
    return state.edited(shown.net, data=data, random=state.random)


@_change
def weight(state: State, layer: int, unit: int, source: int, text: str) -> State:
    """Set one weight. The `source` after the last input stands for the bias."""
    row = np.column_stack(state.net.layers[layer])[unit]
    row[source] = parse_number(text, "a weight or bias")
    return state.edited(edits.with_row(state.net, layer, unit, row))


@_change
def add_unit(state: State, layer: int) -> State:
    return _reshaped(state, edits.add_unit(state.net, layer, _random_network(state)))


@_change
def remove_unit(state: State, layer: int, unit: int = -1) -> State:
    return state.edited(edits.remove_unit(state.net, layer, unit), random=state.random and unit < 0)


@_change
def add_layer(state: State) -> State:
    return _reshaped(state, edits.add_layer(state.net))


@_change
def remove_layer(state: State) -> State:
    return _reshaped(state, edits.remove_layer(state.net, _random_network(state)))


@_change
def drag(state: State, unit: int, to: list[float], about: list[float] | None = None) -> State:
    pivot = None if about is None else _standard(about)
    return state.edited(edits.drag_line(state.net, unit, state.data.frame, _standard(to), pivot))


@_change
def nudge(state: State, unit: int, move: int = 0, turn: int = 0) -> State:
    return state.edited(edits.nudge_line(state.net, unit, state.data.frame, move, turn))


# The points


@_change
def noise(state: State, text: str) -> State:
    return state.with_data(noise=parse_number(text, "the noise"))


@_change
def click(state: State, at: list[float], label: int = 0, value: str = "") -> State:
    """Add a point at a place in the picture."""
    centre, spread = state.data.frame
    x, y = (centre + spread * _standard(at).clip(-2, 2).round(3)).clip(*state.data.box.T)
    return point(state, x, y, label, value)


@_change
def point(state: State, x: str, y: str, label: int = 0, value: str = "") -> State:
    """Add a point. A classifier's has a `label`, and a surface's has a `value`."""
    data = state.data
    new = [
        _coordinate(data, axis, text) for axis, text in enumerate([x, y, value][: len(data.axes)])
    ]
    return state.with_data(
        points=np.vstack([data.points, new[: data.inputs]]),
        targets=np.append(data.targets, label if data.labels else new[-1]),
    )


@_change
def add_class(state: State) -> State:
    labels = state.data.labels
    names = (f"class {k}" for k in range(len(labels), 2 * len(labels) + 1))
    data = replace(state.data, labels=(*labels, next(n for n in names if n not in labels)))
    return state.edited(edits.add_class(state.net), data=data, random=state.random)


@_change
def clear(state: State) -> State:
    return state.with_data(points=state.data.points[:0], targets=state.data.targets[:0])


# What the changes share


def parse_number(text: str | float, name: str) -> float:
    """Read a number with either minus sign and either decimal mark, or a fraction.

    >>> [parse_number(text, "it") for text in ("−1", "1/2", "0,5", " 2e3")]
    [-1.0, 0.5, 0.5, 2000.0]
    """
    plain = re.sub("[−–]", "-", str(text)).strip()
    shown = plain[:40]
    if re.search(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)", plain):
        either = f"{shown.replace(',', '')} or {shown.replace(',', '.')}"
        raise ValueError(f"{shown} could be {either}: type one of those")
    top, slash, bottom = plain.replace(",", ".").partition("/")
    try:
        value = float(top) / (float(bottom) if slash else 1)
    except ValueError, ZeroDivisionError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"{name} must be a number, such as −0.5 or 1/3, not {shown!r}")
    return value


def _coordinate(data: Data, axis: int, text: str | float) -> float:
    """Read a number or, on an axis of dates, a typed date as days since 1970."""
    if not (data.is_date(axis) and isinstance(text, str)):
        return parse_number(text, data.axes[axis])
    if not re.match(r"\d{4}-\d\d-\d\d", text.strip()):
        raise ValueError(f"{data.axes[axis]} must be a date, such as 2024-03-31")
    return float(np.datetime64(text.strip(), "s").astype(np.int64) / 86_400)


def _standard(place: list[float]) -> Array:
    """Return a place in the picture in standard coordinates."""
    return Canvas(SQUARE).from_screen(place)


def _random_network(state: State) -> edits.RandomNetwork:
    return lambda hidden: random_start(state.data, hidden, state.seed)


def _reshaped(state: State, net: Network) -> State:
    """Go on with `net`. Weights that were merely random are drawn again, to suit its shape."""
    if state.random:
        net = net.with_layers(_random_network(state)(net.sizes[1:-1]).layers)
    return state.edited(net, random=state.random)
