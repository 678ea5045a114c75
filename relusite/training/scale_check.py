"""Notice when the scale of the data keeps a network from learning."""

from contextlib import suppress

import numpy as np

from relusite.arrays import Array
from relusite.network import Network
from relusite.training.trainer import Trainer

MARGIN = 0.1  # a shortfall that matters, as a fraction of the loss of the best constant
SOLVED = 1e-4  # a loss too small to improve on, as such a fraction


def advice(net: Network, points: Array, values: Array | None) -> str:
    """Name a column that is far from the standard scale, and the cure. Return "" if none is.

    `values` are the targets of a regression.

    >>> advice(Network([([[1]], [0])]), np.array([[2000], [2024]]), None)[:32]
    'Input 1 runs from 2000 to 2024, '
    """
    names = [repr(name) for name in net.input_names or range(1, net.inputs + 1)]
    columns = [(f"Input {name}", column) for name, column in zip(names, points.T)]
    columns += [("A target", column) for column in (() if values is None else values.T)]
    for name, column in columns:
        size, width = np.abs(column).mean(), np.ptp(column)
        if size > 2.5 or 0 < width < max(0.06, size / 2):  # large, tiny, or far off centre
            return (
                f"{name} runs from {column.min():.10g} to {column.max():.10g}, but ordinary "
                "weights and steps suit a scale of about −2 to 2. Standardise the data, or pass "
                f"layer sizes in place of the network, as in train({list(net.sizes)}, ...)"
            )
    return ""


def constant_loss(targets: Array, task: str) -> float:
    """Return the loss of the best constant: the variance of values, or the entropy of labels.

    >>> constant_loss(np.array([[1], [5]]), "regression")
    4.0
    """
    if task == "regression":
        return float(targets.astype(float).var(axis=0).mean())
    shares = np.unique(targets.astype(str), return_counts=True)[1] / len(targets)
    return float(-shares @ np.log(shares))


def require_learning(loss: float, constant: float, afresh: Trainer, steps: int, cure: str) -> None:
    """Refuse a run that ended at `loss`, if `afresh` learns far more in as many steps.

    Far more is half the loss, or twice the gain on a `constant`, and at least `MARGIN`.
    For a tenth of the loss, a third of that margin is enough.
    Noise or too few units keep both losses high, and then the scale is not to blame.

    >>> require_learning(1, 1, Trainer(Network([([[0]], [0])]), [-1, 1], [-1, 1]), 500, "Rescale")
    ... # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ValueError: the scale of the data defeats this network: its loss ended at 1, ... Rescale
    """
    halved, gain_doubled = loss / 2, constant - 2 * (constant - loss)
    lowest, margin = min(loss, constant, afresh.loss()), MARGIN * constant
    far_better = max(
        min(max(halved, gain_doubled), lowest - margin), min(loss / 10, lowest - margin / 3)
    )
    if far_better > 0:
        with suppress(ValueError):  # a run that diverges has learned nothing
            afresh.step(steps)
        if afresh.loss() < far_better:
            raise ValueError(
                f"the scale of the data defeats this network: its loss ended at {loss:.3g}, "
                f"where {afresh.loss():.3g} is within reach. {cure}"
            )
