"""The experiments of lessons 7 to 11. tests/test_experiments.py holds their conclusions.

Seeds always run from 0 upwards, and every run counts. Each `…_runs` function trains all its seeds
as one stack, which is much quicker than one by one.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np

from relusite import datasets
from relusite.arrays import Array
from relusite.geometry.circle import circle_error
from relusite.geometry.line import pieces
from relusite.geometry.plane import regions
from relusite.network import Network
from relusite.training import Run, Trainer, random_network
from relusite.training.loop import run_together

SEEDS = range(20)
SHAPES = ((16, 3), (32, 3), (20, 5), (64, 2))  # (width, depth) of the random networks
WIDTHS = (2, 4, 8, 16, 32, 64)  # of the networks that overfit
NOISE = 0.1
DECAY = 0.005


def random_counts(width: int, depth: int) -> Array:
    """Return, for each seed, a random network's pieces on a line over N, and regions over N²/2.

    N is the number of hidden units. The line and the plane pass through the origin, and reach
    a million times further than the biases.

    >>> random_counts(4, 2).shape
    (20, 2)
    """
    ratios, units = [], width * depth
    for seed in SEEDS:
        net = random_network([784, *[width] * depth, 1], seed=seed, bias=0.001)
        u, v = 1000 * np.random.default_rng([seed, 1]).normal(size=(2, 784))
        counts = len(pieces(net, -u, u)), len(regions(net.slice(0 * u, u, v)))
        ratios.append(np.divide(counts, [units, units**2 / 2]))
    return np.array(ratios)


def learn_absolute(seed: int, units: int = 2, every: int = 1000) -> Run:
    """Fit |x| at 41 points of [−1, 1], by 1,000 steps of plain gradient descent.

    >>> learn_absolute(0).steps
    array([   0, 1000])
    """
    return absolute_runs([seed], units, every)[0]


def absolute_runs(seeds: Iterable[int], units: int = 2, every: int = 1000) -> list[Run]:
    """Return the run of `learn_absolute` for each seed."""
    starts = (random_network([1, units, 1], seed=seed) for seed in seeds)
    data = datasets.curve(np.abs, 41)
    trainers = [Trainer(start, *data, optimizer="gd", rate=0.15) for start in starts]
    return run_together(trainers, 1000, every)


def outcome(net: Network) -> str:
    """Say if a network is |x| on [−1, 1] and beyond ("V"), on [−1, 1] only ("other"), or "stuck".

    >>> from relusite.constructions import absolute, unit
    >>> outcome(absolute()), outcome(unit())
    ('V', 'stuck')
    """
    if Trainer(net, *datasets.curve(np.abs, 41)).loss() > 1e-3:
        return "stuck"
    return "V" if np.abs(net([-3, 3]) - 3).max() < 0.5 else "other"


def dead_units(net: Network, points: Array) -> int:
    """Count the hidden units whose value is 0 at every one of the points.

    >>> from relusite.constructions import absolute
    >>> dead_units(absolute(), np.array([1, 2]))
    1
    """
    *hidden, _ = net.trace(points)
    return sum(int((values == 0).all(axis=0).sum()) for _, values in hidden)


def learn_circle(seed: int, units: int, activation: str = "relu") -> Network:
    """Train one hidden layer on 400 points of the circle problem, by 800 steps of Adam.

    >>> learn_circle(0, 4)
    <Network 2-4-1, relu>
    """
    return circle_runs([seed], units, activation)[0].network


def circle_runs(
    seeds: Iterable[int], units: int, activation: str = "relu", every: int = 800
) -> list[Run]:
    """Return the run of `learn_circle` for each seed."""
    trainers = []
    for seed in seeds:
        start = random_network([2, units, 1], seed=seed, activation=activation)
        trainers.append(Trainer(start, *datasets.circle(400, seed=seed), rate=0.05))
    return run_together(trainers, 800, every)


def wrong_area(net: Network) -> float:
    """Return `circle_error`, or for a smooth network its estimate from a 200 × 200 grid.

    >>> round(wrong_area(Network([([[0, 0]], [1])], output_activation="tanh")), 1)
    3.1
    """
    if all(activation.leak is not None for activation in net.activations):
        return circle_error(net)
    grid = np.stack(np.meshgrid(*[np.linspace(-1.99, 1.99, 200)] * 2), axis=-1).reshape(-1, 2)
    return 16 * mistakes(net, grid, np.hypot(*grid.T) > 1)


def mistakes(net: Network, points: Array, labels: Array) -> float:
    """Return the fraction of the points that get the wrong class.

    >>> mistakes(Network([([[1]], [0])]), np.array([-1, 1]), np.array([1, 1]))
    0.5
    """
    return float(np.mean(net.classify(points) != labels))


def noisy_sets(seed: int) -> list[tuple[Array, Array]]:
    """Return separate training, validation and test sets, with one label in ten flipped.

    >>> [len(points) for points, _ in noisy_sets(0)]
    [80, 200, 2000]
    """
    sizes = enumerate([80, 200, 2000])
    return [datasets.circle(size, noise=NOISE, seed=3 * seed + k) for k, size in sizes]


def learn_noisy(seed: int, units: int, weight_decay: float = 0.0) -> Run:
    """Train one hidden layer on the noisy training set, by 1,500 steps of Adam.

    >>> len(learn_noisy(0, 2).networks)
    151
    """
    return noisy_runs([seed], units, weight_decay)[0]


def noisy_runs(
    seeds: Iterable[int], units: int, weight_decay: float = 0.0, steps: int = 1500, every: int = 10
) -> list[Run]:
    """Return the run of `learn_noisy` for each seed."""
    trainers, held_out = [], []
    for seed in seeds:
        start = random_network([2, units, 1], seed=seed)
        training, validation, _ = noisy_sets(seed)
        trainers.append(Trainer(start, *training, rate=0.05, weight_decay=weight_decay))
        held_out.append(validation)
    return run_together(trainers, steps, every, held_out)


@cache
def _runs_by_width() -> list[list[Run]]:
    """Only the widest networks are stopped early, so the others need no snapshots on the way."""
    narrower = [noisy_runs(SEEDS, width, every=1500) for width in WIDTHS[:-1]]
    return [*narrower, noisy_runs(SEEDS, WIDTHS[-1])]


def errors_by_width() -> Array:
    """Return the mistakes on the three sets, with shape (sets, seeds, widths)."""
    errors = np.empty((3, len(SEEDS), len(WIDTHS)))
    for seed in SEEDS:
        sets = noisy_sets(seed)
        for k, runs in enumerate(_runs_by_width()):
            errors[:, seed, k] = [mistakes(runs[seed].network, *data) for data in sets]
    return errors


def remedies() -> dict[str, Array]:
    """Return each seed's mistakes on the test set, for the widest network and three remedies."""

    def tested(nets: Iterable[Network]) -> Array:
        return np.array([mistakes(net, *noisy_sets(seed)[2]) for seed, net in zip(SEEDS, nets)])

    _, validation, test = errors_by_width()
    decayed = noisy_runs(SEEDS, WIDTHS[-1], DECAY, every=1500)
    return {
        "none": test[:, -1],
        "chosen width": test[list(SEEDS), validation.argmin(axis=1)],
        "early stopping": tested(run.best for run in _runs_by_width()[-1]),
        "weight decay": tested(run.network for run in decayed),
    }


def gradient_sizes(activation: str, depth: int = 20, scale: float = 1.0) -> Array:
    """Return, for each seed, the size of each hidden layer's bias gradient over the last one's.

    The networks are untrained, 32 units wide, and given the circle's points times `scale`.

    >>> gradient_sizes("relu", depth=3)[0, -1].item()
    1.0
    """
    sizes = []
    for seed in SEEDS:
        net = random_network([2, *[32] * depth, 1], seed=seed, activation=activation)
        points, labels = datasets.circle(50, seed=seed)
        trainer = Trainer(net, scale * points, labels, task="classification")
        sizes.append([np.linalg.norm(biases) for _, biases in trainer.gradients()[:-1]])
    return np.array(sizes) / np.array(sizes)[:, -1:]


def learn_deep(seed: int, activation: str) -> Run:
    """Train eight hidden layers of eight units on the circle, by plain gradient descent.

    >>> learn_deep(0, "relu").network.hidden_units
    64
    """
    return deep_runs([seed], activation)[0]


def deep_runs(seeds: Iterable[int], activation: str) -> list[Run]:
    """Return the run of `learn_deep` for each seed."""
    trainers = []
    for seed in seeds:
        start = random_network([2, *[8] * 8, 1], seed=seed, activation=activation)
        trainers.append(Trainer(start, *datasets.circle(200, seed=seed), optimizer="gd", rate=0.1))
    return run_together(trainers, 400, 20)


def spiral_shares(*hidden: int) -> Array:
    """Return, for 8 seeds, the share of two spirals' points that these layers learn."""
    points, labels = datasets.spirals()
    starts = (random_network([2, *hidden, 1], seed=seed) for seed in range(8))
    runs = run_together([Trainer(start, points, labels) for start in starts], 1500, 1500)
    return np.array([1 - mistakes(run.network, points, labels) for run in runs])
