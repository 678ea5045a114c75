"""What each of a reader's changes does: a function from one state to the next."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from docs.plugins.playground import edits, typed
from docs.plugins.playground.data import SQUARE
from docs.plugins.playground.run import Pace
from docs.plugins.playground.state import State, drawn
from relusite import leaky_relu
from relusite.activations import ActivationLike
from relusite.arrays import Array
from relusite.drawing.canvas import Canvas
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

    The pace follows the run's own, unless the reader has just set another.
    """
    run, deadline = state.run, time.perf_counter() + seconds
    step = min(max(step, 0), run.end)
    while run.now.step != step:
        run = run.moved(state.data, min(step, run.nearest(step).step + STRIDE))
        if time.perf_counter() > deadline:
            break
    follows = state.pace == state.run.pace(state.run.now.step)
    return replace(state, run=run, pace=(follows and run.pace(run.now.step)) or state.pace)


@_change
def train(state: State, count: int) -> State:
    """Take steps. A rewound run is followed to its end, unless the pace has changed."""
    run, goal = state.run, state.run.now.step + count
    if state.pace == run.pace(run.now.step):
        state = seek(state, goal, np.inf)
    if left := goal - state.run.now.step:
        return replace(state, run=state.run.extended(state.data, state.pace, left), random=False)
    return state


@_change
def rate(state: State, text: str) -> State:
    return replace(state, pace=Pace(typed.number(text, "the learning rate"), state.pace.decay))


@_change
def decay(state: State, text: str) -> State:
    return replace(state, pace=Pace(state.pace.rate, typed.number(text, "the weight decay")))


# The network


@_change
def seed(state: State, text: str | None = None) -> State:
    """Draw new random weights, from this seed or else the next."""
    value = state.seed + 1 if text is None else typed.number(text, "the seed")
    state = replace(state, seed=int(value) if value % 1 == 0 else -1)
    return _reshaped(replace(state, random=True), state.net)


@_change
def activation(state: State, name: str) -> State:
    kind: ActivationLike = leaky_relu(LEAK) if name == "leaky_relu" else name
    return state.edited(Network(state.net.layers, activation=kind), random=state.random)


@_change
def weight(state: State, layer: int, unit: int, source: int, text: str) -> State:
    """Set one weight. The `source` after the last input stands for the bias."""
    row = np.column_stack(state.net.layers[layer])[unit]
    row[source] = typed.number(text, "a weight or bias")
    return state.edited(edits.with_row(state.net, layer, unit, row))


@_change
def add_unit(state: State, layer: int) -> State:
    return _reshaped(state, edits.widened(state.net, layer, _spare(state)))


@_change
def remove_unit(state: State, layer: int, unit: int = -1) -> State:
    return state.edited(edits.narrowed(state.net, layer, unit), random=state.random and unit < 0)


@_change
def add_layer(state: State) -> State:
    return _reshaped(state, edits.deepened(state.net))


@_change
def remove_layer(state: State) -> State:
    return _reshaped(state, edits.shortened(state.net, _spare(state)))


@_change
def drag(state: State, unit: int, to: list[float], about: list[float] | None = None) -> State:
    pivot = None if about is None else _standard(about)
    return state.edited(edits.dragged(state.net, unit, state.data.frame, _standard(to), pivot))


@_change
def nudge(state: State, unit: int, move: int = 0, turn: int = 0) -> State:
    return state.edited(edits.nudged(state.net, unit, state.data.frame, move, turn))


# The points


@_change
def noise(state: State, text: str) -> State:
    return state.with_data(noise=typed.number(text, "the noise"))


@_change
def click(state: State, at: list[float], label: int) -> State:
    centre, spread = state.data.frame
    x, y = (centre + spread * _standard(at).clip(-2, 2).round(3)).clip(*state.data.box.T)
    return point(state, x, y, label)


@_change
def point(state: State, x: str, y: str, label: int) -> State:
    data, new = state.data, [typed.number(x, "x"), typed.number(y, "y")]
    return state.with_data(
        points=np.vstack([data.points, new[: state.net.inputs]]),
        targets=np.append(data.targets, label if data.labels else new[1]),
    )


@_change
def add_class(state: State) -> State:
    labels = state.data.labels
    names = (f"class {k}" for k in range(len(labels), 2 * len(labels) + 1))
    data = replace(state.data, labels=(*labels, next(n for n in names if n not in labels)))
    return state.edited(edits.with_class(state.net), data=data, random=state.random)


@_change
def clear(state: State) -> State:
    return state.with_data(points=state.data.points[:0], targets=state.data.targets[:0])


def _standard(place: list[float]) -> Array:
    return Canvas(SQUARE).from_screen(place)


def _spare(state: State) -> edits.Spare:
    def spare(hidden: Sequence[int]) -> Network:
        return drawn(state.data, hidden, state.seed)

    return spare


def _reshaped(state: State, net: Network) -> State:
    """Go on with `net`. Weights that were merely random are drawn again, to suit its shape."""
    if state.random:
        net = net.with_layers(_spare(state)(net.sizes[1:-1]).layers)
    return state.edited(net, random=state.random)
