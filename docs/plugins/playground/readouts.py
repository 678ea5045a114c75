"""The playground's numbers and formulas: losses, scores, the probe and the equations."""

from typing import Any

import numpy as np

from docs.plugins.playground.data import Data
from docs.plugins.playground.state import State
from relusite import formula
from relusite.arrays import Array
from relusite.drawing import views
from relusite.drawing.svg import Canvas
from relusite.network import Network


def progress(state: State) -> dict[str, Any]:
    """Return the figures for the training points and then, if there are any, the held-out ones.

    >>> from docs.plugins.playground.presets import preset
    >>> progress(preset("XOR"))["scores"]
    ['100%']
    """
    data, run = state.data, state.run
    write_score = _percent if data.labels else _r_squared
    return {
        "step": run.now.step,
        "end": run.end,
        "losses": [_loss(each) for each in run.losses(data)],
        "scores": [write_score(each) for each in data.scores(state.net)],
        **_loss_curves(run.history, run.end),
    }


def _loss(loss: float) -> str:
    """Write a loss in at most seven characters, so that two fit side by side on a phone.

    >>> _loss(0.12345), _loss(123456789), _loss(2.391e-30)
    ('0.123', '1.2×10⁸', '2×10⁻³⁰')
    """
    if loss == 0 or 0.001 <= loss < 100_000:
        return formula.number(loss, 3)
    size, power = f"{loss:.{1 if 1 < loss < 1e9 else 0}e}".split("e")
    return f"{size}×10{str(int(power)).translate(formula.HIGH)}"


def _percent(share: float) -> str:
    """Write a share. Only all of the points make 100%."""
    return f"{min(share, 0.99) if share < 1 else 1:.0%}"


def _r_squared(value: float) -> str:
    """Write R² in at most five characters. An untrained network's can be hugely negative.

    >>> [_r_squared(value) for value in (0.98765, -0.000123, -3.14159, -1e7)]
    ['0.988', '0', '−3.14', '< −9']
    """
    if not value >= -9:
        return "< −9"
    return formula.number(round(value, 3 if value > 0 else 2), 3)


def _loss_curves(history: tuple[tuple[float, ...], ...], end: int) -> dict[str, Any]:
    """Return a path for each loss, on a logarithmic axis, and that axis's top and bottom."""
    if not history:
        return {"curves": [], "span": ""}
    table = np.array(history).T
    steps, losses = table[0], table[1:]
    logs = np.log10(np.maximum(losses, max(losses.max() * 1e-8, 1e-300)))
    low, high = logs.min(), logs.max() + 1e-9
    canvas = Canvas([(0, max(end, 1)), (low, high)])
    return {
        "curves": canvas.paths(np.column_stack([steps, row]) for row in logs),
        "span": "log axis, " + " to ".join(formula.number(10**each, 2) for each in (low, high)),
    }


def symbols(net: Network, data: Data) -> list[list[str]]:
    """Name the inputs and each layer's units. Inputs and values take their columns' names.

    >>> from dataclasses import replace
    >>> from docs.plugins.playground.presets import preset
    >>> state = preset("Absolute value")
    >>> symbols(state.net, replace(state.data, axes=("mass (g)", "price")))
    [['[mass (g)]'], ['h₁', 'h₂'], ['price']]
    """
    columns = [name if name.isidentifier() else f"[{name}]" for name in data.axes]
    _, *hidden, outputs = formula.names(net)
    return [columns[: data.inputs], *hidden, columns[data.inputs :] or outputs]


def equations(net: Network, data: Data) -> str:
    """Return one equation for each unit."""
    names = symbols(net, data)
    lines = [formula.text(net, digits(data), reach=_reach(data), symbols=names)]
    for axis, name in enumerate([*names[0], *names[-1]]):
        if data.is_date(axis):
            lines.append(f"{name} counts days since 1970-01-01.")
    return "\n".join(lines)


def probe(net: Network, data: Data, at: list[float]) -> dict[str, Any]:
    """Return which units are on at a place in the picture, and what the network is there.

    >>> from docs.plugins.playground.presets import preset
    >>> state = preset("Diamond")
    >>> probe(state.net, state.data, [1750, 1000])["formula"]
    'f = 2 x − 2'
    """
    point = Canvas(data.box).from_screen(at)[: net.inputs]
    scores, (inputs, *_, outputs) = net([point])[0], symbols(net, data)
    best, count = int(scores.argmax()), digits(data) - 1
    value = formula.number(scores[best], count)
    label = data.labels[net.classify([point])[0]] if data.labels else ""
    if views.is_smooth(net):
        return {"pattern": [], "formula": f"{outputs[best]} = {value}", "label": label}
    weights, biases = net.affine(point)
    line = formula.affine(weights[best], biases[best], inputs, count, reach=_reach(data))
    return {
        "pattern": [
            (on | (activation.leak == 1)).tolist()
            for on, activation in zip(net.pattern(point), net.activations)
        ],
        "formula": f"{outputs[best]} = {line}",
        "label": f"{value} here" if data.kind == "surface" else label,
    }


def digits(data: Data) -> int:
    """Return how many digits to show. Data far from the origin needs more."""
    widths_from_origin = np.abs(data.ranges.sum(axis=1) * 2 / np.diff(data.ranges)[:, 0]).max()
    return min(4 + int(np.log10(max(1, widths_from_origin))), 17)


def _reach(data: Data) -> Array:
    """Return how far from 0 each input goes."""
    return np.abs(data.box).max(axis=1)[: data.inputs]
