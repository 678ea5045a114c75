"""A whole training run: its starting weights, its held-out points and its history."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from relusite import arrays
from relusite.activations import ActivationLike, resolve
from relusite.arrays import Array
from relusite.network import Network, require_network
from relusite.training.scaling import Scaling, off_scale
from relusite.training.tasks import infer_task, with_data_names
from relusite.training.trainer import Trainer, step_together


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


def random_network(
    sizes: Sequence[int], *, seed: int = 0, activation: ActivationLike = "relu", bias: float = 0.3
) -> Network:
    """Return a network with these layer sizes and normally distributed weights.

    A layer's weights have variance 2 / inputs (He's rule). The biases have standard
    deviation `bias`. This suits data near 0, with a spread of about 1.

    >>> random_network([2, 8, 1], seed=1)
    <Network 2-8-1, relu>
    """
    rng = np.random.default_rng(seed)
    layers = [
        (rng.normal(0, np.sqrt(2 / inputs), (outputs, inputs)), rng.normal(0, bias, outputs))
        for inputs, outputs in pairwise(arrays.count(size, 1, "a layer's size") for size in sizes)
    ]
    return Network(layers, activation=activation)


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
    size = round(fraction * len(x)) if 0 < fraction < 1 else 0
    if not 0 < size < len(x):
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
    """Take exactly `steps` steps, and keep a snapshot at the start, `every` steps, and the end.

    `net` may be a list of layer sizes. Training then starts from random weights, with this
    `seed` and `activation`, and works on standardised data. The networks and losses that you
    get are on the data's own scale.

    >>> years = np.arange(2000, 2025)
    >>> train([1, 16, 1], years, (years - 2012) ** 2).network([2002]).round(-1)
    array([[100.]])
    >>> run = train([1, 8, 3], [9, 18, 24], ["wren", "tit", "finch"])
    >>> run.network.label([10, 25]).tolist()
    ['wren', 'finch']

    Without a `task`, these targets are classes: words, `True` and `False`, the network's own
    class names, one column for several outputs, and 0 and 1 (or −1 and 1) over two inputs or
    more. Any other two whole numbers that repeat could be classes or the heights of a step, so
    they need a `task`. The rest are values, as are all numbers for a single output that has an
    activation.

    Given a `Network`, training starts from a copy of it, and takes the steps that `Trainer`
    does. If the data is far from the scale of −2 to 2, Adam takes its steps on the standard
    scale. If such inputs switch no unit of the first layer, it refuses to start.

    >>> train(random_network([1, 1]), [0, 1, 2], [1, 3, 5]).network([10]).round(3)
    array([[21.]])

    `validation` is a pair (points, targets), or a fraction of the points to hold out, chosen
    by `seed`. `Trainer` explains the other options.
    """
    steps = arrays.count(steps, 0, "steps")
    start = _starting_network(net, seed, activation)
    if task is None:
        task = infer_task(start, targets)
    from_sizes = not isinstance(net, Network)
    start = with_data_names(start, points, targets, task, name_numbers=from_sizes)
    x = arrays.rows(points, start.inputs, "the points", start.input_names)
    if isinstance(validation, int | float | np.number):
        (x, targets), validation = split(x, targets, float(validation), seed=seed)

    values = None  # classes have no scale, and an output activation fixes the targets' scale
    if task == "regression" and start.activations[-1].leak == 1:
        values = arrays.rows(targets, start.outputs, "the targets")
    scaling, warning = None, ""
    if from_sizes:
        scaling = Scaling.of(x, values)
        start = scaling.original(start)
    else:
        input_warning = off_scale(x, "Input", start.input_names)
        warning = input_warning or off_scale(values, "Target")
        if warning and optimizer == "adam":
            scaling = Scaling.of(x, values)
            if steps and input_warning and _switches_no_unit(start, x):
                raise ValueError(
                    f"no unit of the first layer switches within the data. {warning}. "
                    + _how_to_start(start)
                )

    trainer = Trainer(
        start,
        x,
        targets,
        task=task,
        optimizer=optimizer,
        rate=rate,
        weight_decay=weight_decay,
        scaling=scaling,
    )
    held_out = [] if validation is None else [validation]
    return run_together([trainer], steps, every, held_out, warning)[0]


def _starting_network(
    net: Network | Sequence[int], seed: int, activation: ActivationLike
) -> Network:
    if isinstance(net, Sequence | np.ndarray):
        return random_network(net, seed=seed, activation=activation)
    require_network(net)
    if resolve(activation).name != "relu":
        raise ValueError("activation= goes with layer sizes: a network has its own activations")
    return net


def _switches_no_unit(net: Network, points: Array) -> bool:
    """Say whether the points differ, and yet each first-layer unit is on at all of them or none."""
    if len(net.layers) == 1 or net.activations[0].leak == 1 or (points == points[0]).all():
        return False
    is_on = net.up_to(1).trace(points)[0].sums > 0
    return bool((is_on == is_on[0]).all())


def _how_to_start(net: Network) -> str:
    """Give the calls that start a network of this kind on the data's own scale."""
    advice = (
        "To move this network to the data, write: from relusite.training import Scaling; "
        "train(Scaling.of(points).original(net), points, targets)"
    )
    *hidden, last = net.activations
    if last.leak != 1 or set(hidden) != {resolve(hidden[0].name)}:  # sizes cannot describe it
        return advice
    call = f'train({list(net.sizes)}, points, targets, activation="{hidden[0].name}")'
    return f"Layer sizes do that for you: {call}. {advice}"


def run_together(
    trainers: Sequence[Trainer],
    steps: int,
    every: int,
    validation: Sequence[tuple[ArrayLike, ArrayLike]] = (),
    warning: str = "",
) -> list[Run]:
    """Return the run of each trainer. They must be as alike as `step_together` asks.

    `validation` is empty, or has each trainer's held-out points. `warning` explains a divergence.
    """
    if not trainers:
        return []
    snapshots = [*range(0, steps, arrays.count(every, 1, "every")), steps]
    networks, losses = [], []  # a row for each snapshot, and a column for each trainer
    validation_losses = []
    for step in snapshots:
        try:
            step_together(trainers, step - trainers[0].steps)
        except ValueError as divergence:
            if warning:
                raise ValueError(f"{divergence}. {warning}") from None
            raise
        networks.append([trainer.network() for trainer in trainers])
        losses.append([trainer.loss() for trainer in trainers])
        validation_losses += [trainer.loss(*data) for trainer, data in zip(trainers, validation)]
    held_out = np.reshape(validation_losses, (-1, len(trainers)))
    columns = zip(zip(*networks), np.transpose(losses), held_out.T)
    return [Run(np.array(snapshots), list(nets), *rest) for nets, *rest in columns]
