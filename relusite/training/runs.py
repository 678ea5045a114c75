"""A whole training run, with its history."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.activations import ActivationLike, resolve
from relusite.arrays import Array
from relusite.network import Network, require_network
from relusite.training import labels, scale_check
from relusite.training.scaling import Scaling
from relusite.training.start import random_network
from relusite.training.trainer import Trainer


@dataclass(frozen=True, eq=False)
class Run:
    """The history of a training run: `networks[i]` is the snapshot after `steps[i]` steps.

    `losses` and `validation_losses` hold each snapshot's loss; the second is empty if no
    points were held out. `network` is the last snapshot. `best` is the one with the lowest
    validation loss, which is early stopping.

    >>> run = train(random_network([1, 2, 1]), [0, 1], [0, 1], steps=100, every=50)
    >>> run.steps, run.network is run.networks[-1]
    (array([  0,  50, 100]), True)
    """

    steps: Array
    networks: list[Network]
    losses: Array
    validation_losses: Array

    @property
    def network(self) -> Network:
        return self.networks[-1]

    @property
    def best(self) -> Network:
        if not len(self.validation_losses):
            raise ValueError("this run held no points out: pass validation= to train")
        return self.networks[self.validation_losses.argmin()]


def split(
    points: ArrayLike, targets: ArrayLike, fraction: float, *, seed: int = 0
) -> tuple[tuple[Array, Array], tuple[Array, Array]]:
    """Hold out a random `fraction` of the points. Return the pairs (kept, held out).

    >>> (x, y), (held_x, held_y) = split(range(10), range(10), 0.3)
    >>> len(x), len(held_x)
    (7, 3)
    """
    x, y = arrays.plain(points), arrays.plain(targets)
    if len(x) != len(y):
        raise ValueError(f"got {len(x)} points and {len(y)} targets")
    if not 0 < fraction < 1 or not 0 < (size := round(fraction * len(x))) < len(x):
        raise ValueError(f"holding out {fraction} of {len(x)} points would leave one part empty")
    held, kept = np.split(np.random.default_rng(seed).permutation(len(x)), [size])
    return (x[kept], y[kept]), (x[held], y[held])


def train(
    net: Network | Sequence[int],
    points: ArrayLike,
    targets: ArrayLike,
    *,
    task: str | None = None,
    steps: int = 1000,
    optimizer: str = "adam",
    rate: float = 0.03,
    weight_decay: float = 0.0,
    validation: float | tuple[ArrayLike, ArrayLike] | None = None,
    every: int = 100,
    seed: int = 0,
    activation: ActivationLike = "relu",
) -> Run:
    """Train a network, and keep a snapshot at the start, `every` steps, and the end.

    `net` may be a list of layer sizes. Training then starts from random weights, with this
    `seed` and `activation`, and works on standardised data. The networks and losses that you
    get are on the data's own scale. Without a `task`, targets that repeat two whole numbers
    are classes, as are those that `Trainer` takes for labels.

    >>> years = np.arange(2000, 2025)
    >>> train([1, 16, 1], years, (years - 2012) ** 2).network([2002]).round(-1)
    array([[100.]])
    >>> run = train([1, 8, 3], [9, 18, 24], ["wren", "tit", "finch"])
    >>> run.network.label([10, 25]).tolist()
    ['wren', 'finch']

    Given a `Network`, training starts from a copy of it, and takes the steps that `Trainer`
    does. Data far from the standard scale is the exception. There, Adam steps on the standard
    scale if the network already beats a constant, or if that ends at a clearly lower loss. If the
    network still ends far behind what its layer sizes would reach, a `ValueError` says so.

    >>> train(random_network([1, 1]), [0, 1, 2], [1, 3, 5]).network([10]).round(3)
    array([[21.]])

    `validation` is a pair (points, targets), or a fraction of the points to hold out, chosen
    by `seed`. `Trainer` explains the other options.
    """
    steps = arrays.count(steps, 0, "steps")
    marks = [*range(0, steps, arrays.count(every, 1, "every")), steps]
    fresh, start = not isinstance(net, Network), _start(net, seed, activation)
    start, task = labels.understood(start, points, targets, task, fresh=fresh)
    x = arrays.rows(points, start.inputs, "the points", start.input_names)
    if isinstance(validation, int | float | np.number):
        (x, targets), validation = split(x, targets, float(validation), seed=seed)

    def trainer(net: Network, scaling: Scaling | None = None) -> Trainer:
        options: dict[str, Any] = {"task": task, "optimizer": optimizer, "rate": rate}
        return Trainer(net, x, targets, **options, weight_decay=weight_decay, scaling=scaling)

    plain = trainer(start)  # this checks the data and the options
    can_scale = task == "regression" and start.activations[-1].leak == 1
    values = arrays.rows(targets, start.outputs, "the targets") if can_scale else None
    advice = "" if fresh else scale_check.advice(start, x, values)
    if not fresh and not advice:
        return _run(plain, marks, validation)

    scaling = Scaling.of(x, values)
    weights = random_network(start.sizes, seed=seed).layers
    afresh = trainer(scaling.original(start.with_layers(weights)), scaling)
    if fresh:
        return _run(afresh, marks, validation)

    # The caller's own network, on data that is far from the standard scale.
    constant = scale_check.constant_loss(arrays.plain(targets), task)
    tries = [plain, trainer(start, scaling)] if optimizer == "adam" else [plain]
    if plain.loss() < constant:  # it has learned already, and Adam's plain steps would wreck it
        tries = tries[-1:]
    run = _run(tries[0], marks, validation, advice)
    if tries[1:] and run.losses[-1] > scale_check.SOLVED * constant:
        again = _run(tries[1], marks, validation, advice)
        run = again if again.losses[-1] < (1 - scale_check.MARGIN) * run.losses[-1] else run
    scale_check.require_learning(run.losses[-1], constant, afresh, steps, advice)
    return run


def _start(net: Network | Sequence[int], seed: int, activation: ActivationLike) -> Network:
    if isinstance(net, Sequence | np.ndarray):
        return random_network(net, seed=seed, activation=activation)
    require_network(net)
    if resolve(activation).name != "relu":
        raise ValueError("activation= goes with layer sizes: a network has its own activations")
    return net


def _run(
    trainer: Trainer,
    marks: list[int],
    validation: tuple[ArrayLike, ArrayLike] | None,
    advice: str = "",
) -> Run:
    networks, losses, validation_losses = [], [], []
    for mark in marks:
        try:
            trainer.step(mark - trainer.steps)
        except ValueError as divergence:
            raise ValueError(f"{divergence}. {advice}".removesuffix(". ")) from None
        networks.append(trainer.network())
        losses.append(trainer.loss())
        if validation is not None:
            validation_losses.append(trainer.loss(*validation))
    return Run(np.array(marks), networks, np.array(losses), np.array(validation_losses))
