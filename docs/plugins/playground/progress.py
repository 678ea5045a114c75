"""How a run is going: its loss curves, and its losses and scores at the step on show."""

from typing import Any

import numpy as np

from docs.plugins.playground.state import State
from relusite import formula
from relusite.drawing.canvas import Canvas


def progress(state: State) -> dict[str, Any]:
    """Return the figures for the training points and then, if there are any, the held-out ones.

    >>> from docs.plugins.playground.presets import preset
    >>> progress(preset("XOR"))["scores"]
    ['100%']
    """
    data, run, scores = state.data, state.run, state.data.scores(state.net)
    return {
        "step": run.now.step,
        "end": run.end,
        "losses": [_loss(each) for each in data.losses(state.net)],
        "scores": [_percent(each) if data.labels else formula.number(each, 3) for each in scores],
        **_curves(run.history, run.end),
    }


def _loss(loss: float) -> str:
    """A loss with a power of ten gets fewer digits, so that it fits beside the other.

    >>> _loss(0.12345), _loss(2.391e-30)
    ('0.123', '2×10⁻³⁰')
    """
    return formula.number(loss, 3 if loss >= 1e-4 else 1)


def _percent(share: float) -> str:
    """Only all of the points make 100%."""
    return f"{min(share, 0.99) if share < 1 else 1:.0%}"


def _curves(history: tuple[tuple[float, ...], ...], end: int) -> dict[str, Any]:
    """Return a path for each loss, on a logarithmic axis, and that axis's top and bottom."""
    if not history:
        return {"curves": [], "span": ""}
    steps, *losses = np.array(history).T
    logs = np.log10(np.maximum(losses, max(np.max(losses) * 1e-8, 1e-300)))
    low, high = logs.min(), logs.max() + 1e-9
    canvas = Canvas([(0, max(end, 1)), (low, high)])
    return {
        "curves": canvas.paths(np.column_stack([steps, row]) for row in logs),
        "span": "log axis, " + " to ".join(formula.number(10**each, 2) for each in (low, high)),
    }
